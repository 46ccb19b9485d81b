// The tool window that minimises a file with the user's script. It needs no project.
#pragma once

#include "ui/window/actions.h"

namespace assay::ui {

class MinimiseForm;
class RunPanel;
class Session;

inline constexpr QSize minimiseWindowSize{1040, 660};

class MinimiseWindow : public QWidget {
    Q_OBJECT

public:
    MinimiseWindow(Session& session, QWidget* parent);

private:
    void start();

    Session& m_session;
    MinimiseForm* m_form;
    RunPanel* m_panel;
    QWidget* m_start;
};

// Closing the window only hides it: a run goes on, and is listed with the other jobs.
void addMinimiseAction(Actions& actions, Session& session, QWidget* mainWindow);

} // namespace assay::ui
