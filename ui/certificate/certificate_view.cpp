#include "ui/certificate/certificate_view.h"

#include "engine/batch/batch.h"
#include "engine/certify/certify.h"
#include "model/format/certificate_file.h"
#include "ui/certificate/certificate_sheet.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/page_header.h"
#include "ui/window/actions.h"

#include <QDateTime>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QStackedWidget>

namespace assay::ui {
namespace {

QString originOf(const Certificate& certificate)
{
    const auto issued = QDateTime::fromString(toQString(certificate.issuedAt), Qt::ISODate);
    return CertificateView::tr("A harness for %1, issued %2 by Assay %3")
        .arg(toQString(certificate.target),
             QLocale().toString(issued.toLocalTime(), QLocale::ShortFormat),
             toQString(certificate.assayVersion));
}

} // namespace

CertificateView::CertificateView(Session& session, Actions& actions)
    : View("certificate", tr("Certificate")),
      m_session(session),
      m_pages(new QStackedWidget),
      m_noPlan(new EmptyState("certificate", tr("No plan is chosen"),
                              tr("Choose one in Plans to read its certificate."))),
      m_waiting(new EmptyState({}, {}, {})),
      m_noCertificate(new EmptyState("certificate", {}, {})),
      m_header(new PageHeader),
      m_stale(new Banner),
      m_sheet(new CertificateSheet(session))
{
    addActions(actions);
    m_noPlan->addButton(tr("Go to Plans"), [&actions] { actions.find("view.plans")->trigger(); });
    setCentralWidget(makePages());

    connect(&session, &Session::currentPlanChanged, this, &CertificateView::refresh);
    connect(&session, &Session::plansChanged, this, [this](const std::vector<PlanId>& plans) {
        if (plans.empty() || std::ranges::count(plans, m_shownPlan) > 0)
            refresh();
    });
    // The sources may have been edited in another program.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &CertificateView::refresh);
    connect(&session.navigation(), &Navigation::certificateRequested, this,
            [this](std::optional<Gate> gate) {
                m_wantedGate = gate;
                Q_EMIT raiseRequested();
                refresh();
            });
}

void CertificateView::addActions(Actions& actions)
{
    m_save =
        actions.add({"certificate.save", tr("Save &Certificate As…"), Menu::File, 10, {}, "save"},
                    this, [this] { saveAsJson(); });
    m_showFolder = actions.add(
        {"certificate.folder", tr("Show the Shipped &Folder"), Menu::File, 10, {}, "folder"}, this,
        [this] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(pathText(*m_shown.shippedFolder)));
        });
    m_save->setEnabled(false);
    m_showFolder->setEnabled(false);
}

QWidget* CertificateView::makePages()
{
    m_noCertificate->addButton(tr("Certify this plan"), [this] { certifyCurrent(); });
    makePrimary(m_stale->addButton(tr("Certify again"), [this] { certifyCurrent(); }));
    m_header->addButton(makeButton(
        tr("Open plan"), [this] { Q_EMIT m_session.navigation().planRequested(*m_shownPlan); }));
    m_header->addButton(makeButtonFor(m_showFolder, tr("Shipped folder")));
    m_header->addButton(makeButtonFor(m_save, tr("Save JSON…")));
    m_header->setProperty("ruled", true);
    m_pages->addWidget(m_noPlan);
    m_pages->addWidget(m_waiting);
    m_pages->addWidget(m_noCertificate);
    m_pages->addWidget(widgetOf(makeColumn({m_stale, m_header, m_sheet}, 0, 0)));
    return m_pages;
}

void CertificateView::showEvent(QShowEvent*)
{
    refresh();
}

void CertificateView::refresh()
{
    const int refresh = ++m_refreshes;
    const std::optional<CurrentPlan>& current = m_session.currentPlan();
    const auto plan = current ? std::optional(current->id) : std::nullopt;
    if (std::exchange(m_shownPlan, plan) != plan) {
        // One plan's certificate must never stand for another's, however briefly.
        present({});
        if (plan)
            m_pages->setCurrentWidget(m_waiting);
    }
    if (!current || !isVisible())
        return;
    m_session.background().run(
        this,
        [project = m_session.project(), current = *current] {
            Reading reading{project->certificate(current.id)};
            if (reading.stored)
                reading.whyStale = whyStale(reading.stored->certificate, current.plan);
            if (const auto standing = project->standing(current.id); standing && standing->shipped)
                reading.shippedFolder =
                    shippedFolder(project->folder(), current.plan.target.name, standing->name);
            return reading;
        },
        [this, refresh](Reading reading) {
            if (refresh == m_refreshes)
                present(std::move(reading));
        });
}

void CertificateView::present(Reading reading)
{
    const Reading before = std::exchange(m_shown, std::move(reading));
    m_save->setEnabled(m_shown.stored.has_value());
    m_showFolder->setEnabled(m_shown.shippedFolder.has_value());
    if (!m_shownPlan)
        return m_pages->setCurrentWidget(m_noPlan);
    if (!m_shown.stored) {
        m_noCertificate->setText(
            tr("%1 has no certificate yet").arg(toQString(m_session.currentPlan()->plan.name)),
            tr("Certifying builds the harness, runs it under the sanitizers, and records what it "
               "cannot find."));
        return m_pages->setCurrentWidget(m_noCertificate);
    }

    const Certificate& certificate = m_shown.stored->certificate;
    const bool stale = m_shown.whyStale.has_value();
    m_header->setText(toQString(certificate.plan), originOf(certificate));
    if (stale)
        m_stale->say(staleLook(),
                     tr("This certificate is stale. %1").arg(translated(*m_shown.whyStale)));
    m_stale->setVisible(stale);
    if (!before.stored || before.stored->certificate != certificate ||
        before.whyStale.has_value() != stale)
        m_sheet->setCertificate(*m_shownPlan, certificate, stale);
    m_pages->setCurrentIndex(m_pages->count() - 1);
    if (const auto gate = std::exchange(m_wantedGate, std::nullopt))
        m_sheet->showGate(*gate);
}

void CertificateView::certifyCurrent()
{
    m_session.certify({*m_shownPlan});
}

void CertificateView::saveAsJson()
{
    const Certificate certificate = m_shown.stored->certificate;
    askWhereToSave(this, tr("Save Certificate"), toQString(certificate.plan + ".certificate.json"),
                   [this, certificate](const Path& file) {
                       m_session.background().inOrder(
                           this, [=] { writeFile(file, certificateToJson(certificate)); }, [] {});
                   });
}

} // namespace assay::ui
