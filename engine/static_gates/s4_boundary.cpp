// S4: the plan stays on the library's public interface.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/standard_headers.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code internal{"S4.INTERNAL"};
constexpr Code nonPublicHeader{"S4.NON_PUBLIC_HEADER"};
constexpr Code noPublicSet{"S4.NO_PUBLIC_SET"};

Fix removeFunction(const Subject& subject, const std::string& key)
{
    Fix fix{text::mendRemoveFunction(key), {edit::Remove{{PlaceKind::Function, key}}}};
    for (const CallSite& site : subject.index.calls()) {
        if (site.call.function == key)
            fix.edits.emplace_back(edit::Remove{site.place()});
    }
    return fix;
}

// Its first call, so that the graph has a node to mark.
Place placeOfFunction(const Subject& subject, const std::string& key)
{
    const auto& calls = subject.index.calls();
    const auto call = std::ranges::find_if(
        calls, [&](const CallSite& site) { return site.call.function == key; });
    return call == calls.end() ? Place{PlaceKind::Function, key} : call->place();
}

Fix publish(Target target, const std::string& header)
{
    target.publicHeaders.push_back(header);
    return {text::mendPublish(header), {edit::SetTarget{std::move(target)}}};
}

} // namespace

Verdict checkBoundary(const Subject& subject)
{
    const Plan& plan = subject.plan;
    // Java's compiler lets a harness call only what is public.
    const bool hasHeaders = !subject.index.isOnJvm();
    const bool hasPublicSet = hasHeaders && !plan.target.publicHeaders.empty();
    Checked found;
    for (const auto& [key, function] : plan.functions) {
        if (const Fact* fact = function.contract.first<claim::Internal>())
            found.report(severityOf(*fact), internal, placeOfFunction(subject, key),
                         text::s4Internal(function.symbol, describeSource(*fact)),
                         removeFunction(subject, key));
        else if (hasPublicSet && !isPublicHeader(plan.target, function.header) &&
                 !isStandardHeader(function.header))
            found.warn(nonPublicHeader, placeOfFunction(subject, key),
                       text::s4NonPublicHeader(function.symbol, function.header),
                       publish(plan.target, function.header));
    }
    if (hasHeaders && !hasPublicSet)
        found.note(noPublicSet, {}, text::s4NoPublicSet(), {text::mendListHeaders()});
    found.evidence = {counted("functions", text::figureFunctions(), plan.functions.size())};
    if (hasHeaders)
        found.evidence.push_back(counted("public_headers", text::figurePublicHeaders(),
                                         plan.target.publicHeaders.size()));
    return found;
}

} // namespace assay
