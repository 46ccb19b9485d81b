#include "app/cli/output/reach_page.h"

#include "app/cli/output/evidence_page.h"
#include "engine/ordering.h"
#include "model/message/texts/coverage.def"

namespace assay::cli {
namespace {

// Rounded down, so that 100% means all.
std::string percentOf(const Share& share)
{
    return share.total == 0 ? "-" : std::to_string(share.covered * 100LL / share.total) + "%";
}

Span placeOf(const SourceLocation& location)
{
    return {Path(location.file).filename().string() + ":" + std::to_string(location.line)};
}

void addUnreachable(Page& page, std::vector<Export> exports, std::size_t limit)
{
    std::erase_if(exports, [](const Export& each) { return each.isReachable(); });
    if (exports.empty())
        return;
    sortStably(exports, [](const Export& each) { return -each.statements.value_or(-1); });
    std::vector<Row> rows;
    for (const Export& each : firstOf(exports, limit))
        rows.push_back({Span(each.function), each.why});
    page.heading(text::reachOutOfReach(exports.size()));
    page.table({{}, {}}, std::move(rows), 2);
    page.noteCut(exports.size(), limit, 2);
}

void addTotals(Page& page, const Reach& reach, const Coverage& coverage)
{
    const auto rowOf = [](const Message& what, const Share& share) {
        return Row{what, text::coverageShare(share.covered, share.total), Span(percentOf(share))};
    };
    page.heading(text::coverageHeading(coverage.inputs));
    page.table({{}, {{}, Align::Right}, {{}, Align::Right}},
               {rowOf(text::coverageOfExports(), coverage.exportsExecuted(reach)),
                rowOf(text::coverageOfFunctions(), coverage.functionsExecuted()),
                rowOf(text::coverageOfLines(), coverage.lines()),
                rowOf(text::coverageOfRegions(), coverage.sumOf(&FunctionCoverage::regions)),
                rowOf(text::coverageOfBranches(), coverage.sumOf(&FunctionCoverage::branches))},
               2);
    if (coverage.inputsCutShort > 0)
        page.paragraph({text::coverageCutShort(coverage.inputsCutShort), Tone::Caution}, 2);
}

void addFunctions(Page& page, std::vector<FunctionCoverage> functions, std::size_t limit)
{
    std::erase_if(functions, [](const FunctionCoverage& each) { return each.lines.missed() == 0; });
    if (functions.empty())
        return;
    std::vector<Row> rows;
    for (const FunctionCoverage& each : firstOf(functions, limit))
        rows.push_back({Span(std::to_string(each.lines.missed())), Span(percentOf(each.lines)),
                        Span(percentOf(each.branches)), placeOf(each.location), Span(each.name)});
    page.heading(text::coverageMissedHeading(functions.size()));
    page.table({{text::coverageMissedColumn(), Align::Right},
                {text::coverageOfLines(), Align::Right},
                {text::coverageOfBranches(), Align::Right},
                {text::coveragePlaceColumn()},
                {text::coverageFunctionColumn()}},
               std::move(rows), 2);
    page.noteCut(functions.size(), limit, 2);
}

void addBlockers(Page& page, const std::vector<Blocker>& blockers, std::size_t limit)
{
    if (blockers.empty())
        return;
    std::vector<Row> rows;
    for (const Blocker& each : firstOf(blockers, limit))
        rows.push_back({Span(std::to_string(each.linesBehind)), placeOf(each.location), each.what});
    page.heading(text::coverageBlockersHeading(blockers.size()));
    page.table({{text::coverageBehindColumn(), Align::Right},
                {text::coveragePlaceColumn()},
                {text::coverageBranchColumn()}},
               std::move(rows), 2);
    page.noteCut(blockers.size(), limit, 2);
}

} // namespace

Page reachPage(const ReachResult& result, std::size_t limit)
{
    const Reach& reach = result.reach;
    const Share share = reach.share();
    Page page;
    page.heading(text::reachHeading(result.target, share.covered, share.total, percentOf(share)));
    page.paragraph(reach.basisInWords());
    page.paragraph(
        text::reachHow(reach.count(ReachStatus::Called), reach.count(ReachStatus::Indirect)));
    addUnreachable(page, reach.exports, limit);
    if (!result.coverage) {
        page.gap();
        page.paragraph({text::reachNotMeasured(), Tone::Faint});
        return page;
    }
    addTotals(page, reach, *result.coverage);
    addFunctions(page, result.coverage->functions, limit);
    addBlockers(page, result.coverage->blockers, limit);
    return page;
}

} // namespace assay::cli
