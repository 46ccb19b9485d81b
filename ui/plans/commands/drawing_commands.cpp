#include "ui/plans/commands/drawing_commands.h"

#include "ui/plans/drawing/plan_drawing.h"

namespace assay::ui {

QList<QAction*> addDrawingCommands(Actions& actions, PlanDrawing& drawing)
{
    constexpr int viewSection = 10;
    constexpr int fileSection = 16;
    const auto add = [&](const ActionSpec& spec, auto run) {
        QAction* action = actions.adopt(spec, new QAction(&drawing));
        // Queued, so that whoever else listens has brought the drawing on screen first.
        QObject::connect(action, &QAction::triggered, &drawing, run, Qt::QueuedConnection);
        return action;
    };
    return {
        add({"drawing.focus", PlanDrawing::tr("Go to the Drawing"), Menu::View, viewSection,
             QKeySequence("Ctrl+G")},
            qOverload<>(&QWidget::setFocus)),
        add({"drawing.find",
             PlanDrawing::tr("Find in the Drawing"),
             Menu::View,
             viewSection,
             {},
             "search"},
            &PlanDrawing::startFind),
        add({"drawing.zoomIn", PlanDrawing::tr("Zoom In"), Menu::View, viewSection,
             QKeySequence::ZoomIn, "zoom-in"},
            &PlanDrawing::zoomIn),
        add({"drawing.zoomOut", PlanDrawing::tr("Zoom Out"), Menu::View, viewSection,
             QKeySequence::ZoomOut, "zoom-out"},
            &PlanDrawing::zoomOut),
        add({"drawing.fit", PlanDrawing::tr("Fit the Drawing"), Menu::View, viewSection,
             QKeySequence("Ctrl+0"), "fit"},
            &PlanDrawing::zoomToFit),
        add({"drawing.fold", PlanDrawing::tr("Fold the Optional Steps"), Menu::View, viewSection},
            &PlanDrawing::foldOptionalSteps),
        add({"drawing.unfold", PlanDrawing::tr("Unfold All Steps"), Menu::View, viewSection},
            &PlanDrawing::unfoldAll),
        add({"drawing.export", PlanDrawing::tr("Export &Drawing…"), Menu::File, fileSection},
            &PlanDrawing::askAndExport)};
}

} // namespace assay::ui
