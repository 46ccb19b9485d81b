// The table of plans. It is compact when narrow and gains columns as it widens, and it keeps its
// selection, by plan, however the rows move.
#pragma once

#include "engine/project/project.h"

#include <QTableView>

namespace assay::ui {

class RankingDelegate;
class RankingModel;

class RankingTable : public QTableView {
    Q_OBJECT

public:
    explicit RankingTable(RankingModel& model, QWidget* parent = nullptr);

    std::vector<PlanId> selectedPlans() const; // from the top down

    // Marks the plan that is open, now or as soon as it has a row.
    void follow(std::optional<PlanId> plan);

Q_SIGNALS:
    void planPicked(assay::PlanId plan);
    void selectedPlansChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void takeSelection();
    void restoreSelection();

    RankingModel& m_model;
    RankingDelegate* m_delegate;
    std::optional<PlanId> m_current;
    std::set<PlanId> m_selected;
    bool m_restoring = false;
};

} // namespace assay::ui
