// The files and flags that a target came to.
#pragma once

#include "model/target/target.h"

#include <QLayout>

namespace assay::ui {

QLayout* makeSourcesPage(const Target& target);

} // namespace assay::ui
