// Looks over a window, or this process, for what should never be there.
#pragma once

#include <QStringList>
#include <QWidget>

namespace assay::test {

// The controls under `root` for which a screen reader would have no name, each with its parents.
QStringList unnamedControls(const QWidget& root);

// The names of the processes whose parent is this one.
QStringList childProcesses();

} // namespace assay::test
