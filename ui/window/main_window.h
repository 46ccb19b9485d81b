// The workbench's window. It only arranges pages: the welcome page, or the views on their rail,
// between the toolbar and the bottom panel.
#pragma once

#include "ui/session/session.h"
#include "ui/theme/theme.h"
#include "ui/window/actions.h"
#include "ui/window/opener.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace assay::ui {

class Banner;
class BottomPanel;
class CommandPalette;
class ViewStack;

// Names the application, which places its settings, and applies `theme` or else the remembered one.
void prepareApplication(std::optional<ThemeChoice> theme = {});

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Backends backends, UnpackExample unpackExample);
    ~MainWindow() override;

    Session& session() { return m_session; }
    Actions& registry() { return m_actions; }
    Opener& opener() { return m_opener; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrangePages();
    void addActions();
    void showProject();
    void showError(const Error& error);
    void restoreLayout();
    void saveLayout() const;
    void resetLayout();
    void setPanelHeight(int height);

    Session m_session;
    Actions m_actions;
    Opener m_opener;
    CommandPalette* m_palette;
    Banner* m_error;
    QStackedWidget* m_pages;
    QSplitter* m_splitter;
    ViewStack* m_views;
    BottomPanel* m_panel;
    QWidget* m_toolBar;
};

} // namespace assay::ui
