// Opens a stored campaign of 14 days, 10 trials and one sample a minute in the real window, in a
// process of its own, so that the memory is the window's alone.
#include "app/wiring/wiring.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/synthetic_campaign.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/campaigns/study_tabs.h"
#include "ui/charts/chart_view.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QProcess>

#include <iostream>
#include <sys/resource.h>

using namespace assay;

namespace {

constexpr int runs = 5;
constexpr double day = 24 * 3600;

void storeLongCampaign(const Path& project)
{
    const Backends backends = wireBackends();
    backends.openProject(project, OpenMode::CreateIfMissing);
    test::storeSyntheticCampaign(
        *backends.openCampaigns(project, OpenMode::Existing),
        {.targets = {"alpha:parse"}, .repetitions = 5, .seconds = 14 * day});
}

// Prints the milliseconds until the first chart is painted, those of the slowest tab, and the most
// megabytes that the process held.
int openAndDraw(const Path& project)
{
    test::WorkbenchDriver user;
    const auto opening = bench::timeRuns(1, [&] {
        user.session().openProject(project, OpenMode::Existing);
        user.settle();
        user.trigger("view.campaigns");
        if (!std::holds_alternative<chart::Curves>(user.find<ui::ChartView>().chart().content))
            throw std::runtime_error("no curve was drawn");
        user.window().grab();
    });
    std::size_t topic = 0;
    const auto tabs = bench::timeRuns(static_cast<int>(allOf<StudyTopic>().size()), [&] {
        user.find<ui::StudyTabs>().showTopic(allOf<StudyTopic>().at(topic++));
        user.settle();
        user.window().grab();
    });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << opening.front() << ' ' << std::ranges::max(tabs) << ' '
              << double(usage.ru_maxrss) * 1024 / 1e6 << '\n';
    return 0;
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (argc == 2)
        return openAndDraw(argv[1]);

    const ScratchFolder scratch;
    storeLongCampaign(scratch / "project");
    std::array<std::vector<double>, 3> samples;
    for (int run = 0; run < runs; ++run) {
        QProcess window;
        window.start(QCoreApplication::applicationFilePath(), {ui::pathText(scratch / "project")});
        window.waitForFinished(-1);
        const QByteArrayList figures = window.readAllStandardOutput().trimmed().split(' ');
        if (figures.size() != std::ssize(samples)) {
            std::cerr << window.readAllStandardError().toStdString();
            return 1;
        }
        for (int figure = 0; figure < figures.size(); ++figure)
            samples.at(figure).push_back(figures[figure].toDouble());
    }
    bench::printFigure("opening and drawing 14 days of 10 trials", samples[0], {1000, "ms"});
    bench::printFigure("drawing its slowest tab", samples[1], {1000, "ms"});
    bench::printFigure("the most memory meanwhile", samples[2], {500, "MB"});
}
