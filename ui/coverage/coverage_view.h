// What is still out of reach, and why: exported functions, measured coverage, and blockers.
#pragma once

#include "engine/coverage/reach.h"
#include "ui/session/jobs.h"
#include "ui/window/view.h"

class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace assay::ui {

class Actions;
class Banner;
class EmptyState;
class ListingPane;
class PageHeader;
class Session;
class ShareTile;
class SourcePane;

class CoverageView : public View {
    Q_OBJECT

public:
    CoverageView(Session& session, Actions& actions);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void addActions(Actions& actions);
    QWidget* makeSummary();
    QWidget* makeBrowser();

    void start(bool measure);
    bool isWorking() const;

    void forget();
    void reload();
    void adopt(SavedReach saved);
    void showResults();
    void nameParts();
    void showState();
    void revealChosen();

    Session& m_session;
    PageHeader* m_header;
    Banner* m_notice;
    QStackedWidget* m_pages;
    EmptyState* m_absence;
    QTabWidget* m_tabs;
    ListingPane* m_exports;
    ListingPane* m_functions;
    ListingPane* m_blockers;
    SourcePane* m_source;
    std::vector<ShareTile*> m_tiles;
    QAction* m_trace = nullptr;
    QAction* m_measure = nullptr;
    QPushButton* m_toCampaigns = nullptr;
    QPushButton* m_begin = nullptr;

    std::shared_ptr<const SavedReach> m_saved = std::make_shared<SavedReach>();
    std::optional<Error> m_unreadable;
    std::optional<JobId> m_job;
    bool m_loading = false;
    bool m_loadAgain = false;
};

} // namespace assay::ui
