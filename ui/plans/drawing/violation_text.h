// A violation in one line each for what is wrong and what to do.
#pragma once

#include "model/verdict/verdict.h"

#include <QString>

namespace assay::ui {

QString violationText(const Violation& violation); // "Warning, S1.LEAK: doc is never released"
QString fixText(const Violation& violation);       // empty if it gives no advice

} // namespace assay::ui
