// Builds the menu bar from the registry of actions.
#pragma once

#include "ui/window/actions.h"

#include <QMenuBar>

namespace assay::ui {

// The sections of the View menu, which several parts of the window add to.
struct ViewSection {
    enum { Views = -1, Docks = 20, Panels, Layout, Themes };
};

QString titleOf(Menu menu);

// Keeps up with actions that are registered later.
void fillMenuBar(QMenuBar& bar, const Actions& actions);

} // namespace assay::ui
