// The drawing's commands, for the menus and the command palette.
#pragma once

#include "ui/window/actions.h"

namespace assay::ui {

class PlanDrawing;

QList<QAction*> addDrawingCommands(Actions& actions, PlanDrawing& drawing);

} // namespace assay::ui
