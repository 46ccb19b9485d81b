// The time from an edit to its verdict on screen, in the real window, on a plan of 50 calls.
#include "engine/edit/arrange.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/plans_to_draw.h"
#include "tests/ui/support/plan_editor_driver.h"

#include <QApplication>

using namespace assay;

namespace {

constexpr bench::Goal goal{50, "ms"};

// Each run starts from the same plan, and none repeats an earlier edit.
void timeEdits(test::PlanEditorDriver& user, std::string_view what,
               const std::function<void(const std::string& selectedStep)>& edit)
{
    const Plan first = user.plan();
    const auto& drawing = user.find<ui::PlanDrawing>();
    std::vector<double> samples;
    for (const Step* step : first.calls() | std::views::drop(1) | std::views::take(30)) {
        user.clickPlace(test::stepAt(step->id));
        const auto editAndWait = [&] {
            edit(step->id);
            while (!drawing.isUpToDate())
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            QCoreApplication::processEvents(); // paints what has changed
        };
        samples.push_back(bench::timeRuns(1, editAndWait).front());
        user.keys("Ctrl+Z");
    }
    bench::printFigure(what, samples, goal);
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    test::PlanEditorDriver user;
    user.start({test::longPlan(50)});
    ui::PlanDocument& document = user.document();
    timeEdits(user, "dropping a guard, to the redrawn verdict", [&](const std::string& id) {
        Plan plan = document.plan();
        std::ranges::find(plan.body, id, &Step::id)->call()->guards.clear();
        document.change("Edit", plan);
    });
    timeEdits(user, "deleting a call, to the redrawn verdict",
              [&](const std::string&) { document.deleteSelection(); });
    timeEdits(user, "moving a call, to the redrawn verdict", [&](const std::string& id) {
        document.change("Edit", moveDown(document.plan(), id));
    });
}
