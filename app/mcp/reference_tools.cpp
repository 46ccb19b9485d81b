// The tools that answer from what Assay knows, and take no plan or path.
#include "app/cli/output/json.h"
#include "app/mcp/confinement.h"
#include "app/mcp/tool.h"
#include "engine/run/lines.h"
#include "model/finding/judgement.h"
#include "model/platform/platform.h"
#include "resources/embedded.h"

namespace assay::mcp {
namespace {

template <class GateKind>
Json titlesOfGates(bool (*belongs)(GateKind))
{
    Json titles = Json::object();
    for (const GateKind gate : allOf<GateKind>()) {
        if (belongs(gate))
            titles[wordFor(gate)] = inWords(titleOf(gate));
    }
    return titles;
}

Json describeGates(const Json& /*arguments*/, ToolSetting& /*setting*/, const Job& /*job*/)
{
    return {{"static", titlesOfGates<Gate>(isStatic)},
            {"dynamic", titlesOfGates<Gate>([](Gate gate) { return !isStatic(gate); })},
            {"findings", titlesOfGates<FindingGate>([](FindingGate) { return true; })}};
}

Json describeFormat(const Json& /*arguments*/, ToolSetting& /*setting*/, const Job& /*job*/)
{
    Json rules = Json::object();
    for (const Gate gate : allOf<Gate>()) {
        if (isStatic(gate))
            rules[wordFor(gate)] = inWords(purposeOf(gate));
    }
    return {{"summary",
             "A plan cuts the fuzzer's input into slices and hands them to calls, whose results it "
             "binds to resources. Start from one that hf_propose gives, and change its body. Raw "
             "blocks are refused. Relative paths start at the root."},
            {"rules", rules},
            {"further_compiler_flags", plainFlagsAllowed},
            {"schema", Json::parse(embeddedFile("schemas/plan.schema.json"))}};
}

// Each code has a row in a table of the manual.
std::string manualRowsOn(const std::string& code)
{
    std::string rows;
    for (const EmbeddedFile& page : embeddedFiles()) {
        if (!page.name.ends_with(".md"))
            continue;
        std::string_view titles;
        for (const std::string_view line : linesOf(page.bytes)) {
            if (!line.starts_with('|'))
                titles = {};
            else if (titles.empty())
                titles = line;
            else if (contains(line, "`" + code + "`"))
                rows.append(titles).append("\n").append(line).append("\n");
        }
    }
    return rows;
}

Json explainCode(const Json& arguments, ToolSetting& /*setting*/, const Job& /*job*/)
{
    const std::string code = arguments["code"];
    const std::string id = code.substr(0, code.find('.'));
    const auto explained = [&](auto gate) -> Json {
        const std::string explanation = id == code ? inWords(purposeOf(gate)) : manualRowsOn(code);
        return {{"known", !explanation.empty()},
                {"gate", inWords(titleOf(gate))},
                {"principle", inWords(purposeOf(gate))},
                {"explanation", explanation.empty() ? Json() : Json(explanation)}};
    };
    if (const auto gate = fromWord<Gate>(id))
        return explained(*gate);
    if (const auto gate = fromWord<FindingGate>(id))
        return explained(*gate);
    return {{"known", false}, {"principle", nullptr}, {"explanation", nullptr}};
}

Json describePlatforms(const Json& /*arguments*/, ToolSetting& /*setting*/, const Job& /*job*/)
{
    Json json;
    for (const Platform& platform : allPlatforms())
        json["platforms"].push_back({{"id", platform.id},
                                     {"support", wordFor(platform.support)},
                                     {"top_rung", highestRung(platform.ceiling)},
                                     {"note", inWords(platform.note)}});
    for (int rung = 0; rung <= topRung; ++rung)
        json["ladder"].push_back({{"rung", rung},
                                  {"claim", inWords(claimOfRung(rung, LadderKind::Native))},
                                  {"jvm_claim", inWords(claimOfRung(rung, LadderKind::Jvm))}});
    return json;
}

} // namespace

std::vector<Tool> referenceTools()
{
    using enum Ring;
    return {
        {"hf_schema",
         RunsNothing,
         "The plan format, and the rules that reject a plan.",
         {},
         describeFormat},
        {"hf_gates",
         RunsNothing,
         "The gates of harnesses and of findings, by id.",
         {},
         describeGates},
        {"hf_explain",
         RunsNothing,
         "What a gate checks, or when it reports a violation.",
         {{"code", ArgumentType::Text, "A gate or a violation's code: S2, S1.LEAK", true}},
         explainCode},
        {"hf_platforms",
         RunsNothing,
         "The platforms, and the rungs of the ladder of evidence.",
         {},
         describePlatforms},
    };
}

} // namespace assay::mcp
