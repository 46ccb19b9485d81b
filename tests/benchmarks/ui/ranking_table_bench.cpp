// Sorts, filters and updates a table of 20,000 plans, painting included.
#include "tests/benchmarks/support/figures.h"
#include "ui/plans/ranking/ranking_model.h"
#include "ui/plans/ranking/ranking_table.h"
#include "ui/theme/theme.h"

#include <QApplication>

#include <random>

using namespace assay;
using ui::Column;

namespace {

constexpr int plans = 20'000;
constexpr bench::Goal goal{100, "ms"};

Ranking randomRanking(unsigned seed)
{
    std::mt19937 random(seed);
    std::vector<Standing> rows;
    for (int id = 1; id <= plans; ++id) {
        const std::string entry = "library_function_" + std::to_string(random() % 3000);
        Standing& row = rows.emplace_back(
            Standing{id, entry + "_" + std::to_string(id), "header-graph", entry});
        row.outcomes.fill(Outcome::Pass);
        if (random() % 4 != 0)
            row.edges = random() % 5000;
    }
    return rank(std::move(rows));
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    ui::applyTheme(ui::ThemeChoice::Light);
    ui::RankingModel model;
    ui::RankingTable table(model);
    model.setRanking(randomRanking(1));
    table.resize(1200, 700);
    table.show();
    table.selectRow(10);

    const auto time = [&](std::string_view what, const std::function<void(int)>& change) {
        int run = 0;
        const auto changeAndPaint = [&] {
            change(run++);
            QCoreApplication::processEvents();
        };
        bench::printFigure(what, bench::timeRuns(10, changeAndPaint), goal);
    };
    const auto sortBy = [&](Column column) {
        return [&table, column](int run) {
            table.sortByColumn(static_cast<int>(column),
                               run % 2 ? Qt::AscendingOrder : Qt::DescendingOrder);
        };
    };
    time("sorting 20,000 plans by edges", sortBy(Column::Edges));
    time("sorting them by name", sortBy(Column::Plan));
    time("filtering them, sorted by name",
         [&](int run) { model.setFilter(run % 2 ? "function" : "ion_1"); });

    std::vector<Ranking> updates;
    for (unsigned seed = 2; seed < 12; ++seed)
        updates.push_back(randomRanking(seed));
    time("showing a new ranking of them", [&](int) {
        model.setRanking(std::move(updates.back()));
        updates.pop_back();
    });
}
