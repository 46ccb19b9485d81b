#include "ui/coverage/coverage_view.h"

#include "engine/jvm/jvm_backends.h"
#include "ui/coverage/listing_pane.h"
#include "ui/coverage/share_bar.h"
#include "ui/coverage/source_pane.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/page_header.h"
#include "ui/widgets/rule.h"
#include "ui/window/actions.h"

#include <QEvent>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace assay::ui {
namespace {

// In the order of the tiles.
std::vector<std::optional<Share>> sharesOf(const SavedReach& saved)
{
    if (!saved.reach)
        return {};
    if (!saved.coverage)
        return {saved.reach->share()};
    const Coverage& coverage = *saved.coverage;
    return {saved.reach->share(), coverage.exportsExecuted(*saved.reach),
            coverage.functionsExecuted(), coverage.lines(),
            coverage.sumOf(&FunctionCoverage::branches)};
}

QString summaryOf(const SavedReach& saved)
{
    QString summary = translated(saved.reach->basisInWords());
    if (saved.coverage)
        summary += ' ' + CoverageView::tr("Inputs replayed: %1.").arg(saved.coverage->inputs);
    if (saved.coverage && saved.coverage->inputsCutShort > 0)
        summary +=
            ' ' + CoverageView::tr("Crashed or hung: %1.").arg(saved.coverage->inputsCutShort);
    return summary;
}

} // namespace

CoverageView::CoverageView(Session& session, Actions& actions)
    : View("coverage", tr("Coverage")),
      m_session(session),
      m_header(new PageHeader),
      m_notice(new Banner),
      m_pages(new QStackedWidget),
      m_absence(new EmptyState("coverage", {}, {})),
      m_tabs(new QTabWidget),
      m_exports(new ListingPane(tr("Exported functions"), tr("Filter exported functions"))),
      m_functions(new ListingPane(tr("Measured functions"), tr("Filter measured functions"))),
      m_blockers(new ListingPane(tr("Blockers"), tr("Filter blockers"))),
      m_source(new SourcePane(session))
{
    addActions(actions);
    m_pages->addWidget(m_absence);
    m_pages->addWidget(widgetOf(makeColumn({makeSummary(), new Rule, makeBrowser()}, 0, 0)));
    QVBoxLayout* column = makeColumn({m_header, m_notice, m_pages}, 0, 0);
    column->setStretchFactor(m_pages, 1);
    QWidget* page = widgetOf(column);
    page->setProperty("surface", true);
    setCentralWidget(page);

    connect(&session, &Session::projectChanged, this, &CoverageView::forget);
    connect(&session, &Session::targetChanged, this, &CoverageView::forget);
    connect(&session, &Session::targetsChanged, this, &CoverageView::reload);
    connect(&session, &Session::plansChanged, this, &CoverageView::reload);
    connect(&session.jobs(), &Jobs::ended, this, &CoverageView::showState);
    forget();
}

void CoverageView::addActions(Actions& actions)
{
    m_trace = actions.add({"coverage.reach", tr("Check Reac&h"), Menu::Run, 5, {}, "search"}, this,
                          [this] { start(false); });
    m_trace->setToolTip(tr("Find which exported functions the plans reach. It runs no harness"));
    m_measure =
        actions.add({"coverage.measure", tr("&Measure Coverage"), Menu::Run, 5, {}, "coverage"},
                    this, [this] { start(true); });
    m_measure->setToolTip(tr("Replay the corpora of the suite that the last batch shipped"));
    m_header->addButton(makeButtonFor(m_trace, tr("Check reach")));
    m_header->addButton(makeButtonFor(m_measure, tr("Measure coverage")));
    m_begin = m_absence->addButton(tr("Find out"), [this] { start(m_saved->hasSuite); });
    m_toCampaigns = makePrimary(m_absence->addButton(
        tr("Go to Campaigns"), [&actions] { actions.find("view.campaigns")->trigger(); }));
}

QWidget* CoverageView::makeSummary()
{
    m_tiles = {
        new ShareTile({}, tr("Called by a plan, or by what it calls. They need not have run.")),
        new ShareTile({}, tr("Of those whose code has counters.")),
        new ShareTile({}, tr("Executed at least once by the corpora.")),
        new ShareTile(tr("Lines"), tr("Executed at least once by the corpora.")),
        new ShareTile(tr("Branches"), tr("Each way out of a condition counts as one."))};
    QHBoxLayout* row = makeRow({}, spacing::wide, spacing::section);
    for (ShareTile* tile : m_tiles)
        row->addWidget(tile, 1);
    QWidget* summary = widgetOf(row);
    summary->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return summary;
}

QWidget* CoverageView::makeBrowser()
{
    m_tabs->setAccessibleName(tr("Coverage lists"));
    m_tabs->tabBar()->setAccessibleName(m_tabs->accessibleName());
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(m_exports, {});
    m_tabs->addTab(m_functions, {});
    m_tabs->addTab(m_blockers, tr("Blockers"));
    connect(m_tabs, &QTabWidget::currentChanged, this, &CoverageView::revealChosen);
    for (ListingPane* pane : {m_exports, m_functions, m_blockers})
        connect(pane, &ListingPane::chosenChanged, this, &CoverageView::revealChosen);

    auto* splitter = new QSplitter;
    splitter->addWidget(m_tabs);
    splitter->addWidget(m_source);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({6000, 6000});
    return splitter;
}

void CoverageView::showEvent(QShowEvent* event)
{
    View::showEvent(event);
    reload();
}

