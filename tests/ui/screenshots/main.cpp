// Takes the manual's pictures: a real batch on the example, and each view of it in both themes.
// docs/screenshots/make runs it.
#include "tests/support/audited_tree.h"
#include "tests/support/example_library.h"
#include "tests/support/planted_library.h"
#include "tests/support/test_sshd.h"
#include "tests/ui/support/example_patch.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/audit/audit_view.h"
#include "ui/campaigns/campaign_book.h"
#include "ui/campaigns/setup/duration_field.h"
#include "ui/findings/ladder_list.h"
#include "ui/minimise/live_tree.h"
#include "ui/minimise/minimise_window.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/plans_view.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QPainter>
#include <QSpinBox>
#include <QTabBar>
#include <QTableView>
#include <QTreeWidget>

#include <iostream>

using namespace assay;

namespace {

constexpr int budgetSeconds = 30;
constexpr int trialSeconds = 10;
constexpr int timeToDraw = 700; // milliseconds

class Tour {
public:
    Tour(Path folder, const Path& home) : m_folder(std::move(folder)), m_driver(home) {}

    void showTarget()
    {
        m_driver.click("Try the example");
        m_driver.waitForJobs();
        auto& functions = m_driver.find<QTableView>("Functions");
        m_driver.clickRow(functions, test::rowWith(functions, "miniconf_parse_buffer"));
        shoot("target");
    }

    void showBatch()
    {
        m_driver.find<QSpinBox>("Budget in seconds").setValue(budgetSeconds);
        m_driver.click("Run");
        const auto& jobs = m_driver.session().jobs().statuses();
        m_driver.waitUntil([&] { return jobs.back().fraction > 0.02; }, "the batch to get going");
        shoot("jobs");
        m_driver.waitForJobs();
    }

    void showResults()
    {
        Q_EMIT m_driver.session().navigation().planRequested(planWithFault());
        openTab("Problems");
        ui::PlanDocument& document = m_driver.find<ui::PlansView>().document();
        document.select({{PlaceKind::Step, document.plan().entryCall()->id}});
        shoot("plans");
        openTab("Lifetimes");
        shoot("lifetimes");
        openTab("Graph");
        m_driver.trigger("plan.table");
        shoot("ranking");
        m_driver.trigger("plan.table");

        m_driver.showView("certificate");
        m_driver.trigger("view.panel");
        m_driver.click(ui::gateLabel(Gate::D2));
        shoot("certificate");
        m_driver.click("Try its input");
        m_driver.waitForJobs();
        shoot("try-input");
    }

    void showCoverage()
    {
        m_driver.showView("coverage");
        m_driver.click("Measure coverage");
        m_driver.waitForJobs();
        openTab("Blockers");
        shoot("coverage");
        m_driver.showView("plans");
    }

    void showCampaign()
    {
        m_driver.trigger("campaigns.new");
        m_driver.find<QLineEdit>("Labels").setText("libFuzzer against AFL++");
        m_driver.find<ui::DurationField>("Time of a trial").setSeconds(trialSeconds);
        m_driver.find<ui::DurationField>("Snapshot every").setSeconds(1);
        shoot("new-campaign", &m_driver.find<QDialog>());
        m_driver.click("Start campaign");
        const auto& book = *m_driver.window().findChild<ui::CampaignBook*>();
        const auto isOver = [&] {
            return book.status() && book.status()->campaign.state == CampaignState::Finished;
        };
        if (!QTest::qWaitFor(isOver, 2 * test::patience))
            throw std::runtime_error("the campaign did not finish");
        shoot("campaigns");
        openTab("Stopping");
        shoot("stopping");
        m_driver.showView("plans");
    }

    void showViolation()
    {
        ui::PlanDocument& document = m_driver.find<ui::PlansView>().document();
        document.select({{PlaceKind::Step, document.plan().calls().back()->id}});
        m_driver.trigger("view.reset");
        m_driver.trigger("edit.delete");
        m_driver.settle();
        m_driver.trigger("plan.nextProblem");
        shoot("violation");
        m_driver.trigger("edit.undo");
        QTest::qWait(timeToDraw);
    }

    void showDifference()
    {
        auto& ranking = m_driver.find<QTableView>("Plans");
        m_driver.clickRow(ranking, ranking.model()->index(0, 1));
        QTest::keyClick(&ranking, Qt::Key_Down, Qt::ShiftModifier);
        m_driver.trigger("plan.compare");
        shootDialog("difference");
    }

    void showWelcome()
    {
        const Path library = m_driver.session().target()->request.headers.front();
        m_driver.trigger("file.close");
        shoot("welcome");
        m_driver.drop({library});
        shootDialog("new-target");
    }

    void showMinimising()
    {
        const Path script = m_driver.home() / "crashes.sh";
        const Path input = m_driver.home() / "crash.conf";
        writeFile(script, "#!/bin/sh\nsleep 0.2\ngrep -q '.......include=/etc/loop'\n");
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        writeFile(input, std::string(1500, '#') + "include=/etc/loop" + std::string(2579, '#'));
        m_driver.trigger("run.minimise");
        m_driver.find<QLineEdit>("Script").setText(ui::pathText(script));
        m_driver.find<QLineEdit>("Input").setText(ui::pathText(input));
        m_driver.find<QSpinBox>("Workers").setValue(4);
        m_driver.click("Minimise");
        const auto& tree = m_driver.find<ui::LiveTree>();
        m_driver.waitUntil([&] { return tree.rows().size() > 8; }, "the tree to grow");
        auto& window = m_driver.find<ui::MinimiseWindow>();
        shoot("minimise", &window);
        m_driver.waitForJobs();
        window.close();
    }

