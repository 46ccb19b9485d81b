// The verbs that take a finding further.
#include "app/cli/syntax/triage_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/followup/bisect.h"
#include "engine/followup/debugger.h"
#include "engine/followup/export_findings.h"
#include "engine/followup/recheck.h"
#include "model/file/shell_words.h"

// Set apart, or it would be sorted ahead of the headers that it needs.
#include "model/message/texts/followup.def"

#include <algorithm>

namespace assay::cli {
namespace {

Operand oneFinding(FindingId& id)
{
    return {"ID", text::helpFollowId(),
            [&id](const std::string& word) { id = findingNamed(word); }};
}

Operand someFindings(std::vector<FindingId>& ids)
{
    const auto take = [&ids](const std::string& word) { ids.push_back(findingNamed(word)); };
    return {"ID", text::helpFollowIds(), take, Repeats::Yes};
}

Flag rootFlag(Path& root)
{
    return {"--root", "DIR", text::helpFollowRoot(), into(root)};
}

FindingFormat formatNamed(const std::string& given, const Path& output)
{
    const std::string ending = output.extension();
    const std::string word = !given.empty() ? given : ending.empty() ? "folder" : ending.substr(1);
    if (word == "cc" || word == "java" || word == "junit")
        return FindingFormat::Source;
    const auto format = fromWord<FindingFormat>(word == "md" ? "markdown" : word);
    if (!format)
        throw Error(ErrorKind::BadInput, text::findingBadFormat(word));
    return *format;
}

Tone toneOf(RecheckOutcome outcome)
{
    if (outcome == RecheckOutcome::Fixed)
        return Tone::Good;
    return outcome == RecheckOutcome::NotRun ? Tone::Caution : Tone::Bad;
}

} // namespace

Answer runRecheck(const Invocation& invocation, const Backends& backends, const Job& job)
{
    RecheckRequest request;
    request.options =
        invocation.parseWithDevice({{someFindings(request.findings)}, {rootFlag(request.root)}});

    Json results = Json::array();
    std::vector<Row> rows;
    Exit exit = Exit::Yes;
    for (const Finding& finding : recheckFindings(request, backends, job)) {
        const FindingRecheck& result = finding.rechecks.back();
        results.push_back({{"id", labelOf(finding.id)},
                           {"outcome", wordFor(result.outcome)},
                           {"account", inWords(result.account)},
                           {"commit", result.commit.empty() ? Json() : Json(result.commit)}});
        rows.push_back({{labelOf(finding.id), Tone::Strong},
                        {wordFor(result.outcome), toneOf(result.outcome)},
                        result.account});
        if (result.outcome != RecheckOutcome::Fixed && exit != Exit::No)
            exit = result.outcome == RecheckOutcome::NotRun ? Exit::CannotRun : Exit::No;
    }
    Page page;
    page.table({{}, {}, {}}, std::move(rows));
    return {exit, {{"rechecks", results}}, page};
}

Answer runBisect(const Invocation& invocation, const Backends& backends, const Job& job)
{
    BisectRequest request;
    request.options =
        invocation.parse({{oneFinding(request.finding)},
                          {{"--good", "REVISION", text::helpBisectGood(), into(request.good)},
                           {"--bad", "REVISION", text::helpBisectBad(), into(request.bad)},
                           rootFlag(request.root)}});
    if (request.finding == 0)
        throw invocation.missing("ID");
    const FindingBisection result =
        bisectFinding(request, backends, job).bisection.value_or(FindingBisection());

    Page page;
    page.paragraph(result.account);
    for (const std::string& commit : result.candidates)
        page.paragraph({commit}, 2);
    return {yesIf(!result.commit.empty()),
            {{"commit", result.commit.empty() ? Json() : Json(result.commit)},
             {"candidates", result.candidates},
             {"account", inWords(result.account)}},
            page};
}

Answer runDebug(const Invocation& invocation, const Backends& backends, const Job& job)
{
    DebugRequest request;
    request.options = invocation.parse(
        {{oneFinding(request.finding)},
         {{"--terminal", "", text::helpDebugTerminal(), into(request.opensTerminal)}}});
    if (request.finding == 0)
        throw invocation.missing("ID");
    const Path script = debugFinding(request, backends, job);
    Page page;
    page.paragraph(text::debugScript(shellQuoted(script.string())));
    return {Exit::Yes, {{"script", pathJson(script)}}, page};
}

Answer runExportFindings(const Invocation& invocation, const Backends& backends, const Job& job)
{
    FindingExportRequest request;
    std::string format;
    request.options =
        invocation.parse({{someFindings(request.findings)},
                          {{"--format", "FORMAT", text::helpFindingFormat(), into(format)},
                           {"--output", "PATH", text::helpFindingOutput(), into(request.output)}}});
    if (request.output.empty())
        throw invocation.missing("--output PATH");
    request.format = formatNamed(format, request.output);
    const std::vector<Path> files = exportFindings(request, backends, job);
    Page page;
    page.paragraph(text::reportWritten(absolutePath(request.output)));
    return {Exit::Yes, {{"files", arrayOf(files, pathJson)}}, page};
}

} // namespace assay::cli
