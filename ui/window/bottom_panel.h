// The tabs under the views: the views' own panels, then Jobs and Log.
#pragma once

#include "ui/window/actions.h"

#include <QTabWidget>

namespace assay::ui {

class Session;
class View;

class BottomPanel : public QTabWidget {
    Q_OBJECT

public:
    BottomPanel(Session& session, Actions& actions);

    void addPanelsOf(View* view);
    void setOpen(bool open);

Q_SIGNALS:
    void roomWanted(); // for a failure's output, or a tall panel

private:
    void insertPanel(int index, QWidget* panel);
    void raisePanel(QWidget* panel);

    Actions& m_actions;
    QAction* m_toggle;
    QWidget* m_jobs;
};

} // namespace assay::ui
