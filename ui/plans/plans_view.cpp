#include "ui/plans/plans_view.h"

#include "ui/plans/commands/drawing_commands.h"
#include "ui/plans/commands/edit_commands.h"
#include "ui/plans/commands/plan_commands.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/document/plan_evidence.h"
#include "ui/plans/document/plan_keeper.h"
#include "ui/plans/drawing/plan_drawing.h"
#include "ui/plans/inspector/inspector.h"
#include "ui/plans/plan_header.h"
#include "ui/plans/problems/gate_bar.h"
#include "ui/plans/problems/problems_panel.h"
#include "ui/plans/ranking/ranking_dock.h"
#include "ui/plans/ranking/ranking_model.h"
#include "ui/plans/ranking/ranking_panel.h"
#include "ui/plans/ranking/ranking_table.h"
#include "ui/plans/source/source_tabs.h"
#include "ui/plans/trial/trial_panel.h"
#include "ui/programs/program_page.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/sheet.h"

#include <QDockWidget>
#include <QStackedWidget>

namespace assay::ui {
namespace {

constexpr int paneSection = 20; // of the Plan menu
constexpr int tableSection = 9; // of the View menu

} // namespace

PlansView::PlansView(Session& session, Actions& actions)
    : View("plans", tr("Plans")),
      m_session(session),
      m_actions(actions),
      m_document(new PlanDocument({}, session.backends(), this)),
      m_keeper(new PlanKeeper(session, *m_document, m_document)),
      m_evidence(new PlanEvidence(session, *m_document, m_document)),
      m_ranking(new RankingPanel(session)),
      m_drawing(new PlanDrawing),
      m_program(new Sheet(tr("Program"))),
      m_inspector(new Inspector(*m_document)),
      m_source(new SourceTabs(session, *m_document)),
      m_problems(new ProblemsPanel(*m_document, *m_evidence)),
      m_trial(new TrialPanel(session, *m_document)),
      m_unsaved(new Banner),
      m_notice(new Banner),
      m_pages(new QStackedWidget),
      m_rankingDock(new RankingDock(m_ranking, *this))
{
    m_document->setNameCheck([this](PlanId asking, const std::string& name) {
        return std::ranges::any_of(m_ranking->model().ranking().rows, [&](const Standing& other) {
            return other.id != asking && other.name == name;
        });
    });
    m_drawing->setDocument(m_document);
    addCommands();
    addPaneActions();

    m_pages->addWidget(makeEmptyPage());
    m_pages->addWidget(makeEditorPage());
    setCentralWidget(m_pages);
    arrangeDocks();
    connectPanes();
    connectNotices();
    connectNavigation();
    showOpenPlan();
}

// A pane acts when it loses the focus, which must happen while it and the document are still whole.
PlansView::~PlansView()
{
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
}

QList<QWidget*> PlansView::panels()
{
    return {m_problems, m_trial};
}

void PlansView::applyEdits(PlanId id, const QString& label, const std::vector<Edit>& edits)
{
    m_keeper->open(id, [=, this] { m_document->change(label, edits); });
}

void PlansView::addCommands()
{
    auto* plans =
        new PlanCommands(m_session, *m_document, *m_keeper, m_ranking->table(), m_actions);
    connect(plans, &PlanCommands::used, this, [this] { reveal(m_drawing); });
    connect(plans, &PlanCommands::wrote, this,
            [this](const QString& what) { m_notice->say(lookOf(Outcome::Pass), what); });
    m_edits = new EditCommands(*m_document, m_actions, *m_drawing);
    connect(m_edits, &EditCommands::used, this, [this] { reveal(m_drawing); });
    for (const char* id : {"edit.undo", "edit.redo"}) // no plan changes out of sight
        connect(m_actions.find(id), &QAction::triggered, this, &View::raiseRequested);
    m_drawing->setMenuActions(m_edits->onSelection());

    for (QAction* action : addDrawingCommands(m_actions, *m_drawing)) {
        connect(action, &QAction::triggered, this, [this] { reveal(m_drawing); });
        m_needingPlan << action;
    }

    m_actions.adopt({"plan.table", tr("&Full Table"), Menu::View, tableSection,
                     QKeySequence("Ctrl+Shift+T"), "table"},
                    m_rankingDock->fullAction());
    connect(m_rankingDock->fullAction(), &QAction::triggered, this, &View::raiseRequested);
    for (const char* id : {"plan.new", "plan.compare", "plan.table"})
        m_ranking->addTool(m_actions.find(id));
}

QAction* PlansView::addOnPlan(const ActionSpec& spec, std::function<void()> run)
{
    return m_needingPlan.emplace_back(m_actions.add(spec, this, std::move(run)));
}

void PlansView::addPaneActions()
{
    m_ranking->table().addAction(
        addOnPlan({"plan.rename", tr("Re&name Plan"), Menu::Plan, 0, {}, "edit"}, [this] {
            m_document->select({});
            rename();
        }));
    addOnPlan({"plan.renamePart", tr("Rename"), Menu::PaletteOnly, 0, Qt::Key_F2}, [this] {
        if (m_ranking->table().hasFocus())
            m_document->select({});
        rename();
    });
    addOnPlan({"plan.inspect", tr("&Inspect"), Menu::Plan, paneSection, QKeySequence("Ctrl+I")},
              [this] { inspect(); });
    addOnPlan({"plan.declaration", tr("Open Declaration"), Menu::Plan, paneSection, Qt::Key_F12},
              [this] {
                  if (const Function* function = m_document->selectedFunction())
                      showDeclaration(toQString(function->key()));
              });
    addOnPlan({"plan.nextProblem", tr("Next &Problem"), Menu::Plan, paneSection, Qt::Key_F8},
              [this] {
                  reveal(m_drawing);
                  Q_EMIT panelRequested(m_problems);
                  m_problems->goToNext();
              });
    addOnPlan(
        {"plan.fix", tr("Apply &Fix"), Menu::Plan, paneSection, QKeySequence("Alt+Return"), "fix"},
        [this] {
            reveal(m_drawing);
            m_problems->applyFix();
        });
    addOnPlan({"plan.try", tr("&Try an Input…"), Menu::Run, 1, QKeySequence("Ctrl+T"), "flask"},
              [this] { m_trial->askForFile(); });
    QAction* fault =
        m_actions.add({"plan.tryFault", tr("Try the &Fault's Input"), Menu::Run, 1, {}, "bug"},
                      this, [this] { m_trial->tryFile(*m_evidence->faultInput()); });
    fault->setEnabled(false);
    connect(m_evidence, &PlanEvidence::changed, fault,
            [this, fault] { fault->setEnabled(m_evidence->faultInput().has_value()); });
}

QWidget* PlansView::makeEditorPage()
{
    auto* header = new PlanHeader(*m_document, *m_evidence);
    header->addButton(m_edits->additions().front(), m_edits->additions().mid(1));
    header->addButton(m_actions.find("plan.certify"),
                      {m_actions.find("plan.campaign"), m_actions.find("platforms.certify"),
                       m_actions.find("platforms.differential"), m_actions.find("campaigns.new"),
                       m_actions.find("campaigns.inputs"), m_actions.find("plan.try"),
                       m_actions.find("plan.tryFault"), m_actions.find("plan.export")});
    connect(header, &PlanHeader::certificateRequested, this,
            [this] { Q_EMIT m_session.navigation().certificateRequested(); });
    connect(&header->gates(), &GateBar::gatePicked, this, [this](Gate gate) {
        Q_EMIT panelRequested(m_problems);
        m_problems->goTo(gate);
    });
    QVBoxLayout* column = makeColumn({header, m_unsaved, m_notice, m_drawing, m_program}, 0, 0);
    column->setStretchFactor(m_program, 1);
    column->setStretchFactor(m_drawing, 1);
    return widgetOf(column);
}

QWidget* PlansView::makeEmptyPage()
{
    auto* page = new EmptyState("plans", tr("No plan is open"),
                                tr("Press Run to have plans proposed, gated and fuzzed, or write "
                                   "one yourself, call by call."));
    page->addButton(tr("Start an Empty Plan"), [this] { m_actions.find("plan.new")->trigger(); });
    page->addButton(tr("Ask a Model…"), [this] { m_actions.find("model.ask")->trigger(); });
    return page;
}

void PlansView::arrangeDocks()
{
    const auto addBeside = [this](const char* id, const QString& title, QWidget* pane) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(id);
        dock->setWidget(pane);
        addDockWidget(Qt::RightDockWidgetArea, dock);
        return dock;
    };
    addDockWidget(Qt::LeftDockWidgetArea, m_rankingDock);
    QDockWidget* inspector = addBeside("inspector", tr("Inspector"), m_inspector);
    QDockWidget* source = addBeside("source", tr("Source"), m_source);
    resizeDocks({m_rankingDock, inspector}, {1, 1}, Qt::Horizontal); // the drawing gets the rest
    resizeDocks({inspector, source}, {400, 220}, Qt::Vertical);
}

