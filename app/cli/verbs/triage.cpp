#include "app/cli/interruption.h"
#include "app/cli/output/evidence_page.h"
#include "app/cli/output/finding_json.h"
#include "app/cli/output/finding_page.h"
#include "app/cli/syntax/triage_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/triage/take_logs.h"
#include "model/format/judgement_form.h"
#include "model/message/texts/triage_cli.def"

// Set apart, or it would be sorted ahead of the headers that it needs.
#include "model/message/texts/triage.def"

#include <cstdio>

namespace assay::cli {
namespace {

std::string readPastedLog()
{
    std::string log;
    std::string piece(mebibyte, '\0');
    while (log.size() < maxLogBytes && std::feof(stdin) == 0 && std::ferror(stdin) == 0)
        log.append(piece, 0, std::fread(piece.data(), 1, piece.size(), stdin));
    if (log.empty())
        throw Error(ErrorKind::BadInput, text::logHasNoReport(text::logPasted()));
    return log;
}

Json jsonOf(const TriageResult& result, const Path& project)
{
    const auto passedOver = [](const PassedOver& each) {
        return Json{{"file", each.file.empty() ? Json() : pathJson(each.file)},
                    {"reason", inWords(each.why)}};
    };
    const auto said = [](const Message& message) { return inWords(message); };
    return {{"findings", findingsJson(result.findings, project)},
            {"inputs_run", result.inputsRun},
            {"passed_over", arrayOf(result.passedOver, passedOver)},
            {"remarks", arrayOf(result.remarks, said)},
            {"audit", toJson(result.audit)},
            {"interrupted", result.interrupted},
            {"project", pathJson(project)}};
}

Page pageOf(const TriageResult& result, const Path& project, std::size_t limit)
{
    Page page;
    page.heading(result.inputsRun > 0
                     ? text::triageHeading(result.findings.size(), result.inputsRun)
                     : text::findingsHeading(result.findings.size()));
    addFindings(page, result.findings, project);
    addFindingGates(page, text::findingsAuditHeading(), result.audit);
    if (!result.passedOver.empty())
        page.heading(text::findingsPassedOverHeading(result.passedOver.size()));
    for (const PassedOver& each : firstOf(result.passedOver, limit))
        page.line({Span(each.file.string()), each.why}, 2);
    page.noteCut(result.passedOver.size(), limit, 2);
    for (const Message& remark : result.remarks) {
        page.gap();
        page.paragraph({remark, Tone::Caution});
    }
    return page;
}

} // namespace

Answer runTriage(const Invocation& invocation, const Backends& backends, const Job& job)
{
    TriageArguments arguments = triageArguments(invocation);
    if (arguments.readsStandardInput)
        arguments.request.pastedLog = readPastedLog();
    TriageResult result = triage(arguments.request, backends, job);
    for (const std::string& flag : arguments.unneededFlags)
        result.remarks.push_back(text::triageFlagUnneeded(flag));

    const Path& project = arguments.request.options.project;
    return {result.interrupted ? static_cast<Exit>(Interruption::exitCode())
                               : yesIf(result.findings.empty()),
            jsonOf(result, project), pageOf(result, project, listLimit(invocation.isVerbose()))};
}

} // namespace assay::cli
