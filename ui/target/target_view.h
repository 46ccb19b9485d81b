// The Target view: what Assay understood of the library, and what this machine can do with it.
#pragma once

#include "model/target/target.h"
#include "ui/window/view.h"

class QStackedWidget;
class QTabWidget;

namespace assay::ui {

class Actions;
class EmptyState;
class FunctionBrowser;
class PageHeader;
class Session;
class Sheet;

class TargetView : public View {
    Q_OBJECT

public:
    TargetView(Session& session, Actions& actions);

private:
    void addActions(Actions& actions);
    QWidget* makeTabs();
    void refresh();
    void showTabsFor(bool program);
    void nameTabs();
    bool isJava() const;
    void explainAbsence();
    QString summary() const;

    Session& m_session;
    PageHeader* m_header;
    QTabWidget* m_tabs;
    QStackedWidget* m_functionPages;
    FunctionBrowser* m_functions;
    EmptyState* m_absence;
    Sheet* m_sources;
    QAction* m_edit = nullptr;
    QAction* m_propose = nullptr;
    std::optional<Target> m_described; // on the page of sources
};

} // namespace assay::ui
