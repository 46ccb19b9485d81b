// Help > Connect an Assistant: the `assay mcp` command for the open project.
#pragma once

class QWidget;

namespace assay::ui {

class Actions;
class Session;

void addMcpAction(Actions& actions, Session& session, QWidget* owner);

} // namespace assay::ui
