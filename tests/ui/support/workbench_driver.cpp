#include "tests/ui/support/workbench_driver.h"

#include "app/wiring/example.h"
#include "app/wiring/wiring.h"
#include "backends/jvm/java_cache.h"
#include "engine/project/import_plan.h"
#include "model/format/plan_file.h"
#include "tests/ui/support/inspection.h"
#include "ui/theme/wording.h"
#include "ui/window/view.h"

#include <QApplication>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>

namespace assay::test {
namespace {

// No test may find the user's phones or cluster, or start a server that looks for them.
[[maybe_unused]] const bool devicesAreHidden =
    qputenv("ADB", "/nonexistent/adb") && qputenv("SLURM_CONF", "/nonexistent/slurm.conf");

void require(bool holds, const QString& otherwise)
{
    if (holds)
        return;
    qWarning().noquote() << otherwise;
    throw std::runtime_error(otherwise.toStdString());
}

} // namespace

IsolatedHome::IsolatedHome(const Path& folder)
{
    // Jazzer is not fetched again for each test.
    const std::map<QByteArray, Path> variables{{"ASSAY_JAVA_CACHE", javaCacheFolder()},
                                               {"HOME", folder},
                                               {"XDG_CONFIG_HOME", folder / ".config"},
                                               {"XDG_DATA_HOME", folder / ".local/share"}};
    for (const auto& [name, path] : variables) {
        makeFolder(path);
        m_before[name] = qgetenv(name);
        qputenv(name, path.c_str());
    }
    // QSettings reads the environment only once.
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope,
                       ui::pathText(folder / ".config"));
}

IsolatedHome::~IsolatedHome()
{
    for (const auto& [name, value] : m_before) {
        if (value.isNull())
            qunsetenv(name);
        else
            qputenv(name, value);
    }
}

WorkbenchDriver::WorkbenchDriver(const Path& home)
    : m_home(home.empty() ? m_scratch / "home é" : home), m_isolation(m_home)
{
    ui::prepareApplication(ui::ThemeChoice::Light);
    open();
    m_window->resize(1280, 800);
}

WorkbenchDriver::~WorkbenchDriver() = default;

void WorkbenchDriver::open()
{
    m_window = std::make_unique<ui::MainWindow>(wireBackends(), unpackExample);
    m_window->show();
    m_window->activateWindow();
    waitUntil([this] { return m_window->isActiveWindow(); }, "an active window");
}

void WorkbenchDriver::restart()
{
    m_window->close();
    waitUntil([this] { return !m_window->isVisible(); }, "the window to close");
    m_window.reset();
    open();
}

std::vector<PlanId> WorkbenchDriver::openProjectWith(const std::vector<Plan>& plans,
                                                     const std::optional<Api>& api)
{
    const Path folder = m_home / "project";
    const auto project = session().backends().openProject(folder, OpenMode::CreateIfMissing);
    std::vector<PlanId> ids;
    for (const Plan& plan : plans) {
        const StoredPlan stored = importPlan(*project, plan);
        if (api)
            project->saveApi(stored.target, *api);
        ids.push_back(stored.id);
    }
    session().openProject(folder, OpenMode::Existing);
    settle();
    return ids;
}

void WorkbenchDriver::openPlan(const Plan& plan)
{
    const Path file = m_home / (plan.name + ".plan.json");
    writeFile(file, planToJson(plan));
    session().openPlanFile(file);
    waitUntil(
        [&] {
            const auto& current = session().currentPlan();
            return current && current->plan.name == plan.name;
        },
        "the plan to open");
    settle();
}

void WorkbenchDriver::settle()
{
    QCoreApplication::processEvents();
    waitUntil([this] { return session().background().idle(); }, "background work");
}

void WorkbenchDriver::waitForJobs()
{
    waitUntil(
        [this] { return session().background().idle() && session().jobs().activeCount() == 0; },
        "jobs to end");
    settle();
}

void WorkbenchDriver::waitUntil(const std::function<bool()>& condition, const QString& what)
{
    // Only a job may take long; without one, a failing test should say so soon.
    constexpr int briefly = 20'000;
    const QDeadlineTimer deadline(patience);
    bool met = false;
    do {
        met = QTest::qWaitFor(condition, briefly);
    } while (!met && session().jobs().activeCount() > 0 && !deadline.hasExpired());
    require(met, "Waited in vain for " + what);
}

