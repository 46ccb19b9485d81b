#include "engine/rank/ranking_text.h"

#include <doctest/doctest.h>

#include <iterator>
#include <sstream>

namespace assay {
namespace {

using Cells = std::vector<std::string>;

std::string rankingText(const Ranking& ranking)
{
    Page page;
    addRanking(page, ranking, ranking.rows.size());
    return page.text();
}

Cells cellsOfLine(const std::string& table, int index)
{
    std::istringstream lines(table);
    std::string line;
    for (int count = 0; count <= index; ++count)
        std::getline(lines, line);
    std::istringstream cells(line);
    return {std::istream_iterator<std::string>(cells), {}};
}

TEST_CASE("a figure that was not measured is a dash, and a measured zero is a zero")
{
    const std::string table = rankingText({{{.name = "run",
                                             .edges = 0,
                                             .coverageGrew = false,
                                             .faults = 0,
                                             .verdict = CertificateVerdict::Provisional},
                                            {.name = "waiting"}}});
    CHECK(cellsOfLine(table, 1) ==
          Cells{"1", "run", "0", "0", "0", "no", "-", "-", "-", "0", "provisional"});
    CHECK(cellsOfLine(table, 2) ==
          Cells{"2", "waiting", "0", "0", "-", "-", "-", "-", "-", "-", "unmeasured"});
    CHECK(table.ends_with("evidence: run\n"));
}

TEST_CASE("an unranked table gives its reason, and neither places nor a winner")
{
    const std::string table = rankingText({{{.name = "a"}, {.name = "b"}}, verbatim("All alike.")});
    CHECK(cellsOfLine(table, 1).front() == "-");
    CHECK(table.ends_with("UNRANKED  All alike.\n"));
}

TEST_CASE("a long ranking is cut with a count of the rest")
{
    Page page;
    addRanking(page, {std::vector<Standing>(30, {.name = "plan"})}, 4);
    CHECK(cellsOfLine(page.text(), 5) == Cells{"...", "and", "26", "more"});
}

} // namespace
} // namespace assay
