// How many bugs, whose, and how sure: the ladder beside the chosen finding.
#pragma once

#include "ui/window/view.h"

class QStackedWidget;

namespace assay::ui {

class Actions;
class Banner;
class FindingBook;
class PageHeader;
class Session;

class FindingsView : public View {
    Q_OBJECT

public:
    FindingsView(Session& session, Actions& actions);

    void showFinding(std::int64_t id);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeInvitation(const Actions& actions);
    QWidget* makeLadder(const Actions& actions);
    QWidget* makeFindingsPage(Actions& actions);
    void present();

    FindingBook* m_book;
    Banner* m_news;
    PageHeader* m_header;
    QStackedWidget* m_pages;
};

} // namespace assay::ui
