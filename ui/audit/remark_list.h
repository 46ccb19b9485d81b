// What the audit says of one file: each violation with its path and its fix, and the lift's doubts.
#pragma once

#include "engine/audit/report/audit_report.h"

#include <QTreeWidget>

namespace assay::ui {

// What a row points at.
struct Pointed {
    SourceLocation location;
    Place place;
    std::vector<SourceLocation> path; // to the violation that the row is part of, which is last
};

class RemarkList : public QTreeWidget {
    Q_OBJECT

public:
    RemarkList();

    void present(const ScoredHarness* harness); // and chooses its gravest violation

Q_SIGNALS:
    void pointed(const assay::ui::Pointed& at);

private:
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QIcon& icon, const QString& text,
                            Pointed at);
    QTreeWidgetItem* addViolation(const ScoredViolation& scored);

    std::vector<Pointed> m_pointed;
};

} // namespace assay::ui
