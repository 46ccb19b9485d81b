#include "app/cli/output/finding_json.h"
#include "app/cli/output/finding_page.h"
#include "app/cli/syntax/triage_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/ladder/amendments.h"
#include "engine/triage/finding_summary.h"
#include "engine/triage/grouping.h"
#include "engine/triage/review.h"
#include "model/format/judgement_form.h"
#include "model/message/texts/triage_cli.def"

#include <fmt/format.h>

namespace assay::cli {
namespace {

struct Asked {
    std::string action = "list";
    Words operands;
    int rung = -1;
    std::string blame;
    std::string reason;
    std::string author = userName();
    bool remove = false;
    bool verbose = false;
    Path project;

    FindingId id() const { return findingNamed(operands.front()); }
};

template <class Enum>
Enum wordAmong(const std::string& given)
{
    const std::optional<Enum> value = fromWord<Enum>(given);
    if (!value) {
        throw Error(
            ErrorKind::BadInput,
            text::findingsBadWord(given, fmt::format("{}", fmt::join(wordsOf(Enum{}), ", "))));
    }
    return *value;
}

Answer shown(const Finding& finding, const Asked& asked)
{
    Page page;
    addFinding(page, finding, asked.project, asked.verbose);
    return {Exit::Yes, {{"finding", findingJson(finding, asked.project)}}, page};
}

Answer list(FindingStore& store, const Asked& asked)
{
    const std::vector<Finding> findings = store.findings();
    const FindingGateResults audit = store.audit();
    Page page;
    page.heading(text::findingsHeading(findings.size()));
    addFindings(page, findings, asked.project);
    addFindingGates(page, text::findingsAuditHeading(), audit);
    const IgnoredFrames ignored = store.ignoredFrames();
    if (!ignored.empty())
        page.heading(text::findingsIgnoredHeading(ignored.size()));
    for (const std::string& frame : ignored)
        page.paragraph({frame}, 2);
    return {Exit::Yes,
            {{"findings", findingsJson(findings, asked.project)},
             {"audit", toJson(audit)},
             {"ignored_frames", ignored}},
            page};
}

Answer show(FindingStore& store, const Asked& asked)
{
    return shown(requireFinding(store, asked.id()), asked);
}

Answer merge(FindingStore& store, const Asked& asked)
{
    std::vector<FindingId> ids;
    std::ranges::transform(asked.operands, std::back_inserter(ids), findingNamed);
    return shown(mergeFindings(store, ids), asked);
}

Answer split(FindingStore& store, const Asked& asked)
{
    return shown(splitFinding(store, asked.id(), std::span(asked.operands).subspan(1)), asked);
}

Answer ignore(FindingStore& store, const Asked& asked)
{
    if (asked.remove)
        removeIgnoredFrames(store, asked.operands);
    else
        addIgnoredFrames(store, asked.operands);
    return list(store, asked);
}

Answer note(FindingStore& store, const Asked& asked)
{
    return shown(addNote(store, asked.id(), asked.operands[1], asked.author), asked);
}

Answer status(FindingStore& store, const Asked& asked)
{
    return shown(setStatus(store, asked.id(), wordAmong<FindingStatus>(asked.operands[1])), asked);
}

Answer overrule(FindingStore& store, const Asked& asked)
{
    FindingOverride verdict{.reason = asked.reason, .author = asked.author};
    if (asked.rung >= 0)
        verdict.rung = asked.rung;
    if (!asked.blame.empty())
        verdict.blame = wordAmong<Party>(asked.blame);
    return shown(
        overrideVerdict(store, asked.id(), asked.remove ? std::nullopt : std::optional(verdict)),
        asked);
}

Answer attach(FindingStore& store, const Asked& asked)
{
    const Path file = asked.operands.size() > 1 ? asked.operands[1] : "";
    return shown(attachEvidence(store, asked.id(), {asked.rung, asked.reason, file, asked.author}),
                 asked);
}

Answer known(FindingStore& store, const Asked& asked)
{
    const std::size_t count = importKnownBugs(store, asked.operands.front());
    Page page;
    page.paragraph(text::findingsKnownCount(count));
    return {Exit::Yes, {{"known", count}}, page};
}

struct Action {
    std::string_view name;
    std::string_view operands;
    std::size_t fewest;
    std::size_t most;
    Answer (*run)(FindingStore&, const Asked&);
};

constexpr Action actions[] = {
    {"list", "", 0, 0, list},
    {"show", "ID", 1, 1, show},
    {"merge", "ID ID...", 2, SIZE_MAX, merge},
    {"split", "ID INPUT...", 2, SIZE_MAX, split},
    {"ignore", "[FRAME...]", 0, SIZE_MAX, ignore},
    {"note", "ID TEXT", 2, 2, note},
    {"status", "ID STATUS", 2, 2, status},
    {"override", "ID", 1, 1, overrule},
    {"attach", "ID [FILE]", 1, 2, attach},
    {"known", "FILE", 1, 1, known},
};

const Action& actionFor(const Asked& asked)
{
    const auto* action = std::ranges::find(actions, asked.action, &Action::name);
    if (action == std::end(actions)) {
        std::vector<std::string_view> names;
        std::ranges::transform(actions, std::back_inserter(names), &Action::name);
        throw Error(ErrorKind::BadInput,
                    text::findingsBadWord(asked.action, fmt::format("{}", fmt::join(names, ", "))));
    }
    if (asked.operands.size() < action->fewest || asked.operands.size() > action->most)
        throw Error(ErrorKind::BadInput,
                    text::findingsUsage(fmt::format("{} {}", action->name, action->operands)));
    return *action;
}

} // namespace

Answer runFindings(const Invocation& invocation, const Backends& backends, const Job& /*job*/)
{
    Asked asked{.verbose = invocation.isVerbose()};
    const Syntax syntax{
        {{"ACTION", text::helpFindingsAction(), into(asked.action)},
         {"WORD", text::helpFindingsWords(), into(asked.operands), Repeats::Yes}},
        {numberFlag("--rung", "N", text::helpFindingsRung(), asked.rung, 0, topRung),
         {"--blame", "PARTY", text::helpFindingsBlame(), into(asked.blame)},
         {"--reason", "TEXT", text::helpFindingsReason(), into(asked.reason)},
         {"--author", "NAME", text::helpFindingsAuthor(), into(asked.author)},
         {"--remove", "", text::helpFindingsRemove(), into(asked.remove)}}};
    asked.project = invocation.parse(syntax).project;
    const Action& action = actionFor(asked);
    const OpenMode mode = action.run == known || (action.run == ignore && !asked.operands.empty())
                              ? OpenMode::CreateIfMissing
                              : OpenMode::Existing;
    return action.run(*backends.openFindings(asked.project, mode), asked);
}

} // namespace assay::cli
