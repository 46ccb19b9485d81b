#include "engine/minimise/minimise_file.h"

#include "model/message/texts/minimise.def"

#include <atomic>
#include <fmt/format.h>
#include <mutex>

namespace assay {
namespace {

constexpr std::size_t largestInput = 4096 * mebibyte;

Path dotFileOf(const MinimiseRequest& request)
{
    return request.output.string() + ".dot";
}

// Found now, a place that cannot be written costs no hours of work.
void checkDestination(const Path& file, const MinimiseRequest& request)
{
    std::error_code missing;
    for (const Path& own : {request.input, request.script.file}) {
        // Through a folder that is not there yet, as in `new/../crash`, a file has no identity.
        const Path resolved = std::filesystem::weakly_canonical(absolutePath(file), missing);
        if (std::filesystem::equivalent(file, own, missing) ||
            std::filesystem::equivalent(resolved, own, missing))
            throw Error(ErrorKind::BadInput, text::minimiseWouldOverwrite(own));
    }
    const auto status = std::filesystem::status(file, missing);
    if (!file.has_filename() || (exists(status) && !is_regular_file(status)))
        throw Error(ErrorKind::BadInput, text::minimiseOutputNotAFile(file));
    const ScratchFolder probe(absolutePath(file).parent_path());
}

Message whyItFailed(const ScriptRun& run, const Script& script)
{
    if (run.timedOut)
        return text::minimiseScriptTimedOut(fmt::format("{}", script.timeoutSeconds));
    return run.ending == Ending::Exited ? text::minimiseScriptExited(run.code)
                                        : text::minimiseScriptSignalled(run.code);
}

// The script's runs, and what the user should hear of them.
class ScriptLog {
public:
    ScriptLog(const MinimiseRequest& request, std::string_view original)
        : m_request(request), m_original(original)
    {
    }

    bool note(ScriptRun run, std::span<const std::string_view> pieces)
    {
        const bool passed = run.passed();
        m_timeouts += run.timedOut ? 1 : 0;
        m_forks += run.forked ? 1 : 0;
        const bool isOriginal =
            m_original.empty() || (pieces.size() == 1 && pieces[0].data() == m_original.data() &&
                                   pieces[0].size() == m_original.size());
        if (isOriginal)
            m_onOriginal = std::move(run);
        return passed;
    }

    Error refusal() const
    {
        return {ErrorKind::BadInput,
                text::minimiseInputFails(m_request.input, m_request.script.file,
                                         whyItFailed(m_onOriginal, m_request.script)),
                {{m_request.script.file}, m_onOriginal.errors}};
    }

