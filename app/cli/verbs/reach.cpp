#include "engine/coverage/reach.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/output/reach_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "model/message/texts/cli_help.def"
#include "model/message/texts/coverage.def"

namespace assay::cli {
namespace {

Json shareJson(const Share& share)
{
    return {{"covered", share.covered}, {"total", share.total}};
}

Json functionJson(const FunctionCoverage& function)
{
    return {{"function", function.name},
            {"file", function.location.file},
            {"line", function.location.line},
            {"calls", function.calls},
            {"lines", shareJson(function.lines)},
            {"regions", shareJson(function.regions)},
            {"branches", shareJson(function.branches)}};
}

Json blockerJson(const Blocker& blocker)
{
    return {{"function", blocker.function},          {"file", blocker.location.file},
            {"line", blocker.location.line},         {"branch", inWords(blocker.what)},
            {"times_reached", blocker.timesReached}, {"lines_in_arm", blocker.linesInArm},
            {"lines_behind", blocker.linesBehind},   {"functions_behind", blocker.functions}};
}

Json coverageJson(const Coverage& coverage)
{
    const Json totals{{"functions", shareJson(coverage.functionsExecuted())},
                      {"lines", shareJson(coverage.lines())},
                      {"regions", shareJson(coverage.sumOf(&FunctionCoverage::regions))},
                      {"branches", shareJson(coverage.sumOf(&FunctionCoverage::branches))}};
    return {{"harnesses", coverage.harnesses},
            {"inputs", coverage.inputs},
            {"inputs_cut_short", coverage.inputsCutShort},
            {"totals", totals},
            {"functions", arrayOf(coverage.functions, functionJson)},
            {"blockers", arrayOf(coverage.blockers, blockerJson)}};
}

Json jsonOf(const ReachResult& result)
{
    const Reach& reach = result.reach;
    Json reached = Json::array();
    Json unreachable = Json::array();
    for (const Export& each : reach.exports) {
        const auto calls = result.coverage ? result.coverage->callsOf(each) : std::nullopt;
        Json& list = each.isReachable() ? reached : unreachable;
        list.push_back({{"function", each.function},
                        {"status", wordFor(each.status)},
                        {"reason", inWords(each.why)},
                        {"calls", orNull(calls)}});
    }
    return {{"target", result.target},
            {"basis", wordFor(reach.basis)},
            {"exports", reach.exports.size()},
            {"reachable", reach.reachable()},
            {"called", reach.count(ReachStatus::Called)},
            {"unreachable", unreachable},
            {"reached", reached},
            {"coverage", result.coverage ? coverageJson(*result.coverage) : Json()}};
}

} // namespace

Answer runReach(const Invocation& invocation, const Backends& backends, const Job& job)
{
    ReachRequest request;
    Syntax syntax{{{"HEADER", text::helpHeader(), into(request.target.headers), Repeats::Yes}},
                  targetFlags(request.target)};
    syntax.add({{"--measure", "", text::helpMeasure(), into(request.measure)}});
    request.options = invocation.parse(syntax);
    settleTarget(request.target, invocation, "HEADER");

    const ReachResult result = findReach(request, backends, job);
    return {yesIf(result.reach.reachable() > 0), jsonOf(result),
            reachPage(result, listLimit(invocation.isVerbose()))};
}

} // namespace assay::cli
