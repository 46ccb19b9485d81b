// The Certificate view: what may be concluded from the silence of the current plan, or of the
// suite.
#pragma once

#include "ui/certificate/certificate_reading.h"
#include "ui/certificate/links.h"
#include "ui/window/view.h"

class QPushButton;
class QStackedWidget;

namespace assay::ui {

class Actions;
class Banner;
class CertificateSheet;
class EmptyState;
class ExportActions;
class PageHeader;
class SourceWindow;

class CertificateView : public View {
    Q_OBJECT

public:
    CertificateView(Session& session, Actions& actions);

Q_SIGNALS:
    // For the editor, which makes it one step of undo.
    void editRequested(assay::PlanId plan, const QString& label,
                       const std::vector<assay::Edit>& edits);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addActions(Actions& actions);
    QWidget* makePages(Actions& actions);
    void showSuite(bool wanted);
    void refresh();
    void present(CertificateReading reading);
    void presentHarness(const CertificateReading& before);
    void presentSuite(const CertificateReading& before);
    void sayIfStale(const std::optional<Message>& why);
    CertificateLinks harnessLinks();
    CertificateLinks suiteLinks();
    void showSource(const SourceLocation& location, const Certificate& certificate);
    Path shownFile() const;
    void certifyWith(const Remedy& remedy);

    Session& m_session;
    QStackedWidget* m_pages;
    EmptyState* m_noPlan;
    EmptyState* m_waiting;
    EmptyState* m_noCertificate;
    PageHeader* m_header;
    Banner* m_stale;
    Banner* m_notice;
    CertificateSheet* m_sheet;
    ExportActions* m_exports;
    SourceWindow* m_source = nullptr;
    QAction* m_showFolder = nullptr;
    QList<QAction*> m_certifying;
    QPushButton* m_again = nullptr;
    QPushButton* m_suiteSwitch = nullptr;
    QPushButton* m_suiteOffer = nullptr;
    CertificateReading m_shown;
    std::optional<PlanId> m_shownPlan;
    std::optional<Gate> m_wantedGate;
    bool m_wantsSuite = false;
    int m_refreshes = 0;
};

} // namespace assay::ui
