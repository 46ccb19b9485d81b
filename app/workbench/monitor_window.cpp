#include "app/workbench/monitor_window.h"

#include "ui/minimise/minimise_window.h"
#include "ui/minimise/run_panel.h"

#include <array>
#include <csignal>
#include <unistd.h>

namespace assay {
namespace {

std::string readWhatIsThere()
{
    std::string news;
    std::array<char, 16384> chunk{};
    for (ssize_t size = 0; (size = read(STDIN_FILENO, chunk.data(), chunk.size())) > 0;)
        news.append(chunk.data(), static_cast<std::size_t>(size));
    return news;
}

} // namespace

std::unique_ptr<QWidget> makeMonitorWindow(pid_t command)
{
    // Once it is no longer the parent, its id may be another program's.
    const auto isAlive = [command] { return getppid() == command; };
    const auto cancel = [command, isAlive] {
        if (isAlive())
            kill(command, SIGTERM);
    };
    auto panel = std::make_unique<ui::RunPanel>();
    panel->setWindowTitle(ui::MinimiseWindow::tr("Minimise an Input"));
    panel->resize(ui::minimiseWindowSize);
    panel->follow({readWhatIsThere, isAlive, cancel});
    return panel;
}

} // namespace assay
