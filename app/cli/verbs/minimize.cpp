#include "app/cli/interruption.h"
#include "app/cli/output/terminal.h"
#include "app/cli/verbs/verb.h"
#include "app/wiring/monitor.h"
#include "engine/minimise/fed_run.h"
#include "model/message/texts/minimise.def"

#include <climits>
#include <cstdlib>

namespace assay::cli {
namespace {

constexpr int mostThreads = 1024;
constexpr double longestTimeout = 1e6;

// Decimal, 0x hexadecimal or 0 octal.
Flag zeroCharFlag(unsigned char& byte)
{
    const auto take = [&byte](const std::string& given) {
        char* end = nullptr;
        const long number = std::strtol(given.c_str(), &end, 0);
        if (given.empty() || *end != '\0' || number < 0 || number > UCHAR_MAX)
            throw badNumber("--zero-char", given, "0", "255");
        byte = static_cast<unsigned char>(number);
    };
    return {"--zero-char", "BYTE", text::helpMinimizeZeroChar(), take};
}

Take turnsOff(bool& isOn)
{
    return [&isOn](const std::string& /*given*/) { isOn = false; };
}

std::vector<Flag> flagsOf(MinimiseRequest& request)
{
    Script& script = request.script;
    BisectionOptions& bisection = request.bisection;
    return {
        {"--output", "FILE", text::helpMinimizeOutput(request.output), into(request.output)},
        numberFlag("-P,--num-threads", "N", text::helpMinimizeThreads(), request.workers, 0,
                   mostThreads),
        {"--stable", "", text::helpMinimizeStable(), into(bisection.stable)},
        numberFlag("-T,--timeout", "SECONDS", text::helpMinimizeTimeout(), script.timeoutSeconds,
                   0.0, longestTimeout),
        {"--limit", "RLIMIT_NAME=N", text::helpMinimizeLimit(), into(script.limits), Repeats::Yes},
        zeroCharFlag(bisection.zeroChar),
        {"--inherit-stdout", "", text::helpMinimizeInheritOutput(), into(script.inheritsOutput)},
        {"--inherit-stderr", "", text::helpMinimizeInheritErrors(), into(script.inheritsErrors)},
        {"-k,--no-terminate", "", text::helpMinimizeNoTerminate(), turnsOff(request.terminates)},
        {"--noverify", "", text::helpMinimizeNoVerify(), turnsOff(request.verifies)},
        {"--generate-dot", "", text::helpMinimizeDot(), into(request.writesDot)},
        {"--gen-intermediate", "", text::helpMinimizeIntermediate(), into(request.savesEachBest)},
        numberFlag("--bisect-skip-multiplier", "SHARE", text::helpMinimizeBisectSkip(),
                   bisection.bisectSkip, 0.0, 1.0),
        numberFlag("--zero-skip-multiplier", "SHARE", text::helpMinimizeZeroSkip(),
                   bisection.zeroSkip, 0.0, 1.0),
    };
}

MinimiseRequest readRequest(const Invocation& invocation, bool& monitors)
{
    MinimiseRequest request;
    Syntax syntax{{{"SCRIPT", text::helpMinimizeScript(), into(request.script.file)},
                   {"INPUT", text::helpMinimizeInput(), into(request.input)}},
                  flagsOf(request)};
    syntax.add({{"--monitor", "", text::helpMinimizeMonitor(), into(monitors)}});
    const RunOptions options = invocation.parse(syntax);
    if (request.input.empty())
        throw invocation.missing(request.script.file.empty() ? "SCRIPT" : "INPUT");
    if (request.output.empty())
        throw invocation.missing("--output FILE");
    // There is no project here, and to halfempty's users -o names the result.
    if (options.project != RunOptions().project && request.output == MinimiseRequest().output)
        request.output = options.project;
    if (request.workers == 0)
        request.workers = options.jobs;
    request.script.outputJoinsErrors = invocation.wantsJson();
    return request;
}

// These cannot wait for the answer, which a hang would keep from coming.
void warnNow(const Message& warning)
{
    Page page;
    page.paragraph({warning, Tone::Caution});
    const PageStyle style = styleOf(stderr);
    write(stderr, (style.width > 0 ? "\n" : "") + page.text(style));
}

MinimisedFile minimiseMonitored(const MinimiseRequest& request, const Backends& backends,
                                const Job& job)
{
    const std::unique_ptr<Viewer> window = openMonitor(warnNow);
    if (!window)
        return minimiseFile(request, backends, job, {.onWarning = warnNow});
    const MonitorFeed feed{[&](std::string_view lines) { window->write(lines); },
                           [](const Message& message) { return inWords(message); }};
    MinimisedFile result = minimiseWithFeed(request, backends, job, feed, warnNow);
    if (window->hasFailed())
        result.warnings.push_back(text::monitorFailed());
    return result;
}

Json jsonOf(const MinimisedFile& result)
{
    return {{"size", result.size},
            {"tests_run", result.testsRun},
            {"tests_discarded", result.testsDiscarded},
            {"original_size", result.originalSize},
            {"output", result.output.string()},
            {"dot", result.dotFile ? Json(result.dotFile->string()) : Json()},
            {"interrupted", result.stopped},
            {"warnings",
             arrayOf(result.warnings, [](const Message& each) { return Json(inWords(each)); })}};
}

Page pageOf(const MinimisedFile& result)
{
    Page page;
    page.paragraph(summaryOf(result));
    if (result.dotFile)
        page.paragraph(text::minimiseTreeSaved(*result.dotFile));
    for (const Message& warning : result.warnings)
        page.paragraph({warning, Tone::Caution});
    return page;
}

} // namespace

Answer runMinimize(const Invocation& invocation, const Backends& backends, const Job& job)
{
    bool monitors = false;
    const MinimiseRequest request = readRequest(invocation, monitors);
    const MinimisedFile result = monitors
                                     ? minimiseMonitored(request, backends, job)
                                     : minimiseFile(request, backends, job, {.onWarning = warnNow});
    const Exit exit =
        result.stopped ? static_cast<Exit>(Interruption::exitCode()) : yesIf(result.passes);
    return {exit, jsonOf(result), pageOf(result)};
}

} // namespace assay::cli
