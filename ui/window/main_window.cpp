#include "ui/window/main_window.h"

#include "model/version.h"
#include "ui/jobs/stop_question.h"
#include "ui/minimise/minimise_window.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/welcome/welcome_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/bottom_panel.h"
#include "ui/window/command_palette.h"
#include "ui/window/menus.h"
#include "ui/window/run_bar.h"
#include "ui/window/standard_actions.h"
#include "ui/window/theme_actions.h"
#include "ui/window/view_stack.h"
#include "ui/window/views.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDropEvent>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>

namespace assay::ui {
namespace {

constexpr QSize firstSize{1280, 800};
constexpr int firstPanelHeight = 124;

} // namespace

void prepareApplication(std::optional<ThemeChoice> theme)
{
    QApplication::setOrganizationName("assay");
    QApplication::setApplicationName("workbench");
    QApplication::setApplicationDisplayName("Assay");
    QApplication::setApplicationVersion(toQString(assayVersion()));
    QApplication::setWindowIcon(themedIcon("assay"));
    applyTheme(theme.value_or(rememberedTheme()));
}

MainWindow::MainWindow(Backends backends, UnpackExample unpackExample)
    : m_session(std::move(backends)),
      m_opener(m_session, std::move(unpackExample), this),
      m_palette(new CommandPalette(m_session, m_actions, this)),
      m_error(new Banner),
      m_pages(new QStackedWidget),
      m_splitter(new QSplitter(Qt::Vertical)),
      m_views(new ViewStack(m_session, m_actions)),
      m_panel(new BottomPanel(m_session, m_actions)),
      m_toolBar(new RunBar(m_session, m_actions))
{
    setAcceptDrops(true);
    addActions();
    arrangePages();
    fillMenuBar(*menuBar(), m_actions);
    restoreLayout();
    showProject();
    connect(&m_session, &Session::projectChanged, this, &MainWindow::showProject);
    connect(&m_session.background(), &Background::failed, this, &MainWindow::showError);
    connect(m_panel, &BottomPanel::roomWanted, this,
            [this] { setPanelHeight(std::max(m_panel->height(), height() / 3)); });
}

MainWindow::~MainWindow()
{
    // The pages use the session and the actions, which as members would go before any child.
    Q_EMIT m_session.saveRequested();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::addActions()
{
    addStandardActions(m_actions, m_session, m_opener, this);
    addThemeActions(m_actions, this);
    addMinimiseAction(m_actions, m_session, this);
    m_actions.add({"view.reset", tr("&Reset Layout"), Menu::View, ViewSection::Layout}, this,
                  [this] { resetLayout(); });
}

void MainWindow::arrangePages()
{
    for (View* view : makeViews(m_session, m_actions)) {
        m_views->add(view);
        m_panel->addPanelsOf(view);
    }
    m_splitter->addWidget(m_views->pages());
    m_splitter->addWidget(m_panel);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setChildrenCollapsible(false);
    auto* welcome = new WelcomePage(m_opener);
    connect(welcome, &WelcomePage::auditRequested, this,
            [this] { m_actions.find("audit.folder")->trigger(); });
    connect(welcome, &WelcomePage::patchRequested, m_actions.find("patch.check"),
            &QAction::trigger);
    m_pages->addWidget(welcome);
    m_pages->addWidget(widgetOf(makeRow({m_views, m_splitter}, 0, 0)));

    m_error->addButton(tr("Dismiss"), [this] { m_error->hide(); });
    QVBoxLayout* column = makeColumn({m_toolBar, m_error, m_pages}, 0, 0);
    column->setStretchFactor(m_pages, 1);
    setCentralWidget(widgetOf(column));
}

void MainWindow::showProject()
{
    const bool open = m_session.project() != nullptr;
    m_pages->setCurrentIndex(open ? 1 : 0);
    m_toolBar->setVisible(open);
    m_error->hide();
    setWindowTitle(shortPath(m_session.projectFolder()));
}

void MainWindow::showError(const Error& error)
{
    m_error->say(lookOf(Severity::Block), translated(error.message()));
}

void MainWindow::restoreLayout()
{
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(firstSize.boundedTo(screen()->availableSize()));
    if (!m_splitter->restoreState(settings.value("window/splitter").toByteArray()))
        m_splitter->setSizes({height() - firstPanelHeight, firstPanelHeight});
    m_panel->setOpen(settings.value("window/panel", true).toBool());
    m_views->restoreDocks(settings);
}

void MainWindow::saveLayout() const
{
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/splitter", m_splitter->saveState());
    settings.setValue("window/panel", !m_panel->isHidden());
    m_views->saveDocks(settings);
}

void MainWindow::resetLayout()
{
    m_views->resetDocks();
    m_panel->setOpen(true);
    setPanelHeight(firstPanelHeight);
}

void MainWindow::setPanelHeight(int height)
{
    m_splitter->setSizes({m_splitter->height() - height, height});
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    Q_EMIT m_session.saveRequested();
    saveLayout();
    // Queued, so that the question has gone and this is the last window when it closes.
    const auto closeSoon = [this] { QTimer::singleShot(0, this, &QWidget::close); };
    event->setAccepted(!askToStopJobs(m_session.jobs(), this, closeSoon));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localPathsIn(*event->mimeData()).empty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_opener.open(localPathsIn(*event->mimeData()));
    event->acceptProposedAction();
}

} // namespace assay::ui
