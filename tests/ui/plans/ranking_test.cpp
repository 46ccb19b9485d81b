#include "model/format/plan_file.h"
#include "tests/support/example_library.h"
#include "tests/ui/support/plan_editor_driver.h"
#include "ui/plans/ranking/ranking_model.h"
#include "ui/plans/ranking/ranking_table.h"
#include "ui/theme/wording.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QTreeWidget>

using namespace assay;
using ui::Column;

namespace {

Standing standing(PlanId id, std::string name, std::optional<std::int64_t> edges)
{
    Standing row{id, std::move(name)};
    row.outcomes.fill(edges ? Outcome::Pass : Outcome::NotRun);
    row.edges = edges;
    return row;
}

Ranking threePlans()
{
    return rank({standing(1, "low", 5), standing(2, "never", {}), standing(3, "High", 50)});
}

QStringList cellsOf(const QAbstractItemModel& model, Column column)
{
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row)
        cells << model.index(row, static_cast<int>(column)).data().toString();
    return cells;
}

std::vector<Plan> twoPlans()
{
    Plan shorter = test::examplePlan();
    shorter.name = "shorter";
    shorter.body.erase(shorter.body.begin() + 1);
    return {test::examplePlan(), shorter};
}

} // namespace

class RankingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatWasNotMeasuredIsADashThatSortsLastEitherWay()
    {
        ui::RankingModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRanking(threePlans());
        QCOMPARE(cellsOf(model, Column::Plan), QStringList({"High", "low", "never"}));
        const auto edges = static_cast<int>(Column::Edges);
        model.sort(edges, Qt::AscendingOrder);
        QCOMPARE(cellsOf(model, Column::Edges), QStringList({"5", "50", ui::unmeasuredDash()}));
        model.sort(edges, Qt::DescendingOrder);
        QCOMPARE(cellsOf(model, Column::Edges), QStringList({"50", "5", ui::unmeasuredDash()}));
        QVERIFY(model.index(2, edges).data(Qt::ToolTipRole).toString().contains("Unmeasured"));
        QCOMPARE(model.barAt(model.index(1, edges)).value(), 0.1);
        QVERIFY(!model.barAt(model.index(2, edges)));
    }

    void aFilterIgnoresCaseAndLeavesTheRanksAsTheyAre()
    {
        ui::RankingModel model;
        model.setRanking(threePlans());
        model.setFilter("W lo");
        QCOMPARE(cellsOf(model, Column::Plan), QStringList{"low"});
        QCOMPARE(cellsOf(model, Column::Rank), QStringList{"2"});
    }

    void theSelectionFollowsItsPlansWhenNewEvidenceMovesThem()
    {
        ui::RankingModel model;
        ui::RankingTable table(model);
        model.setRanking(threePlans());
        table.show();
        table.selectRow(1);
        QTest::keyClick(&table, Qt::Key_Down, Qt::ShiftModifier);
        model.setRanking(rank({standing(1, "low", 5), standing(2, "never", 90),
                               standing(3, "High", 50), standing(4, "new", 70)}));
        QVERIFY((table.selectedPlans() == std::vector<PlanId>{2, 1}));
        QVERIFY(table.selectionModel()->isRowSelected(0) &&
                table.selectionModel()->isRowSelected(3));
    }

    void plansThatNoEvidenceSeparatesAreUnrankedAndTheFullTableHasEveryColumn()
    {
        test::PlanEditorDriver user;
        user.start(twoPlans());
        const auto& table = user.find<QTableView>("Plans");
        QVERIFY(user.shows("UNRANKED"));
        QCOMPARE(cellsOf(*table.model(), Column::Rank), QStringList(2, ui::unmeasuredDash()));
        QCOMPARE(cellsOf(*table.model(), Column::Verdict), QStringList(2, "unmeasured"));
        const auto faults = static_cast<int>(Column::Faults);
        QVERIFY(table.isColumnHidden(faults));
        user.keys("Ctrl+Shift+T");
        QVERIFY(!table.isColumnHidden(faults));
        user.keys("Ctrl+Shift+T");
        QVERIFY(table.isColumnHidden(faults));
    }

    void theBestPlanSoFarIsOpenUntilTheUserPicksOne()
    {
        test::PlanEditorDriver user;
        const std::vector<PlanId> ids = user.openProjectWith(twoPlans());
        const auto measure = [&](PlanId id, int edges) {
            const auto project = user.session().project();
            Certificate certificate{.planSha256 = planDigest(project->plan(id)->plan)};
            certificate.campaign.emplace().edges = edges;
            project->saveCertificate(id, certificate);
            Q_EMIT user.session().plansChanged({id});
            user.settleEdits();
        };
        user.showView("plans");
        QCOMPARE(user.document().id(), ids[0]);
        measure(ids[1], 50);
        QCOMPARE(user.document().id(), ids[1]);

        user.clickPlan("miniconf_parse_buffer");
        measure(ids[1], 60);
        QCOMPARE(user.document().id(), ids[0]);
    }

    void aPlanIsDuplicatedRenamedAndDeleted()
    {
        test::PlanEditorDriver user;
        user.start(twoPlans());
        const QAbstractItemModel& model = *user.find<QTableView>("Plans").model();
        user.clickPlan("shorter");
        user.keys("Ctrl+Shift+D");
        user.keys("F2");
        user.type("mine");
        user.keys("Return");
        QCOMPARE(cellsOf(model, Column::Plan),
                 QStringList({"mine", "miniconf_parse_buffer", "shorter"}));

        user.clickPlan("mine");
        user.press(Qt::Key_Delete);
        user.click("Delete");
        user.settleEdits();
        QCOMPARE(cellsOf(model, Column::Plan), QStringList({"miniconf_parse_buffer", "shorter"}));
        QVERIFY(user.plan().name == "miniconf_parse_buffer");
    }

    void twoSelectedPlansAreComparedAndCertifiedTogether()
    {
        test::PlanEditorDriver user;
        const auto ids = user.start(twoPlans());
        user.clickPlan("shorter", Qt::ControlModifier);
        user.click("Compare Two Plans");
        auto& rows = user.find<QTreeWidget>("Differences");
        const auto removed = rows.findItems("−", Qt::MatchStartsWith);
        QVERIFY(!removed.isEmpty() && removed.front()->text(0).contains("miniconf_count"));
        QCOMPARE(removed.front()->text(1), "");
        rows.window()->close();

        user.certifyBriefly();
        for (const PlanId id : ids)
            QVERIFY(user.session().project()->certificate(id));
        QVERIFY(!cellsOf(*user.find<QTableView>("Plans").model(), Column::Verdict)
                     .contains("unmeasured"));
    }
};

QTEST_MAIN(RankingTest)
#include "ranking_test.moc"
