// The choice of theme in the View menu, which is remembered.
#pragma once

#include "ui/theme/theme.h"
#include "ui/window/actions.h"

namespace assay::ui {

ThemeChoice rememberedTheme();
void addThemeActions(Actions& actions, QObject* owner);

} // namespace assay::ui
