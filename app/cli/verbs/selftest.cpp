#include "engine/selftest/selftest.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/verbs/verb.h"
#include "app/wiring/example.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/cli_help.def"

namespace assay::cli {
namespace {

Json stageJson(const SelftestStage& stage)
{
    return {{"id", stage.id},
            {"title", inWords(stage.title)},
            {"verdict", wordFor(stage.outcome)},
            {"detail", inWords(stage.detail)}};
}

Page pageOf(const SelftestResult& result)
{
    std::vector<Row> rows;
    for (const SelftestStage& stage : result.stages)
        rows.push_back({stage.title, outcomeSpan(stage.outcome), stage.detail});
    Page page;
    page.heading(text::cliSelftestHeading());
    page.table({{}, {}, {}}, std::move(rows), 2);
    page.gap();
    page.paragraph(text::cliStageCounts(result.count(Outcome::Pass), result.count(Outcome::Fail),
                                        result.count(Outcome::NotRun)));
    return page;
}

} // namespace

Answer runSelftest(const Invocation& invocation, const Backends& backends, const Job& job)
{
    SelftestRequest request;
    request.options = invocation.parse({{},
                                        {{"--quick", "", text::helpQuick(), into(request.quick)},
                                         unsupported("--abi", "ABI", text::cliNoDevices()),
                                         unsupported("--api", "LEVEL", text::cliNoDevices())}});
    const ScratchFolder scratch;
    if (request.options.project == RunOptions().project)
        request.options.project = scratch / "project";
    request.example = unpackExample(request.options.project / "example");

    const SelftestResult result = selftest(request, backends, job);
    return {result.toolMissing ? Exit::CannotRun : yesIf(result.count(Outcome::Fail) == 0),
            {{"stages", arrayOf(result.stages, stageJson)}},
            pageOf(result)};
}

} // namespace assay::cli
