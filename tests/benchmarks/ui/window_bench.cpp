// How soon the window can be used, and how long its thread ever stalls during a batch.
#include "backends/process/process.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/ui/support/workbench_driver.h"

#include <QApplication>
#include <QElapsedTimer>

using namespace assay;

namespace {

constexpr int starts = 5;
constexpr double batchSeconds = 20;

// The whole life of a process that opens the example's project, draws its functions and exits.
int startAndLeave(const Path& home)
{
    test::WorkbenchDriver driver(home);
    driver.window().opener().openExample();
    driver.find<QAbstractItemView>("Functions");
    driver.settle();
    return 0;
}

double longestStallOfABatch(test::WorkbenchDriver& driver)
{
    double longest = 0;
    QElapsedTimer sinceLastBeat;
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    heartbeat.callOnTimeout([&] {
        longest = std::max(longest, static_cast<double>(sinceLastBeat.nsecsElapsed()) / 1e6);
        sinceLastBeat.start();
    });
    QEventLoop loop;
    QObject::connect(&driver.session().jobs(), &ui::Jobs::ended, &loop, &QEventLoop::quit);
    sinceLastBeat.start();
    heartbeat.start(1);
    driver.session().runBatch(batchSeconds);
    loop.exec();

    if (const auto& error = driver.session().jobs().statuses().back().error)
        throw Error(*error);
    return longest;
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (argc > 1)
        return startAndLeave(argv[1]);

    test::WorkbenchDriver driver;
    driver.click("Try the example");
    driver.waitForJobs();
    driver.showView("plans");
    driver.settle();
    bench::printFigure("longest stall of the UI thread in a batch", {longestStallOfABatch(driver)},
                       {50, "ms"});

    const Command start{{companionProgram("bench_window"), driver.home()}};
    const auto startOnce = [&] {
        if (const RunResult run = runProcess(start, {}); !run.succeeded())
            throw std::runtime_error(run.errors);
    };
    bench::printFigure("start the window on a project, draw it and exit",
                       bench::timeRuns(starts, startOnce), {1000, "ms"});
}
