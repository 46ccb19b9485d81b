// The time from an edit to its verdict on screen, in the real window, on a plan of 50 calls.
#include "engine/edit/arrange.h"
#include "engine/edit/remove.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/plans_to_draw.h"
#include "tests/ui/support/plan_editor_driver.h"

#include <QApplication>

using namespace assay;

namespace {

constexpr bench::Goal goal{50, "ms"};

// Each run starts from the same plan, and none repeats an earlier edit.
void timeEdits(test::PlanEditorDriver& user, std::string_view what,
               const std::function<Plan(Plan, const std::string& step)>& edit)
{
    const Plan first = user.plan();
    const auto& drawing = user.find<ui::PlanDrawing>();
    std::vector<double> samples;
    for (const Step* step : first.calls() | std::views::drop(1) | std::views::take(30)) {
        user.clickPlace(test::stepAt(step->id));
        const auto editAndWait = [&] {
            user.document().change("Edit", edit(first, step->id));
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
    timeEdits(user, "dropping a guard, to the redrawn verdict",
              [](Plan plan, const std::string& id) {
                  std::ranges::find(plan.body, id, &Step::id)->call()->guards.clear();
                  return plan;
              });
    timeEdits(user, "deleting a call, to the redrawn verdict",
              [](Plan plan, const std::string& id) {
                  return removePlaces(std::move(plan), {test::stepAt(id)});
              });
    timeEdits(user, "moving a call, to the redrawn verdict", moveDown);
}
