// The views on the rail, in the order of the pipeline.
#pragma once

#include "ui/window/view.h"

#include <vector>

namespace assay::ui {

class Actions;
class Session;

std::vector<View*> makeViews(Session& session, Actions& actions);

} // namespace assay::ui
