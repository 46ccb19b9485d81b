// Lists where an input's slices went, and then what each call was given and returned.
#pragma once

#include "engine/explain/explanation.h"
#include "model/plan/plan.h"

#include <QTreeWidget>

namespace assay::ui {

class TraceList : public QTreeWidget {
    Q_OBJECT

public:
    explicit TraceList(QWidget* parent = nullptr);

    void setExplanation(const Plan& plan, const Explanation& explanation);

Q_SIGNALS:
    void placePicked(const assay::Place& place);

private:
    QTreeWidgetItem* addRow(const QIcon& icon, const QString& what, const QString& detail,
                            const Place& place);
    void addSlice(const Plan& plan, const ByteRange& range, std::size_t index);
    void addCall(const TracedCall& call);

    std::vector<Place> m_places; // of each row
};

} // namespace assay::ui
