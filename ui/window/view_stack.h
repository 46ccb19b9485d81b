// The rail, and the views that it switches between. It also looks after the views' docks.
#pragma once

#include "ui/window/actions.h"

#include <QWidget>

#include <map>

class QActionGroup;
class QSettings;
class QStackedWidget;
class QVBoxLayout;

namespace assay::ui {

class Session;
class View;

// This widget is the rail. The window places pages() beside it.
class ViewStack : public QWidget {
    Q_OBJECT

public:
    ViewStack(Session& session, Actions& actions);

    QWidget* pages() const;
    void add(View* view);

    void restoreDocks(const QSettings& settings);
    void saveDocks(QSettings& settings) const;
    void resetDocks();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void raiseView(View* view);
    void listDocksOf(View* view);

    Actions& m_actions;
    QStackedWidget* m_pages;
    QVBoxLayout* m_buttons;
    QActionGroup* m_choices;
    std::map<View*, QByteArray> m_firstStates;
};

} // namespace assay::ui
