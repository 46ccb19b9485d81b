#include "engine/followup/sarif.h"

#include "engine/export/sarif_log.h"
#include "engine/followup/other_sources.h"
#include "model/message/texts/followup.def"

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr int firstRungOfMemorySafety = 3;

Json locationOf(const Frame& frame, const Path& root)
{
    Json location{{"logicalLocations", Json::array({Json{{"name", frame.function}}})}};
    if (frame.location)
        location["physicalLocation"] = sarif::physicalLocationOf(*frame.location, root);
    return location;
}

Json stacksOf(const CrashRecord& crash, const Path& root)
{
    Json stacks = Json::array();
    for (const auto& [title, stack] : {std::pair(text::sarifFaulted(), &crash.stack),
                                       std::pair(text::sarifFreed(), &crash.freedBy),
                                       std::pair(text::sarifAllocated(), &crash.allocatedBy)}) {
        Json frames = Json::array();
        for (const OwnedFrame& each : *stack)
            frames.push_back({{"location", locationOf(each.frame, root)}});
        if (!frames.empty())
            stacks.push_back({{"message", sarif::messageOf(title)}, {"frames", std::move(frames)}});
    }
    return stacks;
}

std::string_view levelOf(const std::optional<Judgement>& judged)
{
    if (judged && judged->blame.party == Party::Harness)
        return "note";
    return judged && judged->rung >= firstRungOfMemorySafety ? "error" : "warning";
}

Json propertiesOf(const ReportedFinding& reported)
{
    const Finding& finding = reported.finding;
    Json properties{{"id", labelOf(finding.id)}, {"status", wordFor(finding.status)}};
    if (const auto& judged = finding.judgement) {
        properties["rung"] = judged->rung;
        properties["blame"] = wordFor(judged->blame.party);
        if (judged->reproduction)
            properties["reproductionRate"] = judged->reproduction->rate();
    }
    for (const Message& claim : unprovedOf(finding))
        properties["notProved"].push_back(doc::textOf(claim));
    if (const auto* made = std::get_if<Reproducer>(&reported.reproducer)) {
        properties["reproduce"] = "here=.; " + made->command;
        if (made->source)
            properties["reproducerSource"] = made->source->text;
    }
    return properties;
}

Json resultOf(const ReportedFinding& reported, const Path& root)
{
    const Finding& finding = reported.finding;
    const std::optional<Judgement>& judged = finding.judgement;
    const Message said = judged ? text::sarifJudged(headlineOf(finding), judged->rung,
                                                    wordFor(judged->blame.party), judged->blame.why)
                                : text::sarifGrouped(headlineOf(finding));
    Json result{{"ruleId", finding.crash.kind},
                {"level", levelOf(judged)},
                {"message", sarif::messageOf(said)},
                {"partialFingerprints", {{"assayCause/v1", finding.signature}}},
                {"occurrenceCount", finding.inputs.size()},
                {"stacks", stacksOf(finding.crash, root)},
                {"properties", propertiesOf(reported)}};
    const auto top = std::ranges::find_if(
        finding.crash.stack, [](const OwnedFrame& each) { return each.owner != Owner::Runtime; });
    if (top != finding.crash.stack.end())
        result["locations"].push_back(locationOf(top->frame, root));
    return result;
}

} // namespace

std::string findingsAsSarif(std::span<const ReportedFinding> findings)
{
    Path root;
    std::set<std::string> kinds;
    for (const ReportedFinding& each : findings) {
        root = root.empty() ? libraryFolderOf(each.finding.origin) : root;
        kinds.insert(each.finding.crash.kind);
    }
    Json run = sarif::runIn(root);
    for (const std::string& kind : kinds)
        run["tool"]["driver"]["rules"].push_back({{"id", kind}});
    for (const ReportedFinding& each : findings)
        run["results"].push_back(resultOf(each, root));
    return sarif::logOf(std::move(run));
}

} // namespace assay
