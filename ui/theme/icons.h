// The SVG icons of resources/icons, tinted when they are painted, so that they follow the theme
// and are sharp at any scale. An icon is drawn in `currentColor` on a 24 by 24 grid.
#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

namespace assay::ui {

// `name` is the file's, without ".svg".
QIcon themedIcon(const QString& name, Colour tint = Colour::Text);

} // namespace assay::ui
