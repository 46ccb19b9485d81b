// A finding's stacks, each frame leading to its source, and the report that they came from.
#pragma once

#include "model/finding/finding.h"

#include <functional>

class QLayout;

namespace assay::ui {

using ShowSource = std::function<void(const SourceLocation&)>;

QLayout* makeStackPage(const Finding& finding, const ShowSource& showSource);

} // namespace assay::ui
