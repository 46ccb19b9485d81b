#include "ui/target/target_view.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "ui/programs/program_page.h"
#include "ui/programs/program_words.h"
#include "ui/session/session.h"
#include "ui/target/advice_page.h"
#include "ui/target/function_browser.h"
#include "ui/target/left_out_banner.h"
#include "ui/target/machine_page.h"
#include "ui/target/sources_page.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/page_header.h"
#include "ui/window/actions.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace assay::ui {

TargetView::TargetView(Session& session, Actions& actions)
    : View("target", tr("Target")),
      m_session(session),
      m_header(new PageHeader),
      m_tabs(new QTabWidget),
      m_functionPages(new QStackedWidget),
      m_functions(new FunctionBrowser),
      m_absence(new EmptyState("target", {}, {})),
      m_sources(new Sheet(tr("Sources and flags")))
{
    addActions(actions);
    QWidget* page = widgetOf(makeColumn({m_header, new LeftOutBanner(session), makeTabs()}, 0, 0));
    page->setProperty("surface", true);
    setCentralWidget(page);

    connect(&session, &Session::apiChanged, this, [this] {
        const StoredTarget* stored = m_session.target();
        m_functions->setApi(m_session.api(), stored ? stored->target : Target());
        refresh();
    });
    connect(&session, &Session::targetsChanged, this, &TargetView::refresh);
    connect(&session.jobs(), &Jobs::started, this, &TargetView::explainAbsence);
    connect(&session.jobs(), &Jobs::ended, this, &TargetView::explainAbsence);
    connect(&session.navigation(), &Navigation::functionRequested, this,
            [this](const QString& key) {
                Q_EMIT raiseRequested();
                m_tabs->setCurrentWidget(m_functionPages);
                m_functions->reveal(key.toStdString());
            });
    refresh();
}

void TargetView::addActions(Actions& actions)
{
    m_edit = actions.add({"target.edit", tr("&Edit Target…"), Menu::File, 10, {}, "edit"}, this,
                         [this] { Q_EMIT m_session.navigation().editTargetRequested(); });
    m_propose = actions.add({"target.propose", tr("&Propose Plans"), Menu::Run, -1, {}, "refresh"},
                            this, [this] { m_session.propose(m_session.target()->request); });
    m_propose->setToolTip(tr("Read the library again, and propose plans"));
    m_header->addButton(makeButtonFor(actions.find("model.ask"), tr("Ask a model…")));
    m_header->addButton(makeButtonFor(m_propose, tr("Propose again")));
    m_header->addButton(makeButtonFor(m_edit, tr("Edit target…")));
}

QWidget* TargetView::makeTabs()
{
    m_absence->addButton(tr("Set up the target…"), [this] { m_edit->trigger(); });
    m_functionPages->addWidget(m_absence);
    m_functionPages->addWidget(m_functions);
    m_tabs->setAccessibleName(tr("Target pages"));
    m_tabs->tabBar()->setAccessibleName(m_tabs->accessibleName());
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(m_functionPages, tr("Functions"));
    m_tabs->addTab(new AdvicePage(m_session), tr("Advice"));
    m_tabs->addTab(m_sources, tr("Sources and flags"));
    m_tabs->addTab(new MachinePage(m_session), tr("This machine"));
    return m_tabs;
}

void TargetView::refresh()
{
    const StoredTarget* stored = m_session.target();
    const bool hasFunctions = m_session.api() && !m_session.api()->functions.empty();
    m_edit->setEnabled(m_session.project() != nullptr);
    const bool isProgram = stored && stored->target.program;
    m_propose->setEnabled(stored && !isProgram);
    m_header->setText(stored ? toQString(stored->target.name) : tr("No target yet"), summary());
    m_functionPages->setCurrentIndex(hasFunctions ? 1 : 0);
    if (!stored && m_tabs->currentWidget() == m_sources)
        m_tabs->setCurrentIndex(0); // and not the next, which starts a job when it is shown
    m_tabs->setTabEnabled(m_tabs->indexOf(m_sources), stored != nullptr);
    if (stored && std::exchange(m_described, stored->target) != stored->target)
        m_sources->setContent((isProgram ? makeProgramPage : makeSourcesPage)(stored->target));
    showTabsFor(isProgram);
    nameTabs();
    explainAbsence();
}

// A program has no functions to list or to advise on.
void TargetView::showTabsFor(bool program)
{
    const int own = m_tabs->indexOf(m_sources);
    if (m_tabs->isTabVisible(0) != program)
        return;
    for (int tab = 0; tab < own; ++tab)
        m_tabs->setTabVisible(tab, !program);
    m_tabs->setCurrentIndex(program ? own : 0);
}

void TargetView::nameTabs()
{
    const QString ofLibrary = isJava() ? tr("Class path") : tr("Sources and flags");
    m_tabs->setTabText(0, isJava() ? tr("Methods") : tr("Functions"));
    m_tabs->setTabText(m_tabs->indexOf(m_sources),
                       m_tabs->isTabVisible(0) ? ofLibrary : tr("Program"));
}

bool TargetView::isJava() const
{
    return m_session.target() && isJvm(m_session.target()->target);
}

void TargetView::explainAbsence()
{
    const std::vector<JobStatus>& jobs = m_session.jobs().statuses();
    const bool busy = m_session.jobs().activeCount() > 0;
    m_absence->findChild<QPushButton*>()->setHidden(busy);
    if (busy)
        m_absence->setText(tr("Reading the library"), tr("Its functions will appear here."));
    else if (m_session.api() && isJava())
        m_absence->setText(tr("The classes have no public method"),
                           tr("Name the library's own jar, and check any classes that you chose."));
    else if (m_session.api())
        m_absence->setText(tr("The headers declare no function"),
                           tr("Name the library's public headers, and any defines they need."));
    else if (!jobs.empty() && jobs.back().error)
        m_absence->setText(tr("The library could not be read"),
                           tr("The Jobs panel has the reason."));
    else if (m_session.target())
        m_absence->setText(tr("The library has not been read"),
                           tr("Check the target's files and flags, and Assay will read them."));
    else
        m_absence->setText(
            tr("This project has no target"),
            tr("Name a library's header and sources or its jar, or drop them here."));
}

QString TargetView::summary() const
{
    if (const StoredTarget* stored = m_session.target(); stored && stored->target.program)
        return tr("%1. Run checks its controls, fuzzes it and certifies it.")
            .arg(kindText(stored->target.program->kind));
    const auto api = m_session.api();
    if (!api)
        return shortPath(m_session.projectFolder());
    int callable = 0;
    int all = 0;
    for (const ApiFunction& declared : api->functions) {
        if (isJava() && !isUnderTest(declared.function, m_session.target()->target))
            continue;
        ++all;
        callable += declared.uncallable ? 0 : 1;
    }
    if (callable == 0)
        return tr("No function can be called. Each has its reason below.");
    return (isJava() ? tr("%1 of %2 methods can be called. Run builds, fuzzes and certifies their "
                          "plans.")
                     : tr("%1 of %2 functions can be called. Run builds, fuzzes and certifies "
                          "their plans."))
        .arg(callable)
        .arg(all);
}

} // namespace assay::ui
