// A page on the rail. It is made with the Session and the Actions, and is one line in
// ui/window/views.cpp. It may have docks, each with an object name: the window lists them in the
// View menu, remembers their places, and can put them back as the constructor left them.
#pragma once

#include <QMainWindow>

namespace assay::ui {

class View : public QMainWindow {
    Q_OBJECT

public:
    // `id` names its settings and its icon.
    View(const QString& id, const QString& title, QWidget* parent = nullptr);

    // Tabs for the window's bottom panel, which takes them over. A tab's label follows its
    // widget's window title: "Problems (2)". One with the property `wantsRoom` is given more
    // height when it is requested.
    virtual QList<QWidget*> panels() { return {}; }

Q_SIGNALS:
    void raiseRequested();
    void panelRequested(QWidget* panel);
};

} // namespace assay::ui
