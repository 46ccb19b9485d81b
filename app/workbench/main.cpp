// assay-workbench: the Qt application.
#include "app/wiring/example.h"
#include "app/wiring/monitor.h"
#include "app/wiring/wiring.h"
#include "app/workbench/monitor_window.h"
#include "model/version.h"
#include "ui/window/main_window.h"

#include <CLI/CLI.hpp>
#include <QApplication>

#include <iostream>

int main(int argc, char** argv)
{
    using namespace assay;
    constexpr int badUsage = 2;
    constexpr int cannotRun = 3;

    // Before Qt starts, so that --help and --version need no display.
    std::vector<Path> paths;
    std::string theme;
    constexpr auto themes = wordsOf(ui::ThemeChoice{});
    bool example = false;
    pid_t monitored = 0;
    CLI::App options("Turns a library into fuzzing harnesses with evidence.", "assay-workbench");
    options.add_option("paths", paths, "A project folder, a plan file, or headers and sources")
        ->check(CLI::ExistingPath);
    options.add_flag("--example", example, "Open the example library's project");
    options.add_option("--theme", theme, "The theme for this run")
        ->check(CLI::IsMember(std::vector<std::string>(themes.begin(), themes.end())));
    options.add_option("--monitor", monitored)->group(""); // for `assay minimize` alone
    options.set_version_flag("--version", std::string(assayVersion()));
    try {
        options.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return options.exit(error) == 0 ? 0 : badUsage;
    }
    if (!hasDisplay()) {
        std::cerr << "There is no display. The assay command does the same work without one.\n";
        return cannotRun;
    }

    const QApplication application(argc, argv);
    ui::prepareApplication(fromWord<ui::ThemeChoice>(theme));
    if (monitored > 0) {
        const std::unique_ptr<QWidget> monitor = makeMonitorWindow(monitored);
        monitor->show();
        return QApplication::exec();
    }
    ui::MainWindow window(wireBackends(), unpackExample);
    window.show();
    if (example)
        window.opener().openExample();
    window.opener().open(paths);
    return QApplication::exec();
}
