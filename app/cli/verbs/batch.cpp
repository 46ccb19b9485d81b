#include "engine/batch/batch.h"
#include "engine/batch/report.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "app/wiring/example.h"
#include "engine/rank/ranking_text.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/cli.def"
#include "model/message/texts/verify.def"

namespace assay::cli {
namespace {

Json jsonOf(const BatchResult& result)
{
    const auto shippedJson = [&](const ShippedHarness& shipped) -> Json {
        return {{"name", shipped.name},
                {"verdict", wordFor(shipped.verdict)},
                {"plan", pathJson(shipped.plan)},
                {"harness", pathJson(shipped.harness)},
                {"certificate", pathJson(shipped.certificate)},
                {"dictionary", pathOrNull(shipped.dictionary)},
                {"faults", faultsJson(shipped.faults, result.project)}};
    };
    const auto heldBackJson = [&](const HeldBack& held) -> Json {
        return {{"name", held.name},
                {"plan", pathJson(held.plan)},
                {"reason", inWords(held.reason)},
                {"certificate", pathOrNull(held.certificate)},
                {"faults", faultsJson(held.faults, result.project)}};
    };
    return {{"project", pathJson(result.project)},
            {"report", pathJson(result.report)},
            {"shipped", arrayOf(result.shipped, shippedJson)},
            {"suite_certificate", pathOrNull(result.suiteCertificate)},
            {"refused", arrayOf(result.refused, heldBackJson)},
            {"redundant", arrayOf(result.redundant, heldBackJson)},
            {"unmeasured", arrayOf(result.unmeasured, heldBackJson)},
            {"ranking", arrayOf(result.ranking.rows, standingJson)},
            {"unranked", wordsOrNull(result.ranking.unranked)}};
}

void addShipped(Page& page, const std::vector<ShippedHarness>& suite)
{
    std::vector<Row> rows;
    for (const ShippedHarness& shipped : suite) {
        rows.push_back({Span(shipped.name),
                        {wordFor(shipped.verdict), toneOf(shipped.verdict)},
                        Span(shipped.harness.string())});
    }
    page.heading(suite.empty() ? text::cliNothingShipped() : text::reportShipped(suite.size()));
    page.table({{}, {}, {}}, std::move(rows), 2);
}

Page pageOf(const BatchResult& result, bool verbose)
{
    Page page;
    addRanking(page, result.ranking, listLimit(verbose));
    constexpr std::size_t inBrief = 5;
    addHeldBack(page, result, verbose ? result.ranking.rows.size() : inBrief);
    addShipped(page, result.shipped);
    for (const ShippedHarness& shipped : result.shipped)
        addFaults(page, text::cliFaultsOf(shipped.name), shipped.faults, result.project, verbose);
    page.gap();
    if (result.suiteCertificate)
        page.paragraph(text::suiteCertificateAt(*result.suiteCertificate));
    page.paragraph(text::cliReportAt(result.report));
    return page;
}

} // namespace

Answer runBatch(const Invocation& invocation, const Backends& backends, const Job& job)
{
    auto [request, example] = batchArguments(invocation);
    if (example)
        request.propose.target = unpackExample(request.propose.options.project / "example");
    const BatchResult result = batch(request, backends, job);
    return {yesIf(!result.shipped.empty()), jsonOf(result), pageOf(result, invocation.isVerbose())};
}

} // namespace assay::cli
