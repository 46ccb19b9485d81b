// The commands on whole plans: making, removing, comparing, certifying and exporting them.
#pragma once

#include "engine/project/project.h"
#include "ui/window/actions.h"

namespace assay::ui {

class PlanDocument;
class PlanKeeper;
class RankingTable;
class Session;

class PlanCommands : public QObject {
    Q_OBJECT

public:
    PlanCommands(Session& session, PlanDocument& document, PlanKeeper& keeper, RankingTable& table,
                 Actions& actions);

Q_SIGNALS:
    void used();
    void wrote(const QString& what);

private:
    std::vector<PlanId> chosenPlans() const; // those selected, or else the open one
    void enable();

    void makeEmpty();
    void duplicate();
    void askToDelete();
    void compare();
    void certify(double campaignSeconds, bool fresh);
    void askForCampaign();
    void saveAs();
    void exportHarness();

    Session& m_session;
    PlanDocument& m_document;
    PlanKeeper& m_keeper;
    RankingTable& m_table;
    QAction* m_new;
    QAction* m_compare;
    QList<QAction*> m_needingPlan;
};

} // namespace assay::ui
