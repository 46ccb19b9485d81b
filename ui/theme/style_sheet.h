// The flat look that the workbench lays over Fusion.
#pragma once

#include <QString>

namespace assay::ui {

QString styleSheetFor(bool dark);

} // namespace assay::ui