void PlansView::connectPanes()
{
    RankingTable* table = &m_ranking->table();
    connect(table, &RankingTable::planPicked, this, [this](PlanId id) {
        m_suggested.reset();
        m_keeper->open(id);
    });
    connect(table, &RankingTable::activated, this, [this](const QModelIndex& cell) {
        if (isEvidence(static_cast<Column>(cell.column())) && m_evidence->certificate()) {
            Q_EMIT m_session.navigation().certificateRequested();
            return;
        }
        reveal(m_drawing);
        m_drawing->setFocus();
    });
    connect(m_ranking, &RankingPanel::loaded, this, &PlansView::suggestBestPlan);
    connect(m_document, &PlanDocument::opened, this, &PlansView::showOpenPlan);
    connect(m_document, &PlanDocument::planChanged, this, &PlansView::showProgram);
    connect(m_drawing, &PlanDrawing::addCallRequested, m_edits, &EditCommands::offerCalls);
    connect(m_drawing, &PlanDrawing::declarationRequested, this, &PlansView::showDeclaration);
    connect(m_drawing, &PlanDrawing::inspectRequested, this, &PlansView::inspect);
    connect(m_drawing, &PlanDrawing::inputDropped, this,
            [this](const QString& file) { m_trial->tryFile(toPath(file)); });
    connect(m_problems, &ProblemsPanel::blocked, this, [this] {
        // Neither over an input that is being studied, nor in a panel that the user has closed.
        if (isVisible() && !m_trial->isVisible() && m_problems->parentWidget()->isVisible())
            Q_EMIT panelRequested(m_problems);
    });
    connect(m_trial, &TrialPanel::hasNews, this, [this] { Q_EMIT panelRequested(m_trial); });
}