    std::vector<Message> warnings(const Shrunk& shrunk) const
    {
        std::vector<Message> warnings;
        if (!shrunk.anyPassed)
            warnings.push_back(text::minimiseNeverPassed(m_request.script.file));
        else if (shrunk.best.size() == 0)
            warnings.push_back(text::minimiseAlwaysPasses(m_request.script.file));
        if (m_timeouts > 0)
            warnings.push_back(text::minimiseSomeTimedOut(m_timeouts.load()));
        if (m_forks > 0)
            warnings.push_back(text::minimiseScriptForks(m_forks.load()));
        return warnings;
    }

private:
    const MinimiseRequest& m_request;
    std::string_view m_original;
    ScriptRun m_onOriginal;
    std::atomic<int> m_timeouts = 0;
    std::atomic<int> m_forks = 0;
};

ScriptTest prepareScript(const MinimiseRequest& request, const Backends& backends,
                         const MinimiseWatcher& watcher)
{
    const auto warn = [&watcher, &request, once = std::make_shared<std::once_flag>()] {
        if (watcher.onWarning)
            std::call_once(
                *once, watcher.onWarning,
                text::minimiseScriptIsSlow(request.script.file, ScriptRunner::slow.count()));
    };
    return backends.scriptRunner->prepare(request.script, warn);
}

} // namespace

MinimisedFile minimiseFile(const MinimiseRequest& request, const Backends& backends, const Job& job,
                           const MinimiseWatcher& watcher)
{
    const ScriptTest test = prepareScript(request, backends, watcher);
    const std::string original = readBytes(request.input, largestInput);
    checkDestination(request.output, request);
    if (request.writesDot)
        checkDestination(dotFileOf(request), request);

    ScriptLog log(request, original);
    BisectionTree tree;
    Speculation speculation{.bisection = request.bisection,
                            .workers = request.workers,
                            .verifies = request.verifies,
                            .terminates = request.terminates};
    speculation.passes = [&](std::size_t /*worker*/, std::span<const std::string_view> pieces,
                             const std::stop_token& unwanted) {
        return log.note(test(pieces, unwanted), pieces);
    };
    speculation.onNode = [&](const TreeNode& node) {
        if (request.writesDot)
            tree.update(node);
        if (watcher.onNode)
            watcher.onNode(node);
    };
    speculation.onBetter = [&](const Splice& best) {
        job.stage(text::minimiseBestSoFar(best.size()));
        if (request.savesEachBest)
            writeFile(request.output, best.bytes());
    };

    job.stage(text::minimiseBestSoFar(original.size()));
    const Shrunk shrunk = shrink(original, speculation, job.stop);
    if (shrunk.conclusion == Conclusion::OriginalFails)
        throw log.refusal();
    writeFile(request.output, shrunk.best.bytes());
    if (request.writesDot)
        writeFile(dotFileOf(request), dotOf(tree, request.input.filename().string()));
    return {.output = absolutePath(request.output),
            .dotFile =
                request.writesDot ? std::optional(absolutePath(dotFileOf(request))) : std::nullopt,
            .originalSize = original.size(),
            .size = shrunk.best.size(),
            .testsRun = shrunk.testsRun,
            .testsDiscarded = shrunk.testsDiscarded,
            .stopped = shrunk.conclusion == Conclusion::Stopped,
            .passes = shrunk.anyPassed,
            .warnings = log.warnings(shrunk)};
}

Message summaryOf(const MinimisedFile& result)
{
    const auto sentence = [&](const auto& which) {
        return which(result.originalSize, result.size, result.testsRun, result.output);
    };
    return result.stopped ? sentence(text::minimiseStopped) : sentence(text::minimiseDone);
}

std::vector<std::string> commandFor(const MinimiseRequest& request)
{
    const MinimiseRequest usual;
    std::vector<std::string> words{"assay",
                                   "minimize",
                                   absolutePath(request.script.file),
                                   absolutePath(request.input),
                                   "--output",
                                   absolutePath(request.output)};
    const auto add = [&](const char* flag, auto value, auto usualValue) {
        if (value != usualValue)
            words.insert(words.end(), {flag, fmt::format("{}", value)});
    };
    add("--num-threads", request.workers, usual.workers);
    add("--timeout", request.script.timeoutSeconds, usual.script.timeoutSeconds);
    add("--zero-char", int{request.bisection.zeroChar}, int{usual.bisection.zeroChar});
    add("--bisect-skip-multiplier", request.bisection.bisectSkip, usual.bisection.bisectSkip);
    add("--zero-skip-multiplier", request.bisection.zeroSkip, usual.bisection.zeroSkip);
    for (const std::string& limit : request.script.limits)
        words.insert(words.end(), {"--limit", limit});
    for (const auto& [flag, isOn] : {std::pair{"--stable", request.bisection.stable},
                                     {"--inherit-stdout", request.script.inheritsOutput},
                                     {"--inherit-stderr", request.script.inheritsErrors},
                                     {"--no-terminate", !request.terminates},
                                     {"--noverify", !request.verifies},
                                     {"--generate-dot", request.writesDot},
                                     {"--gen-intermediate", request.savesEachBest}}) {
        if (isOn)
            words.emplace_back(flag);
    }
    return words;
}

} // namespace assay
