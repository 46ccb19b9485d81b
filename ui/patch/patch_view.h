// The Patch view: is the cause gone?
#pragma once

#include "ui/window/view.h"

class QStackedWidget;

namespace assay {
struct PatchCheck;
}

namespace assay::ui {

class Actions;
class Banner;
class CheckPane;
class EmptyState;
class JobRow;
class PageHeader;
class PatchBook;
class Session;
class TwoLineList;

class PatchView : public View {
    Q_OBJECT

public:
    PatchView(Session& session, Actions& actions);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeSide();
    QWidget* makeCheckPage();
    const PatchCheck* shownCheck() const; // null if none is
    void listChecks();
    void present();
    void presentJob();

    Session& m_session;
    PatchBook* m_book;
    QAction* m_start;
    Banner* m_failure;
    JobRow* m_progress = nullptr;
    QStackedWidget* m_pages;
    EmptyState* m_invitation;
    TwoLineList* m_list;
    QStackedWidget* m_checkPages;
    EmptyState* m_unreadable;
    PageHeader* m_header;
    CheckPane* m_check;
};

} // namespace assay::ui
