#include "engine/run/logs/java_trace.h"

#include "engine/run/lines.h"
#include "engine/run/logs/frame_lines.h"
#include "engine/run/logs/java_frames.h"
#include "engine/run/logs/kinds.h"

#include <algorithm>
#include <cctype>

namespace assay::logs {
namespace {

using TraceLines = std::span<const std::string_view>;

constexpr std::string_view findingOpening = "== Java Exception: ";
constexpr std::string_view threadOpening = "Exception in thread \"";
constexpr std::string_view causeOpening = "Caused by: ";
constexpr std::string_view detectorPackage = "com.code_intelligence.jazzer.sanitizers.";

constexpr std::size_t maxTraces = 1000;
constexpr std::size_t maxMessageLines = 40;
constexpr std::size_t maxDetailBytes = 500;
constexpr std::size_t maxFramesShown = 120; // of each exception, in a report's text

struct Thrown {
    std::string name;
    std::string message; // its first line
    std::vector<JavaFrame> frames;
};

struct JavaTrace {
    std::vector<Thrown> chain; // each is caused by the next
    std::string text;
};

// `java.io.IOException: truncated`
Thrown thrownIn(std::string_view line)
{
    const std::string_view name = line.substr(0, line.find_first_of(": \r"));
    const std::string_view message = textAfter(line, ": ").value_or("");
    return {std::string(name),
            std::string(message.substr(0, std::min(maxDetailBytes, message.find('\r'))))};
}

// What follows the opening words, if this line opens a trace.
std::optional<std::string_view> headlineIn(TraceLines lines, JavaTraces wanted)
{
    const std::string_view line = lines.front();
    if (const auto headline = textAfter(line, findingOpening))
        return headline;
    if (wanted == JavaTraces::Findings)
        return std::nullopt;
    if (line.starts_with(threadOpening))
        return textAfter(line, "\" ");
    const bool namesClass = contains(line.substr(0, line.find(':')), ".") &&
                            !contains(line.substr(0, line.find(':')), " ");
    const bool isBare = namesClass && lines.size() > 1 && javaFrameIn(lines[1]);
    return isBare ? std::optional(line) : std::nullopt;
}

bool followsTrace(std::string_view line)
{
    return contains(line, findingOpening) ||
           startsWithAny(line, words("DEDUP_TOKEN: ", "== libFuzzer", threadOpening));
}

// `... 3 more` stands for the outermost frames of the exception before.
void addSharedFrames(std::vector<Thrown>& chain, std::string_view line)
{
    if (chain.size() < 2)
        return;
    const std::vector<JavaFrame>& outer = chain[chain.size() - 2].frames;
    const auto shared = std::span(outer).last(
        std::min<std::size_t>(numberAfter(line, "...").value_or(0), outer.size()));
    chain.back().frames.insert(chain.back().frames.end(), shared.begin(), shared.end());
}

// Takes the trace off the front of `lines`.
JavaTrace takeTrace(TraceLines& lines, std::string_view headline)
{
    JavaTrace trace{{thrownIn(headline)}, std::string(lines.front()) + '\n'};
    bool isSuppressed = false;
    std::size_t messageLines = 0;
    std::size_t frames = 0;
    for (lines = lines.subspan(1); !lines.empty(); lines = lines.subspan(1)) {
        const std::string_view line = lines.front();
        const std::string_view own = withoutIndent(line);
        if (std::optional<JavaFrame> frame = javaFrameIn(own)) {
            if (!isSuppressed)
                trace.chain.back().frames.push_back(std::move(*frame));
            if (++frames > maxFramesShown)
                continue;
        } else if (own.starts_with(causeOpening) || own.starts_with("Suppressed: ")) {
            isSuppressed = !line.starts_with(causeOpening);
            if (!isSuppressed && !contains(line, "[CIRCULAR REFERENCE"))
                trace.chain.push_back(thrownIn(line.substr(causeOpening.size())));
            messageLines = frames = 0;
        } else if (own.starts_with("... ")) {
            if (!isSuppressed)
                addSharedFrames(trace.chain, own);
        } else if (frames > 0 || followsTrace(line) || ++messageLines > maxMessageLines) {
            break;
        }
        trace.text.append(line).push_back('\n');
    }
    return trace;
}

// `os-command-injection` for `OsCommandInjection`.
std::string hyphenated(std::string_view name)
{
    std::string word;
    bool afterSmall = false;
    for (const unsigned char letter : name) {
        if (afterSmall && std::isupper(letter) != 0)
            word += '-';
        afterSmall = std::islower(letter) != 0;
        word += static_cast<char>(std::tolower(letter));
    }
    return word;
}

// A harness may throw Jazzer's exceptions too, and then no detector is on the stack.
std::optional<std::string> detectorOf(const Thrown& thrown)
{
    if (!contains(thrown.name, ".FuzzerSecurityIssue"))
        return std::nullopt;
    for (const JavaFrame& each : thrown.frames) {
        const std::string_view name = classOfJavaMethod(each.frame.function);
        if (name.starts_with("jaz."))
            return "remote-code-execution";
        if (const auto detector = textAfter(name, detectorPackage))
            return hyphenated(detector->substr(0, detector->find('$')));
    }
    return std::nullopt;
}

Report reportOfTrace(JavaTrace trace)
{
    // A detector may give the library's own exception as the cause of what it reports.
    const auto detected = std::ranges::find_if(
        trace.chain, [](const Thrown& each) { return detectorOf(each).has_value(); });
    const bool isSink = detected != trace.chain.end();
    const Thrown& thrown = isSink ? *detected : trace.chain.back();
    Report report{.kind = detectorOf(thrown).value_or(thrown.name),
                  .text = std::move(trace.text),
                  .reporter = isSink ? Reporter::Jazzer : Reporter::Jvm,
                  .detail = thrown.message};
    report.harm = harmOfKind(report.kind);
    addJavaFrames(thrown.frames, report);
    return report;
}

std::vector<JavaTrace> tracesIn(std::string_view text, JavaTraces wanted)
{
    std::vector<JavaTrace> traces;
    const std::vector<std::string_view> all = linesOf(text);
    for (TraceLines lines = all; !lines.empty() && traces.size() < maxTraces;) {
        const std::optional<std::string_view> headline = headlineIn(lines, wanted);
        if (headline && !thrownIn(*headline).name.empty())
            traces.push_back(takeTrace(lines, *headline));
        else
            lines = lines.subspan(1);
    }
    return traces;
}

} // namespace

std::vector<Report> readJavaTraces(std::string_view text, JavaTraces wanted)
{
    std::vector<Report> reports;
    if (wanted == JavaTraces::Findings && !contains(text, findingOpening))
        return reports;
    for (JavaTrace& trace : tracesIn(text, wanted))
        reports.push_back(reportOfTrace(std::move(trace)));
    return reports;
}

std::vector<std::string> exceptionChainIn(std::string_view reportText)
{
    std::vector<std::string> names;
    const std::vector<JavaTrace> traces = tracesIn(reportText, JavaTraces::All);
    if (!traces.empty())
        std::ranges::transform(traces.front().chain, std::back_inserter(names), &Thrown::name);
    return names;
}

void addJavaThread(std::span<const std::string_view> lines, Report& report)
{
    std::vector<JavaFrame> chosen;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (!line->starts_with("Thread["))
            continue;
        std::vector<JavaFrame> frames;
        bool runsHarness = false;
        for (auto next = line + 1; next != lines.end(); ++next) {
            std::optional<JavaFrame> frame = javaFrameIn(*next);
            if (!frame)
                break;
            runsHarness = runsHarness || frame->frame.function.ends_with(javaEntryPoint);
            frames.push_back(std::move(*frame));
        }
        if (runsHarness || (chosen.empty() && contains(*line, "main,")))
            chosen = std::move(frames);
    }
    if (chosen.empty() || !report.stack.empty())
        return;
    addJavaFrames(chosen, report);
    if (report.harm == Harm::Exhaustion)
        report.reporter = Reporter::Jvm;
}

} // namespace assay::logs