// The user may be back from editing the sources, or from running the command.
void CoverageView::changeEvent(QEvent* event)
{
    View::changeEvent(event);
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        reload();
}

void CoverageView::start(bool measure)
{
    m_job = m_session.findReach(measure);
    Q_EMIT raiseRequested();
    showState();
}

bool CoverageView::isWorking() const
{
    return m_job && m_session.jobs().status(*m_job).active();
}

void CoverageView::forget()
{
    m_unreadable.reset();
    nameParts();
    adopt({});
    reload();
}

void CoverageView::reload()
{
    const StoredTarget* target = m_session.target();
    m_loadAgain = m_loading;
    if (target == nullptr || target->target.program || !isVisible() || m_loading)
        return showState();
    m_loading = true;
    const auto finish = [this, folder = m_session.projectFolder(),
                         id = target->id](SavedReach saved, const std::optional<Error>& error) {
        m_loading = false;
        if (m_session.isChosen(folder, id)) {
            m_unreadable = error;
            adopt(std::move(saved));
        }
        if (m_loadAgain)
            reload();
    };
    m_session.background().run(
        this,
        [project = m_session.project(), stored = *target] { return savedReach(*project, stored); },
        [finish](SavedReach saved) { finish(std::move(saved), {}); },
        [finish](const Error& error) { finish({.hasSuite = true}, error); });
    showState();
}

// Results that are as they were keep the user's place in the tables and the source.
void CoverageView::adopt(SavedReach saved)
{
    const bool isSame = saved.reach && saved.reach == m_saved->reach &&
                        saved.coverage == m_saved->coverage &&
                        saved.coverageStale == m_saved->coverageStale;
    m_saved = std::make_shared<SavedReach>(std::move(saved));
    if (!isSame)
        showResults();
    showState();
}

void CoverageView::nameParts()
{
    const bool isJava = m_session.target() && isJvm(m_session.target()->target);
    m_tiles[0]->setCaption(isJava ? tr("Public reachable") : tr("Exports reachable"));
    m_tiles[1]->setCaption(isJava ? tr("Public executed") : tr("Exports executed"));
    m_tiles[2]->setCaption(isJava ? tr("All methods") : tr("All functions"));
    m_tabs->setTabText(m_tabs->indexOf(m_exports), isJava ? tr("Public methods") : tr("Exports"));
    m_tabs->setTabText(m_tabs->indexOf(m_functions), isJava ? tr("All methods") : tr("Functions"));
}

void CoverageView::showResults()
{
    std::vector<std::optional<Share>> shares = sharesOf(*m_saved);
    shares.resize(m_tiles.size());
    for (std::size_t index = 0; index < shares.size(); ++index)
        m_tiles[index]->setShare(shares[index]);
    m_source->setResults(m_saved);
    m_exports->setListing(exportsListing(m_saved));
    m_functions->setListing(functionsListing(m_saved));
    m_blockers->setListing(blockersListing(m_saved));
    m_pages->setCurrentIndex(m_saved->reach ? 1 : 0);
}

void CoverageView::showState()
{
    const StoredTarget* target = m_session.target();
    const SavedReach& saved = *m_saved;
    const bool isProgram = target && target->target.program;
    m_toCampaigns->setVisible(isProgram);
    m_trace->setEnabled(target && !isProgram && !isWorking());
    m_measure->setEnabled(m_trace->isEnabled() && (saved.hasSuite || !isVisible()));
    m_begin->setVisible(m_trace->isEnabled() && !m_loading);
    m_header->setText(target ? tr("Coverage of %1").arg(toQString(target->target.name))
                             : tr("Coverage"),
                      saved.reach ? summaryOf(saved) : QString());

    if (target == nullptr)
        m_absence->setText(tr("This project has no target"), tr("Set one up in the Target view."));
    else if (isProgram)
        m_absence->setText(tr("A program's coverage is counted in blocks"),
                           tr("With no source there are no lines or exports to list. Campaigns "
                              "shows how its blocks grew, and its certificate what was measured."));
    else if (isWorking())
        m_absence->setText(tr("Working it out"), tr("The Jobs panel shows how far it has got."));
    else
        m_absence->setText(tr("What do the plans reach?"),
                           tr("Assay lists the exported functions that are out of reach, and why. "
                              "After a batch, it also measures what the suite executes."));

    const QString advice = saved.hasSuite ? tr("Press Measure coverage to replay the suite.")
                                          : tr("Run a batch first, to ship a suite to measure.");
    m_functions->explainEmptiness(tr("Not measured"), advice);
    m_blockers->explainEmptiness(saved.coverage ? tr("No branch blocks code") : tr("Not measured"),
                                 saved.coverage ? QString() : advice);

    if (m_unreadable)
        m_notice->say(lookOf(Severity::Warn), translated(m_unreadable->message()));
    else if (saved.coverageStale)
        m_notice->say(staleLook(), tr("This measurement is stale. %1 Measure again.")
                                       .arg(translated(*saved.coverageStale)));
    else if (saved.reachStale)
        m_notice->say(
            staleLook(),
            tr("This list is stale. %1 Check reach again.").arg(translated(*saved.reachStale)));
    else
        m_notice->hide();
}

void CoverageView::revealChosen()
{
    if (const auto location = static_cast<ListingPane*>(m_tabs->currentWidget())->chosen();
        location && m_saved->reach)
        m_source->reveal(*location);
}

} // namespace assay::ui