    void showFindings()
    {
        const test::PlantedLibrary library;
        const Path crashes = m_driver.home() / "crashes";
        for (const std::string name : {"code-pointer", "write", "name-copy", "two-paths",
                                       "use-after-free", "null", "recursion", "harness-overflow"}) {
            for (std::size_t variant = 1; variant <= name.size(); ++variant)
                writeFile(crashes / (name + std::to_string(variant)),
                          test::plantedDefect(name).input(variant));
        }
        m_driver.trigger("findings.triage");
        m_driver.find<QLineEdit>("Crashes").setText(ui::pathText(crashes));
        m_driver.find<QLineEdit>("They crash").setText(ui::pathText(library.harnessFile()));
        m_driver.find<QLineEdit>("Sources").setText(ui::pathText(library.sourceFile()));
        m_driver.click("Start triage");
        m_driver.waitForJobs();
        m_driver.click("Dismiss");
        auto& ladder = m_driver.find<ui::LadderList>();
        ladder.setCurrentItem(ladder.findItems("write_slot", Qt::MatchContains).at(0));
        shoot("findings");
    }

    void showAudit()
    {
        const Path tree = m_driver.home() / "notes";
        test::writeAuditedTree(tree);
        m_driver.showView("audit");
        m_driver.drop({tree}, &m_driver.find<ui::AuditView>());
        m_driver.waitForJobs();
        shoot("audit");
    }

    void showPatch()
    {
        const Path header = m_driver.session().target()->request.headers.front();
        const Path patch = m_driver.home() / "count-the-escape.patch";
        const Path crash = m_driver.home() / "crash.conf";
        writeFile(patch, test::overfittingPatch());
        writeFile(crash, test::exampleCrashingInput);
        m_driver.drop({patch});
        m_driver.enter("Root", ui::pathText(header.parent_path()));
        m_driver.enter("Reproducer", ui::pathText(crash));
        m_driver.find<QSpinBox>("Budget").setValue(budgetSeconds);
        m_driver.click("Start the check");
        m_driver.waitForJobs();
        m_driver.find<QTreeWidget>("Before and after");
        m_driver.trigger("view.panel");
        shoot("patch");
        m_driver.trigger("view.panel");
    }

    void showDevices()
    {
        const test::TestSshd sshd;
        m_driver.showView("devices");
        for (const char* host : {test::TestSshd::device, test::TestSshd::withWrongUserKey}) {
            m_driver.trigger("devices.add");
            m_driver.enter("Host", host);
            m_driver.click("Add and probe");
            m_driver.settle();
        }
        m_driver.find<QAbstractButton>("Run on ssh:board");
        shoot("devices");
    }

private:
    PlanId planWithFault()
    {
        ui::Session& session = m_driver.session();
        const auto plans = session.project()->standings(session.target()->id);
        const auto best = std::ranges::max_element(plans, {}, [](const Standing& plan) {
            return std::tuple(plan.faults > 0, plan.shipped, plan.calls);
        });
        return best->id;
    }

    void openTab(const QString& label)
    {
        m_driver.settle();
        for (QTabBar* bar : m_driver.window().findChildren<QTabBar*>()) {
            for (int index = 0; index < bar->count(); ++index) {
                if (bar->tabText(index).startsWith(label))
                    bar->setCurrentIndex(index);
            }
        }
    }

    void shootDialog(const QString& name)
    {
        auto& dialog = m_driver.find<QDialog>();
        shoot(name, &dialog);
        dialog.reject();
    }

    void shoot(const QString& name, QWidget* dialog = nullptr)
    {
        for (const auto theme : {ui::ThemeChoice::Light, ui::ThemeChoice::Dark}) {
            ui::applyTheme(theme);
            QTest::qWait(timeToDraw);
            m_driver.settle();
            QPixmap picture = m_driver.window().grab();
            if (dialog)
                layOver(picture, dialog->grab());
            const QString file =
                ui::pathText(m_folder) + '/' + name + '-' + ui::toQString(wordFor(theme)) + ".png";
            if (!picture.save(file))
                throw std::runtime_error("cannot write " + file.toStdString());
        }
    }

    // As a desktop shows a dialog: centred, with the window dimmed behind it.
    static void layOver(QPixmap& window, const QPixmap& dialog)
    {
        QRect area = dialog.rect();
        area.moveCenter(window.rect().center());
        QPainter painter(&window);
        painter.fillRect(window.rect(), QColor(0, 0, 0, 90));
        painter.drawPixmap(area, dialog);
        painter.setPen(ui::colour(ui::Colour::Line));
        painter.drawRect(area.adjusted(-1, -1, 0, 0));
    }

    Path m_folder;
    test::WorkbenchDriver m_driver;
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 3) {
        std::cerr << "Usage: assay-screenshots PICTURE-FOLDER EMPTY-HOME\n";
        return 2;
    }
    Tour tour(argv[1], argv[2]);
    tour.showTarget();
    tour.showBatch();
    tour.showResults();
    tour.showCoverage();
    tour.showCampaign();
    tour.showViolation();
    tour.showDifference();
    tour.showPatch();
    tour.showWelcome();
    tour.showMinimising();
    tour.showFindings();
    tour.showAudit();
    tour.showDevices();
}
