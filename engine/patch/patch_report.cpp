#include "engine/patch/patch_report.h"

#include "engine/patch/wording.h"
#include "model/file/files.h"
#include "model/message/texts/patch.def"
#include "model/text/quantities.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t rowsInBrief = 12;
constexpr std::size_t linesOfReport = 40;
constexpr std::string_view notMeasured = "-";

void addTable(Page& page, const Message& title, const std::vector<Column>& columns,
              std::vector<Row> rows, bool whole)
{
    if (rows.empty())
        return;
    const std::size_t total = rows.size();
    const std::size_t shown = whole ? total : std::min(total, rowsInBrief);
    rows.resize(shown, {});
    page.heading(title);
    page.table(columns, std::move(rows), 2);
    page.noteCut(total, shown, 2);
}

Span shareOf(const std::optional<LinesRun>& lines)
{
    if (!lines)
        return {notMeasured, Tone::Faint};
    return {fmt::format("{}/{}", lines->run, lines->total),
            lines->run == 0 ? Tone::Caution : Tone::Plain};
}

Span executionsOf(const std::optional<FuzzingEffort>& effort)
{
    if (!effort)
        return {notMeasured, Tone::Faint};
    return {quantityText(static_cast<double>(effort->executions), Quantity::Count)};
}

void addRegion(Page& page, const PatchCheck& check, bool whole)
{
    std::vector<Row> rows;
    for (const RegionFunction& function : check.region) {
        if (function.role == RegionRole::Caller && !function.isEntryPoint)
            continue;
        const Message role = function.isAdded                       ? text::patchRoleAdded()
                             : function.role == RegionRole::Touched ? text::patchRoleTouched()
                             : function.role == RegionRole::Caller
                                 ? text::patchRoleEntry()
                                 : text::patchRoleDepth(function.depth);
        const std::string file = Path(function.location.file).filename();
        rows.push_back({role,
                        shareOf(function.before),
                        shareOf(function.after),
                        Span(function.name),
                        {fmt::format("{}:{}", file, function.location.line), Tone::Faint}});
    }
    addTable(page, text::patchRegionHeading(),
             {{},
              {text::patchColumnBefore(), Align::Right},
              {text::patchColumnAfter(), Align::Right},
              {text::patchColumnFunction()},
              {}},
             std::move(rows), whole);
}

void addAttempts(Page& page, const PatchCheck& check, bool whole)
{
    std::vector<Row> rows;
    for (const bool accepted : {true, false}) {
        for (const HarnessAttempt& attempt : check.attempts) {
            if ((attempt.outcome == AttemptOutcome::Accepted) != accepted)
                continue;
            rows.push_back(
                {{describe(attempt.outcome), accepted ? Tone::Good : Tone::Faint},
                 executionsOf(attempt.before),
                 executionsOf(attempt.after),
                 Span(attempt.name),
                 {attempt.reasons.empty() ? Message() : attempt.reasons.front(), Tone::Faint}});
        }
    }
    addTable(page, text::patchHarnessesHeading(),
             {{},
              {text::patchColumnBefore(), Align::Right},
              {text::patchColumnAfter(), Align::Right},
              {text::patchColumnHarness()},
              {}},
             std::move(rows), whole);
}

void addFaults(Page& page, const PatchCheck& check, bool whole)
{
    std::vector<Row> rows;
    for (const PatchFault& fault : check.faults) {
        const Tone tone = fault.isWitness                  ? Tone::Bad
                          : fault.fate == FaultFate::Fixed ? Tone::Good
                                                           : Tone::Caution;
        rows.push_back({{describe(fault.fate), tone},
                        describeCrash(fault.before),
                        describeCrash(fault.after)});
    }
    addTable(page, text::patchFaultsHeading(),
             {{}, {text::patchColumnBefore()}, {text::patchColumnAfter()}}, std::move(rows), true);

    for (const PatchFault& fault : check.faults) {
        if (!whole && !fault.isWitness && fault.fate != FaultFate::Introduced)
            continue;
        page.heading(fault.isWitness ? text::patchWitnessHeading(describeCrash(fault.crash()))
                                     : text::patchFaultHeading(describe(fault.fate),
                                                               describeCrash(fault.crash())));
        page.paragraph(fault.why, 2);
        page.paragraph(fault.isMinimised ? text::patchMinimisedInputAt(fault.input)
                                         : text::patchInputAt(fault.input),
                       2);
        page.paragraph(text::patchHarnessAt(check.attempts.at(fault.attempt).harness), 2);
        if (whole)
            page.quote(fault.crash().report, 4, linesOfReport);
    }
}

void addSentences(Page& page, const Message& title, const std::vector<Message>& sentences)
{
    if (!sentences.empty())
        page.heading(title);
    for (const Message& sentence : sentences)
        page.paragraph(sentence, 2);
}

} // namespace

Page patchReport(const PatchCheck& check, bool whole)
{
    Page page;
    page.heading(text::patchHeading(check.patch, check.target));
    addRegion(page, check, whole);
    addAttempts(page, check, whole);
    addFaults(page, check, whole);
    if (whole || check.verdict != PatchVerdict::Incomplete)
        addSentences(page, text::patchGapsHeading(), check.notExercised);
    addSentences(page, text::patchRemarksHeading(), check.remarks);
    page.gap();
    constexpr std::array tones{Tone::Bad, Tone::Good, Tone::Caution};
    page.line(
        {{wordFor(check.verdict), tones.at(static_cast<std::size_t>(check.verdict))}, check.why});
    return page;
}

} // namespace assay
