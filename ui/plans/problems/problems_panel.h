// Lists what the gates found wrong with the open plan. A row selects its place, and offers its fix.
#pragma once

#include "model/verdict/verdict.h"

#include <QStackedWidget>

class QTableWidget;

namespace assay::ui {

class EmptyState;
class PlanDocument;
class PlanEvidence;

class ProblemsPanel : public QStackedWidget {
    Q_OBJECT

public:
    ProblemsPanel(PlanDocument& document, const PlanEvidence& evidence, QWidget* parent = nullptr);

    void goToNext();
    void goTo(Gate gate);

    // Of a problem at the selection, or failing that of the gravest one that has a fix.
    void applyFix();

Q_SIGNALS:
    void blocked(); // a plan that had no blocking violation now has one

private:
    struct Problem {
        Gate gate{};
        Violation violation;

        bool operator==(const Problem&) const = default;
    };

    std::vector<Problem> gather() const;
    void refresh();
    void fillRow(int row, const Problem& problem);
    void showPlaceOf(int row);

    PlanDocument& m_document;
    const PlanEvidence& m_evidence;
    std::vector<Problem> m_problems;
    QTableWidget* m_table;
    EmptyState* m_none;
};

} // namespace assay::ui
