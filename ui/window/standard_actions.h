// The File and Help menus.
#pragma once

#include "ui/window/actions.h"

namespace assay::ui {

class Opener;
class Session;

void addStandardActions(Actions& actions, Session& session, Opener& opener, QWidget* window);

} // namespace assay::ui
