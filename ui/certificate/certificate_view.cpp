#include "ui/certificate/certificate_view.h"

#include "engine/certify/remedy.h"
#include "engine/jvm/jvm_backends.h"
#include "ui/certificate/certificate_sheet.h"
#include "ui/certificate/export_actions.h"
#include "ui/certificate/record_dialogs.h"
#include "ui/certificate/source_window.h"
#include "ui/certificate/summary_cards.h"
#include "ui/platforms/platform_runs.h"
#include "ui/session/job_specs.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/menu_button.h"
#include "ui/widgets/page_header.h"
#include "ui/window/actions.h"

#include <QDateTime>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMenu>
#include <QStackedWidget>

namespace assay::ui {
namespace {

constexpr int fileSection = 10;

QString issuedText(const std::string& at, const std::string& version, bool isSigned)
{
    const auto issued = QDateTime::fromString(toQString(at), Qt::ISODate);
    return (isSigned ? CertificateView::tr("issued %1 by Assay %2, with a signature")
                     : CertificateView::tr("issued %1 by Assay %2, unsigned"))
        .arg(QLocale().toString(issued.toLocalTime(), QLocale::ShortFormat), toQString(version));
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
      m_notice(new Banner),
      m_sheet(new CertificateSheet),
      m_exports(new ExportActions(session, actions, this))
{
    addActions(actions);
    setCentralWidget(makePages(actions));
    present({});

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
                showSuite(false);
            });
    connect(m_exports, &ExportActions::exported, this, [this](const QString& account, bool warns) {
        m_notice->say(warns ? lookOf(Severity::Warn) : lookOf(Outcome::Pass), account);
    });
}

void CertificateView::addActions(Actions& actions)
{
    const auto addToFile = [&](const char* id, const QString& text, const char* icon, auto run) {
        return actions.add({id, text, Menu::File, fileSection, {}, icon}, this, run);
    };
    addToFile("certificate.verify", tr("&Verify a Certificate…"), "certificate",
              [this] { askToVerify(m_session, shownFile(), this); });
    addToFile("certificate.compare", tr("Compare Certificates…"), "diff",
              [this] { askToCompare(m_session, shownFile(), this); });
    addToFile("certificate.sign", tr("Sign a Certificate…"), "edit",
              [this] { askToSign(m_session, shownFile(), this, [this] { refresh(); }); });
    m_showFolder =
        addToFile("certificate.folder", tr("Show the Shipped &Folder"), "folder", [this] {
            const Path folder = m_shown.suite ? shownFile().parent_path() : *m_shown.shippedFolder;
            QDesktopServices::openUrl(QUrl::fromLocalFile(pathText(folder)));
        });

    const auto addProfile = [&](const char* id, const QString& text, std::vector<Detector> more) {
        m_certifying << actions.add({id, text, Menu::PaletteOnly, 0, {}, "run"}, this,
                                    [this, more] { certifyWith({.profiles = more}); });
    };
    addProfile("certificate.again", tr("Certify Again"), {});
    addProfile("certificate.memory", tr("Certify with MemorySanitizer Too"), {Detector::Memory});
    addProfile("certificate.valgrind", tr("Certify with Valgrind Too"), {Detector::Valgrind});
    addProfile("certificate.everything", tr("Certify with Every Detector"), nativeDetectors());
}

QWidget* CertificateView::makePages(Actions& actions)
{
    m_noPlan->addButton(tr("Go to Plans"), [&actions] { actions.find("view.plans")->trigger(); });
    m_noCertificate->addButton(tr("Certify this plan"),
                               [this] { m_session.certify({*m_shownPlan}); });
    m_suiteOffer = m_noCertificate->addButton(tr("Read the suite's"), [this] { showSuite(true); });
    m_again = makePrimary(m_stale->addButton(tr("Certify again"), [this] { certifyWith({}); }));
    m_notice->addButton(tr("Close"), [this] { m_notice->hide(); });

    m_suiteSwitch = makeButton(tr("Suite"), [this] { showSuite(!m_wantsSuite); });
    m_suiteSwitch->setCheckable(true);
    m_suiteSwitch->setToolTip(tr("The one certificate over all the harnesses that were shipped"));
    m_header->addButton(m_suiteSwitch);
    m_header->addButton(makeButton(
        tr("Open plan"), [this] { Q_EMIT m_session.navigation().planRequested(*m_shownPlan); }));
    m_header->addButton(makeButtonFor(actions.find("campaigns.new"), tr("Campaign…")));
    m_header->addButton(makeMenuButton(
        tr("Certify"), m_certifying + QList<QAction*>{nullptr, actions.find("platforms.certify"),
                                                      actions.find("platforms.differential"),
                                                      actions.find("platforms.phone")}));
    m_header->addButton(makeMenuButton(tr("Check"), {actions.find("certificate.verify"),
                                                     actions.find("certificate.compare"),
                                                     actions.find("certificate.sign")}));
    m_header->addButton(makeMenuButton(tr("Export"), m_exports->all() + QList{m_showFolder}));
    m_header->setProperty("ruled", true);
    m_pages->addWidget(m_noPlan);
    m_pages->addWidget(m_waiting);
    m_pages->addWidget(m_noCertificate);
    m_pages->addWidget(widgetOf(makeColumn({m_stale, m_header, m_notice, m_sheet}, 0, 0)));
    return m_pages;
}

void CertificateView::showEvent(QShowEvent*)
{
    refresh();
}

void CertificateView::showSuite(bool wanted)
{
    m_wantsSuite = wanted;
    refresh();
}

void CertificateView::refresh()
{
    const int refresh = ++m_refreshes;
    const std::optional<CurrentPlan>& current = m_session.currentPlan();
    const auto plan = current ? std::optional(current->id) : std::nullopt;
    if (std::exchange(m_shownPlan, plan) != plan) {
        // One plan's certificate must never stand for another's, however briefly.
        m_wantsSuite = false;
        present({});
        if (plan)
            m_pages->setCurrentWidget(m_waiting);
    }
    if (!current || !isVisible())
        return;
    m_session.background().run(
        this,
        [project = m_session.project(), current = *current, withSuite = m_wantsSuite,
         backends = m_session.backends()] {
            return readCertificates(*project, current, withSuite, backends);
        },
        [this, refresh](CertificateReading reading) {
            if (refresh == m_refreshes)
                present(std::move(reading));
        });
}

void CertificateView::present(CertificateReading reading)
{
    const Path fileBefore = shownFile();
    const CertificateReading before = std::exchange(m_shown, std::move(reading));
    if (shownFile() != fileBefore)
        m_notice->hide();
    m_wantsSuite = m_shown.suite.has_value();
    m_suiteSwitch->setChecked(m_wantsSuite);
    for (QPushButton* button : {m_suiteSwitch, m_suiteOffer})
        button->setVisible(m_shown.suiteFile.has_value());
    m_showFolder->setEnabled(m_shown.suite || m_shown.shippedFolder);
    const bool isProgram = m_shown.stored && isOfProgram(m_shown.stored->certificate);
    const bool isJava = m_session.target() && isJvm(m_session.target()->target);
    for (QAction* action : m_certifying) { // all but the first add a detector to a native build
        const bool addsDetector = action != m_certifying.front();
        action->setEnabled(m_shown.stored && !m_shown.suite && !(isProgram && addsDetector));
        action->setVisible(!(isJava && addsDetector));
    }
    m_again->setVisible(!m_shown.suite);
    m_exports->setCertificate({}, {});

    if (!m_shownPlan)
        return m_pages->setCurrentWidget(m_noPlan);
    if (!m_shown.suite && !m_shown.stored) {
        m_noCertificate->setText(
            tr("%1 has no certificate yet").arg(toQString(m_session.currentPlan()->plan.name)),
            m_session.currentPlan()->plan.target.program
                ? tr("Certifying runs its controls, fuzzes it, and records what cannot be seen "
                     "without source.")
                : tr("Certifying builds the harness, runs it under its detectors, and records "
                     "what it cannot find."));
        return m_pages->setCurrentWidget(m_noCertificate);
    }
    m_pages->setCurrentIndex(m_pages->count() - 1);
    if (m_shown.suite)
        presentSuite(before);
    else
        presentHarness(before);
}

void CertificateView::presentHarness(const CertificateReading& before)
{
    const Certificate& certificate = m_shown.stored->certificate;
    const bool stale = m_shown.whyStale.has_value();
    const auto authored = certificate.recipe ? certificate.recipe->authoredHarness : std::nullopt;
    QString subject =
        authored ? tr("A harness for %1 as its author wrote it, %2") : tr("A harness for %1, %2");
    if (isOfProgram(certificate))
        subject = tr("The program %1 as it is, %2");
    m_header->setText(
        authored ? pathText(Path(authored->path).filename()) : toQString(certificate.plan),
        subject.arg(toQString(certificate.target),
                    issuedText(certificate.issuedAt, certificate.assayVersion, m_shown.isSigned)));
    m_exports->setCertificate(shownFile(), certificate.plan);
    sayIfStale(m_shown.whyStale);
    if (before.suite || !before.stored || before.stored->certificate != certificate ||
        before.whyStale.has_value() != stale)
        m_sheet->setCertificate(certificate, stale, m_session.projectFolder(), harnessLinks());
    if (const auto gate = std::exchange(m_wantedGate, std::nullopt))
        m_sheet->showGate(*gate);
}

void CertificateView::presentSuite(const CertificateReading& before)
{
    const SuiteReading& suite = *m_shown.suite;
    const SuiteCertificate& certificate = suite.certificate;
    m_header->setText(
        tr("The suite for %1").arg(toQString(certificate.target)),
        tr("What the last batch shipped, %1")
            .arg(issuedText(certificate.issuedAt, certificate.assayVersion, suite.isSigned)));
    m_exports->setCertificate(shownFile(), certificate.target);
    sayIfStale(suite.whyStale);
    if (!before.suite || before.suite->certificate != certificate ||
        before.suite->whyStale != suite.whyStale)
        m_sheet->setSuite(certificate, suite.whyStale.has_value(), suiteLinks());
}

void CertificateView::sayIfStale(const std::optional<Message>& why)
{
    if (why)
        m_stale->say(staleLook(), tr("This certificate is stale. %1").arg(translated(*why)));
    m_stale->setVisible(why.has_value());
}

CertificateLinks CertificateView::harnessLinks()
{
    Navigation* navigation = &m_session.navigation();
    const PlanId plan = *m_shownPlan;
    return {[=](const Place& place) { Q_EMIT navigation->planRequested(plan, place); },
            [=](const Path& input) { Q_EMIT navigation->inputRequested(plan, input); },
            [this](const SourceLocation& at) { showSource(at, m_shown.stored->certificate); },
            [this](const Remedy& remedy) { certifyWith(remedy); }};
}

CertificateLinks CertificateView::suiteLinks()
{
    const auto showHarness = [this](const std::string& name) {
        const auto plan = m_shown.suite->plans.find(name);
        if (plan == m_shown.suite->plans.end())
            return m_notice->say(lookOf(Severity::Warn),
                                 tr("%1 is no longer in the project.").arg(toQString(name)));
        const PlanId id = plan->second;
        Q_EMIT m_session.navigation().planRequested(id);
        Q_EMIT m_session.navigation().certificateRequested();
    };
    return {.showSource =
                [this](const SourceLocation& at) {
                    showSource(at, m_shown.suite->certificate.harnesses.at(0).certificate);
                },
            .showHarness = showHarness};
}

void CertificateView::showSource(const SourceLocation& location, const Certificate& certificate)
{
    if (!m_source)
        m_source = new SourceWindow(m_session, this);
    m_source->reveal(location, certificate.build.value_or(BuildRecord()).inputs,
                     m_session.currentPlan()->plan.target);
}

Path CertificateView::shownFile() const
{
    if (m_shown.suite)
        return m_shown.suite->file;
    return m_shown.stored ? m_shown.stored->file : Path();
}

void CertificateView::certifyWith(const Remedy& remedy)
{
    const Certificate& certificate = m_shown.stored->certificate;
    const CurrentPlan current = *m_session.currentPlan();
    CertifyRequest request =
        withRemedy({current.plan, {}, current.id, m_session.runOptions()}, certificate, remedy);
    request.fresh = true;
    request.platforms = furtherPlatformsOf(certificate);
    if (const auto& recipe = certificate.recipe) {
        request.validInputs = recipe->validInputFolders;
        request.campaignSeconds = std::max(request.campaignSeconds, recipe->campaignSeconds);
    }
    if (request.plan.knobs != current.plan.knobs)
        Q_EMIT editRequested(current.id, translated(remedy.advice),
                             {edit::SetKnobs{request.plan.knobs}});
    Q_EMIT m_session.saveRequested();
    m_session.background().inOrder(
        this, [project = m_session.project(), id = current.id] { return project->plan(id); },
        [this, request](const std::optional<StoredPlan>& stored) mutable {
            if (!stored)
                return;
            request.planFile = stored->file;
            m_session.jobs().start(certifyJob({request}, m_session.backends()));
        });
}

} // namespace assay::ui
