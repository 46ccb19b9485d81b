// A button that opens a menu.
#pragma once

#include <QPushButton>

namespace assay::ui {

// A null entry is a separator.
QPushButton* makeMenuButton(const QString& name, const QList<QAction*>& entries);

} // namespace assay::ui
