#include "app/cli/output/finding_page.h"

#include "app/cli/output/evidence_page.h"
#include "engine/desktop/screenshots.h"
#include "engine/jobs/requests.h"
#include "engine/ordering.h"
#include "model/file/shell_words.h"
#include "model/message/texts/desktop_runs.def"
#include "model/message/texts/triage_cli.def"

#include <fmt/format.h>
#include <utility>

namespace assay::cli {
namespace {

constexpr const char* unmeasured = "-";

std::string commandOn(std::vector<std::string> command, const Path& project)
{
    if (project != RunOptions().project)
        command.insert(command.end(), {"-o", project});
    return shellLine(command);
}

std::string wordOr(const std::optional<int>& rung)
{
    return rung ? std::to_string(*rung) : unmeasured;
}

std::string wordOr(const std::optional<Party>& blame)
{
    return blame ? std::string(wordFor(*blame)) : unmeasured;
}

template <class Value>
Span besideOverride(const std::optional<Value>& own, const std::optional<Value>& persons)
{
    return persons ? text::findingsPersonSays(wordOr(own), wordOr(persons)) : verbatim(wordOr(own));
}

Row rowOf(const Finding& finding)
{
    const std::optional<Judgement>& judged = finding.judgement;
    const FindingOverride persons = finding.overridden.value_or(FindingOverride());
    const std::optional<Reproduction> rate = judged ? judged->reproduction : std::nullopt;
    return {
        {labelOf(finding.id), Tone::Strong},
        besideOverride(judged ? std::optional(judged->rung) : std::nullopt, persons.rung),
        besideOverride(judged ? std::optional(judged->blame.party) : std::nullopt, persons.blame),
        Span(finding.crash.kind),
        Span(std::to_string(finding.inputs.size())),
        Span(rate ? fmt::format("{}/{}", rate->hits, rate->runs) : unmeasured),
        Span(wordFor(finding.status)),
        Span(finding.crash.topFrame.empty() ? unmeasured : finding.crash.topFrame)};
}

void addFrames(Page& page, const Message& heading, const OwnedFrames& stack, std::size_t limit)
{
    if (stack.empty())
        return;
    page.heading(heading);
    std::vector<Row> rows;
    for (const auto& [frame, owner] : firstOf(stack, limit)) {
        const auto& at = frame.location;
        // The name goes last, since one of C++ may be far wider than the rest.
        rows.push_back({{wordFor(owner), Tone::Faint},
                        {at ? fmt::format("{}:{}", at->file, at->line) : "", Tone::Faint},
                        {frame.function, owner == Owner::Runtime ? Tone::Faint : Tone::Plain}});
    }
    page.table({{}, {}, {}}, std::move(rows), 2);
    page.noteCut(stack.size(), limit, 2);
}

void addJudgement(Page& page, const Judgement& judgement)
{
    page.heading(text::findingLadderHeading());
    for (const RungStanding& rung : judgement.rungs) {
        const Tone tone = rung.reached ? Tone::Strong : Tone::Faint;
        page.line(
            {{std::to_string(rung.number), tone}, {claimOfRung(rung.number, rung.ladder), tone}},
            2);
        if (!rung.evidence.empty())
            page.paragraph(rung.evidence, 5);
        if (!rung.needs.empty())
            page.paragraph({rung.needs, Tone::Faint}, 5);
    }
    addFindingGates(page, text::findingGatesHeading(), judgement.gates);
    if (!judgement.unproved.empty())
        page.heading(text::findingUnprovedHeading());
    for (const Message& claim : judgement.unproved)
        page.line({Span("-"), claim}, 2);
}

void addVerdicts(Page& page, const Finding& finding, const Path& project)
{
    if (const auto& judged = finding.judgement) {
        page.paragraph(text::findingBlameLine(wordFor(judged->blame.party), judged->blame.why), 2);
    } else {
        const std::string command =
            commandOn({"assay", "triage", "--finding", labelOf(finding.id)}, project);
        page.paragraph({text::findingOnlyGrouped(command), Tone::Caution}, 2);
    }
    if (const auto& persons = finding.overridden) {
        page.paragraph(text::findingOverrideLine(persons->author, wordOr(persons->rung),
                                                 wordOr(persons->blame), persons->reason),
                       2);
    }
    page.paragraph(text::findingStatusLine(wordFor(finding.status)), 2);
}

void addInputs(Page& page, const Finding& finding, const Path& project, std::size_t limit)
{
    page.heading(text::findingInputsHeading(finding.inputs.size()));
    if (const auto& small = finding.minimised) {
        page.paragraph(text::findingMinimisedLine(small->originalSize, small->size,
                                                  absolutePath(project / small->kept)),
                       2);
    }
    for (const FindingInput& input : firstOf(finding.inputs, limit)) {
        page.paragraph({input.sources.empty() ? absolutePath(project / input.kept).string()
                                              : input.sources.front()},
                       2);
    }
    page.noteCut(finding.inputs.size(), limit, 2);
    if (const std::optional<Path> screenshot = screenshotOf(project, finding))
        page.paragraph(text::findingScreenshotLine(absolutePath(*screenshot)), 2);
}

} // namespace

void addFindings(Page& page, std::vector<Finding> findings, const Path& project)
{
    if (findings.empty())
        return;
    sortStably(findings,
               [](const Finding& each) { return each.judgement ? -each.judgement->rung : 1; });
    std::vector<Row> rows;
    std::vector<Row> reasons;
    for (const Finding& finding : findings) {
        rows.push_back(rowOf(finding));
        std::string label = labelOf(finding.id);
        for (const Message& reason : finding.whyOneGroup)
            reasons.push_back({Span(std::exchange(label, {})), reason});
    }
    page.table({{text::findingsColumnId()},
                {text::findingsColumnRung(), Align::Right},
                {text::findingsColumnBlame()},
                {text::findingsColumnKind()},
                {text::findingsColumnInputs(), Align::Right},
                {text::findingsColumnReproduces(), Align::Right},
                {text::findingsColumnStatus()},
                {text::findingsColumnFunction()}},
               std::move(rows), 2);
    page.heading(text::findingsWhyHeading());
    page.table({{}, {}}, std::move(reasons), 2);
    page.gap();
    const std::string show =
        commandOn({"assay", "findings", "show", labelOf(findings.front().id)}, project);
    page.paragraph({text::findingsShowHint(show), Tone::Faint});
}

void addFindingGates(Page& page, const Message& heading, const FindingGateResults& results)
{
    if (results.empty())
        return;
    page.heading(heading);
    std::vector<Row> rows;
    for (const FindingGateResult& result : results) {
        rows.push_back({wordFor(result.gate), titleOf(result.gate), outcomeSpan(result.outcome()),
                        result.reason() != nullptr ? *result.reason() : Message()});
        for (const Violation& violation : result.checked().violations) {
            if (!rows.back().back().text.empty())
                rows.emplace_back(rows.back().size(), Span(""));
            rows.back().back() = violation.message;
        }
    }
    page.table({{}, {}, {}, {}}, std::move(rows), 2);
}

void addFinding(Page& page, const Finding& finding, const Path& project, bool verbose)
{
    const CrashRecord& crash = finding.crash;
    const std::string label = labelOf(finding.id);
    page.heading(crash.topFrame.empty() ? text::findingTitleNoFrame(label, crash.kind)
                                        : text::findingTitle(label, crash.kind, crash.topFrame));
    if (!crash.detail.empty())
        page.paragraph({crash.detail}, 2);
    for (const Message& reason : finding.whyOneGroup)
        page.paragraph(reason, 2);
    addVerdicts(page, finding, project);

    const std::size_t limit = listLimit(verbose);
    addFrames(page, text::findingStackHeading(), crash.stack, limit);
    addFrames(page, text::findingFreedHeading(), crash.freedBy, limit);
    addFrames(page, text::findingAllocatedHeading(), crash.allocatedBy, limit);
    if (finding.judgement)
        addJudgement(page, *finding.judgement);
    addInputs(page, finding, project, limit);
    if (!finding.notes.empty())
        page.heading(text::findingNotesHeading());
    for (const FindingNote& note : finding.notes) {
        page.line({{note.at, Tone::Faint}, {note.author, Tone::Faint}}, 2);
        page.quote(note.text, 4, SIZE_MAX);
    }
    if (verbose) {
        page.heading(text::findingReportHeading());
        page.quote(crash.report, 2, SIZE_MAX);
    }
}

} // namespace assay::cli
