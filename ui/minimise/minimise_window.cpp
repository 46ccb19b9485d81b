#include "ui/minimise/minimise_window.h"

#include "engine/minimise/fed_run.h"
#include "ui/minimise/minimise_form.h"
#include "ui/minimise/run_panel.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <mutex>
#include <utility>

namespace assay::ui {
namespace {

constexpr int formWidth = 420;
constexpr int toolsSection = 10;

// Between the job's threads and the window.
class Mailbox {
public:
    void put(std::string_view lines)
    {
        const std::scoped_lock lock(m_mutex);
        m_lines += lines;
    }

    std::string take()
    {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_lines, {});
    }

private:
    std::mutex m_mutex;
    std::string m_lines;
};

JobSpec minimiseJob(const MinimiseRequest& request, const Backends& backends,
                    const std::shared_ptr<Mailbox>& mailbox)
{
    const MonitorFeed feed{
        [mailbox](std::string_view lines) { mailbox->put(lines); },
        [](const Message& message) { return translated(message).toStdString(); }};
    return {MinimiseWindow::tr("Minimise %1").arg(pathText(request.input.filename())),
            {commandFor(request)},
            [request, backends, feed](const Job& job) {
                return translated(summaryOf(minimiseWithFeed(request, backends, job, feed)));
            }};
}

} // namespace

MinimiseWindow::MinimiseWindow(Session& session, QWidget* parent)
    : QWidget(parent, Qt::Window),
      m_session(session),
      m_form(new MinimiseForm),
      m_panel(new RunPanel),
      m_start(makePrimary(makeButton(tr("Minimise"), [this] { start(); })))
{
    setWindowTitle(tr("Minimise an Input"));
    QWidget* side = widgetOf(makeColumn({m_form, nullptr, m_start}, spacing::wide));
    side->setFixedWidth(formWidth);
    QHBoxLayout* row = makeRow({side, m_panel}, 0, 0);
    row->setStretchFactor(m_panel, 1);
    setLayout(row);
    resize(minimiseWindowSize);
    connect(m_panel, &RunPanel::ended, m_start, [this] { m_start->setEnabled(true); });
}

void MinimiseWindow::start()
{
    const std::optional<MinimiseRequest> request = m_form->request();
    if (!request)
        return;
    m_start->setEnabled(false);
    const auto mailbox = std::make_shared<Mailbox>();
    Jobs& jobs = m_session.jobs();
    const JobId id = jobs.start(minimiseJob(*request, m_session.backends(), mailbox));
    m_panel->follow({.takeNews = [mailbox] { return mailbox->take(); },
                     .isAlive = [&jobs, id] { return jobs.status(id).active(); },
                     .cancel = [&jobs, id] { jobs.cancel(id); }});
}

void addMinimiseAction(Actions& actions, Session& session, QWidget* mainWindow)
{
    actions.add(
        {"run.minimise", MinimiseWindow::tr("Minimi&se an Input…"), Menu::Run, toolsSection},
        mainWindow, [&session, mainWindow] {
            auto* window = mainWindow->findChild<MinimiseWindow*>();
            if (window == nullptr)
                window = new MinimiseWindow(session, mainWindow);
            window->show();
            window->raise();
            window->activateWindow();
        });
}

} // namespace assay::ui
