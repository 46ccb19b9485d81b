// The Certificate view: what may be concluded from the current plan's silence.
#pragma once

#include "engine/project/project.h"
#include "ui/window/view.h"

class QStackedWidget;

namespace assay::ui {

class Actions;
class Banner;
class CertificateSheet;
class EmptyState;
class PageHeader;
class Session;

class CertificateView : public View {
    Q_OBJECT

public:
    CertificateView(Session& session, Actions& actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Reading {
        std::optional<StoredCertificate> stored;
        std::optional<Message> whyStale;
        std::optional<Path> shippedFolder;
    };

    void addActions(Actions& actions);
    QWidget* makePages();
    void refresh();
    void present(Reading reading);
    void certifyCurrent();
    void saveAsJson();

    Session& m_session;
    QStackedWidget* m_pages;
    EmptyState* m_noPlan;
    EmptyState* m_waiting;
    EmptyState* m_noCertificate;
    PageHeader* m_header;
    Banner* m_stale;
    CertificateSheet* m_sheet;
    QAction* m_save = nullptr;
    QAction* m_showFolder = nullptr;
    Reading m_shown;
    std::optional<PlanId> m_shownPlan;
    std::optional<Gate> m_wantedGate;
    int m_refreshes = 0;
};

} // namespace assay::ui