void WorkbenchDriver::showView(const QString& id)
{
    const auto* view = m_window->findChild<ui::View*>(id);
    require(view != nullptr, "There is no view " + id);
    click(ui::MainWindow::tr("%1 view").arg(view->windowTitle()));
}

QString WorkbenchDriver::shownView() const
{
    const auto* view = shown<ui::View>();
    return view ? view->objectName() : QString();
}

void WorkbenchDriver::trigger(const QString& actionId)
{
    QAction* action = m_window->registry().find(actionId);
    require(action && action->isEnabled(), "There is no enabled action " + actionId);
    action->trigger();
}

QWidget* WorkbenchDriver::focused() const
{
    QCoreApplication::processEvents();
    QWidget* widget = QApplication::focusWidget();
    return widget ? widget : m_window.get();
}

void WorkbenchDriver::press(const QKeySequence& keys)
{
    QTest::keySequence(focused(), keys);
}

void WorkbenchDriver::type(const QString& text)
{
    // QTest::keyClicks knows only ASCII.
    for (const QChar letter : text) {
        QTest::sendKeyEvent(QTest::Click, focused(), Qt::Key_unknown, QString(letter),
                            Qt::NoModifier);
    }
}

void WorkbenchDriver::enter(const QString& field, const QString& text)
{
    auto& line = find<QLineEdit>(field);
    line.setText(text);
    Q_EMIT line.editingFinished();
    settle();
}

void WorkbenchDriver::openTab(const QString& label)
{
    settle();
    for (QTabBar* bar : m_window->findChildren<QTabBar*>()) {
        for (int index = 0; bar->isVisible() && index < bar->count(); ++index) {
            if (bar->isTabVisible(index) && bar->tabText(index).startsWith(label))
                return bar->setCurrentIndex(index);
        }
    }
    require(false, "There is no tab " + label);
}

void WorkbenchDriver::click(const QString& accessibleName)
{
    auto& button = find<QAbstractButton>(accessibleName);
    waitUntil([&] { return button.isEnabled(); }, accessibleName + " to be enabled");
    QTest::mouseClick(&button, Qt::LeftButton);
}

void WorkbenchDriver::clickRow(QAbstractItemView& view, const QModelIndex& index)
{
    require(index.isValid(), "There is no such row in " + view.accessibleName());
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

void WorkbenchDriver::drop(const std::vector<Path>& files, QWidget* onto)
{
    QList<QUrl> urls;
    for (const Path& file : files)
        urls << QUrl::fromLocalFile(ui::pathText(file));
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QWidget* target = onto ? onto : m_window.get();
    QApplication::sendEvent(target, &enter);
    require(enter.isAccepted(), "The window refused the drag");
    QDropEvent release({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &release);
}

bool WorkbenchDriver::shows(const QString& text) const
{
    return std::ranges::any_of(m_window->findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(text);
    });
}

void WorkbenchDriver::inspect(const QString& name, QWidget* dialog)
{
    QWidget& widget = dialog ? *dialog : *m_window;
    settle();
    const QStringList unnamed = unnamedControls(widget);
    require(unnamed.isEmpty(), "These have no name: " + unnamed.join("; "));
    const QString folder = qEnvironmentVariable("ASSAY_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    for (const auto theme : {ui::ThemeChoice::Dark, ui::ThemeChoice::Light}) {
        ui::applyTheme(theme);
        QTest::qWait(100); // for the layouts to settle
        widget.grab().save(folder + '/' + name + '-' + ui::toQString(wordFor(theme)) + ".png");
    }
    if (dialog != nullptr)
        return;
    const QSize usual = widget.size();
    widget.resize(widget.minimumSizeHint());
    QTest::qWait(100);
    widget.grab().save(folder + '/' + name + "-smallest.png");
    widget.resize(usual);
}

QModelIndex rowWith(const QAbstractItemView& view, const QString& text, int column)
{
    const QAbstractItemModel& model = *view.model();
    return model.match(model.index(0, column), Qt::DisplayRole, text, 1, Qt::MatchExactly).value(0);
}

} // namespace assay::test
