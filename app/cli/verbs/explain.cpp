#include "engine/explain/explain.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/syntax/triage_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/followup/finding_calls.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/cli_help.def"

#include <fmt/format.h>

namespace assay::cli {
namespace {

Json readerJson(const Place& place)
{
    return {{"step", place.id}, {"parameter", place.parameter}};
}

Json rangeJson(const ByteRange& range)
{
    return {{"slice", range.slice},
            {"offset", range.offset},
            {"length", range.length},
            {"number", orNull(range.number)},
            {"readers", arrayOf(range.readers, readerJson)}};
}

Json argumentJson(const TracedArgument& argument)
{
    return {{"parameter", argument.parameter},
            {"given", argument.given},
            {"written", orNull(argument.written)}};
}

Json callJson(const TracedCall& call)
{
    return {{"step", call.step},
            {"function", call.symbol},
            {"turns", call.turns},
            {"outcome", wordFor(call.outcome)},
            {"arguments", arrayOf(call.arguments, argumentJson)},
            {"result", orNull(call.result)}};
}

Json jsonOf(const Explanation& explanation, const Path& project)
{
    return {{"input_size", explanation.inputSize},
            {"dropped", wordsOrNull(explanation.cut.dropped)},
            {"slices", arrayOf(explanation.cut.ranges, rangeJson)},
            {"calls", arrayOf(explanation.calls, callJson)},
            {"omitted_calls", explanation.omittedCalls},
            {"fault", explanation.fault ? faultJson(*explanation.fault, project) : Json()}};
}

std::string contentOf(const ByteRange& range, std::string_view input)
{
    constexpr std::size_t shownBytes = 8;
    if (range.number)
        return std::to_string(*range.number);
    std::vector<std::string> bytes;
    for (const unsigned char byte : input.substr(range.offset, std::min(range.length, shownBytes)))
        bytes.push_back(fmt::format("{:02x}", byte));
    return fmt::format("{}{}", fmt::join(bytes, " "), range.length > shownBytes ? " ..." : "");
}

void addRanges(Page& page, const std::vector<ByteRange>& ranges, std::string_view input)
{
    std::vector<Row> rows;
    for (const ByteRange& range : ranges) {
        std::vector<std::string> readers;
        for (const Place& place : range.readers)
            readers.push_back(place.parameter.empty() ? place.id
                                                      : place.id + "." + place.parameter);
        rows.push_back({Span(range.slice), Span(std::to_string(range.offset)),
                        Span(std::to_string(range.length)), Span(contentOf(range, input)),
                        Span(fmt::format("{}", fmt::join(readers, ", ")))});
    }
    page.table({{text::cliColumnSlice()},
                {text::cliColumnOffset(), Align::Right},
                {text::cliColumnLength(), Align::Right},
                {text::cliColumnContent()},
                {text::cliColumnGoesTo()}},
               std::move(rows), 2);
}

void addCall(Page& page, const TracedCall& call)
{
    Row title{{call.step, Tone::Faint}, {call.symbol, Tone::Strong}};
    if (!call.turns.empty())
        title.emplace_back(text::cliTurn(fmt::format("{}", fmt::join(call.turns, "."))));
    if (call.outcome == CallOutcome::Skipped)
        title.emplace_back(text::cliCallSkipped(), Tone::Caution);
    else if (call.outcome == CallOutcome::Faulted)
        title.emplace_back(text::cliCallFaulted(), Tone::Bad);
    else if (call.outcome == CallOutcome::Abandoned)
        title.emplace_back(text::cliCallAbandoned(), Tone::Caution);
    else if (call.result)
        title.emplace_back(text::cliCallReturned(*call.result));
    page.line(std::move(title), 2);

    std::vector<Row> rows;
    for (const TracedArgument& argument : call.arguments) {
        rows.push_back({Span(argument.parameter),
                        argument.written ? text::cliWritten(argument.given, *argument.written)
                                         : verbatim(argument.given)});
    }
    page.table({{}, {}}, std::move(rows), 6);
}

Page pageOf(const Explanation& explanation, std::string_view input)
{
    Page page;
    page.heading(text::cliInputHeading(explanation.inputSize));
    if (explanation.cut.dropped) {
        page.paragraph({*explanation.cut.dropped, Tone::Caution}, 2);
        return page;
    }
    if (!explanation.cut.ranges.empty())
        addRanges(page, explanation.cut.ranges, input);
    page.heading(text::cliCallsHeading());
    for (std::size_t index = 0; index < explanation.calls.size(); ++index) {
        if (index == explanation.omittedAt)
            page.noteCut(explanation.omittedCalls, 0, 2);
        addCall(page, explanation.calls[index]);
    }
    return page;
}

FindingCalls callsOf(const Invocation& invocation, const Path& subject, const Path& inputFile,
                     const RunOptions& options, const Backends& backends, const Job& job)
{
    if (subject.string().starts_with("F-") && !subject.has_extension() && !isThere(subject))
        return callsOfFinding({findingNamed(subject), inputFile, options}, backends, job);
    FindingCalls calls{readPlanOperand(invocation, subject)};
    if (inputFile.empty())
        throw invocation.missing("INPUT");
    calls.input = readBytes(inputFile, maxExplainedBytes);
    calls.explanation = explain(calls.plan, calls.input, options, backends, job);
    return calls;
}

} // namespace

Answer runExplain(const Invocation& invocation, const Backends& backends, const Job& job)
{
    Path planFile;
    Path inputFile;
    const RunOptions options =
        invocation.parse({{planOperand(planFile), {"INPUT", text::helpInput(), into(inputFile)}}});
    const auto [plan, input, explanation] =
        callsOf(invocation, planFile, inputFile, options, backends, job);

    Page page = pageOf(explanation, input);
    if (explanation.fault) {
        addFaults(page, text::cliFaultsHeading(), {*explanation.fault}, options.project,
                  invocation.isVerbose());
    }
    return {yesIf(!explanation.fault), jsonOf(explanation, options.project), page};
}

} // namespace assay::cli