void PlansView::connectNotices()
{
    m_unsaved->setObjectName("unsaved");
    m_unsaved->addButton(tr("Try Again"), [this] { m_keeper->saveAll(); });
    connect(m_keeper, &PlanKeeper::allSaved, m_unsaved, &Banner::hide);
    connect(&m_session, &Session::projectChanged, m_unsaved, &Banner::hide);
    connect(m_keeper, &PlanKeeper::saveFailed, this,
            [this](const QString& why) { m_unsaved->say(lookOf(Severity::Block), why); });

    m_notice->addButton(tr("Close"), [this] { m_notice->hide(); });
    connect(m_document, &PlanDocument::planChanged, m_notice, &Banner::hide);
    const auto warn = [this](const QString& why) { m_notice->say(lookOf(Severity::Warn), why); };
    connect(m_document, &PlanDocument::editRefused, this, warn);
    connect(m_drawing, &PlanDrawing::exportFailed, this, warn);
    connect(m_drawing, &PlanDrawing::exported, this, [this](const QString& file) {
        m_notice->say(lookOf(Outcome::Pass),
                      tr("The drawing is saved as %1.").arg(shortPath(toPath(file))));
    });
}

void PlansView::connectNavigation()
{
    const Navigation* navigation = &m_session.navigation();
    connect(navigation, &Navigation::planRequested, this, [this](PlanId id, const Place& place) {
        reveal(m_drawing);
        m_suggested.reset();
        m_keeper->open(id, [this, place] { m_document->select({place}); });
    });
    connect(navigation, &Navigation::inputRequested, this, [this](PlanId id, const Path& input) {
        reveal(m_drawing);
        m_keeper->open(id, [this, input] { m_trial->tryFile(input); });
    });
}

void PlansView::showOpenPlan()
{
    const bool open = m_document->id().has_value();
    m_pages->setCurrentIndex(open ? 1 : 0);
    m_ranking->table().follow(m_document->id());
    for (QAction* action : m_needingPlan)
        action->setEnabled(open);
    showProgram();
}

void PlansView::showProgram()
{
    const Target& target = m_document->plan().target;
    m_drawing->setHidden(target.program.has_value());
    m_program->setVisible(target.program.has_value());
    if (target.program)
        m_program->setContent(makeProgramPlanPage(target));
}

// Until the user takes up a plan, the one that is open is the best so far.
void PlansView::suggestBestPlan()
{
    const std::vector<Standing>& rows = m_ranking->model().ranking().rows;
    if (rows.empty() || m_keeper->isOpening())
        return;
    if (!m_document->id() || (rows.front().edges && isOnlySuggested())) {
        m_suggested = rows.front().id;
        m_keeper->open(*m_suggested);
    }
}

bool PlansView::isOnlySuggested() const
{
    const bool typing =
        m_inspector->isAncestorOf(focusWidget()) || m_source->isAncestorOf(focusWidget());
    const bool chosen =
        !m_document->selection().empty() || m_ranking->table().selectedPlans().size() > 1;
    return m_document->id() == m_suggested && m_document->undoStack().count() == 0 && !typing &&
           !chosen && !m_trial->isVisible();
}

void PlansView::reveal(QWidget* pane)
{
    m_rankingDock->setFull(false);
    Q_EMIT raiseRequested();
    if (auto* dock = qobject_cast<QDockWidget*>(pane->parentWidget())) {
        dock->show();
        dock->raise();
    }
}

void PlansView::inspect()
{
    reveal(m_inspector);
    m_inspector->focusSelection();
}

void PlansView::rename()
{
    reveal(m_inspector);
    m_inspector->focusName();
}

void PlansView::showDeclaration(const QString& function)
{
    reveal(m_source);
    m_source->showDeclaration(function.toStdString());
}

} // namespace assay::ui
