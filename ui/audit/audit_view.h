// Is this harness of someone else's sound? The files beside the chosen one, and the bounds.
#pragma once

#include "ui/window/view.h"

class QComboBox;
class QStackedWidget;

namespace assay::ui {

class Actions;
class AuditBook;
class Banner;
class HarnessTable;
class PageHeader;
class Session;

class AuditView : public View {
    Q_OBJECT

public:
    AuditView(Session& session, Actions& actions);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeInvitation(const Actions& actions);
    QWidget* makeHarnesses(const Actions& actions);
    QWidget* makeResults(const Actions& actions);
    void addButtons(const Actions& actions);
    void listLibraries();
    void present();

    Session& m_session;
    AuditBook* m_book;
    HarnessTable* m_table;
    Banner* m_news;
    PageHeader* m_header;
    QComboBox* m_library;
    QStackedWidget* m_pages;
};

} // namespace assay::ui
