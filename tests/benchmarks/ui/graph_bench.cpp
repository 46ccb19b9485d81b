// Lays out and pans a graph of 500 nodes, painted in software.
#include "tests/benchmarks/support/figures.h"
#include "tests/support/plans_to_draw.h"
#include "tests/ui/support/drawing_driver.h"
#include "ui/plans/drawing/pictures/graph_picture.h"

#include <QApplication>

#include <fmt/format.h>

using namespace assay;

namespace {

constexpr int calls = 400; // with their resources, 500 nodes
constexpr bench::Goal sixtyFrames{1000.0 / 60, "ms"};

void timePanning(test::DrawingDriver& user, const std::string& what)
{
    ui::Canvas& canvas = user.canvas();
    canvas.moveCamera(
        [&](ui::Camera& camera) { camera.centreOn(canvas.picture()->bounds().center()); });
    int frame = 0;
    const auto pan = [&] {
        const double step = frame++ % 40 < 20 ? 7 : -7;
        canvas.moveCamera([&](ui::Camera& camera) { camera.panBy({step / 4, step}); });
        QCoreApplication::processEvents();
    };
    bench::printFigure("a frame of panning, " + what, bench::timeRuns(200, pan), sixtyFrames);
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    ui::applyTheme(ui::ThemeChoice::Light);
    const Plan plan = test::longPlan(calls);

    const ui::MeasuredGraph measured(plan);
    const auto layout = wireBackends().graphLayout;
    const auto corners = layout->place(measured.request, {});
    bench::printFigure(fmt::format("dot on {} nodes, as a process", measured.graph.nodes.size()),
                       bench::timeRuns(10, [&] { layout->place(measured.request, {}); }),
                       {250, "ms"});
    bench::printFigure(
        "the UI thread's share of redrawing them",
        bench::timeRuns(10, [&] { ui::GraphPicture(ui::MeasuredGraph(plan), corners).bounds(); }),
        {50, "ms"});

    for (const ui::DrawingKind kind : {ui::DrawingKind::Graph, ui::DrawingKind::Lifetimes}) {
        test::DrawingDriver user(plan, kind);
        user.drawing().resize(1280, 800);
        QCoreApplication::processEvents();
        const std::string name = kind == ui::DrawingKind::Graph ? "graph" : "lanes";
        for (const double zoom : {2.0, 1.0, 0.5, 0.31}) {
            user.canvas().zoomBy(zoom / user.canvas().camera().zoom());
            timePanning(user, fmt::format("{} at {:.0f}%", name, zoom * 100));
        }
        user.drawing().zoomToFit();
        timePanning(user, name + " fitted");
    }
}
