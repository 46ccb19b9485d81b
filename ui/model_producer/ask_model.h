// Plan > Ask a Model for Plans.
#pragma once

class QWidget;

namespace assay::ui {

class Actions;
class Session;

void addModelAction(Actions& actions, Session& session, QWidget* owner);

} // namespace assay::ui
