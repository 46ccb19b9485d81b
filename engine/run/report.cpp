#include "engine/run/report.h"

#include "engine/run/lines.h"
#include "engine/run/logs/access_lines.h"
#include "engine/run/logs/android_log.h"
#include "engine/run/logs/frame_lines.h"
#include "engine/run/logs/java_trace.h"
#include "engine/run/logs/jvm_crash_log.h"
#include "engine/run/logs/kinds.h"
#include "engine/run/logs/log_cleaning.h"
#include "engine/run/logs/plain_signals.h"
#include "engine/run/logs/valgrind_log.h"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t maxReportLines = 400;
constexpr std::size_t maxLeaks = 16; // of one report, which lists the largest first

struct Passage {
    Lines lines;
    std::string_view lastWords; // the program's own, just before: an assertion that failed
};

bool opensUndefinedBehaviour(std::string_view line)
{
    return contains(line, ": runtime error: ");
}

bool opensReport(std::string_view line)
{
    const bool fromDetector = contains(line, "Sanitizer: ") || contains(line, "libFuzzer: ");
    const bool isHeadline = contains(line, "==ERROR: ") || contains(line, "== ERROR: ") ||
                            contains(line, "==WARNING: MemorySanitizer") ||
                            line.starts_with("WARNING: ThreadSanitizer");
    return (fromDetector && isHeadline) || opensUndefinedBehaviour(line);
}

// Each runs from its headline to its summary, or as far as the program got.
std::vector<Passage> cutIntoReports(std::string_view errors)
{
    std::vector<Passage> reports;
    std::string_view lastWords;
    bool inside = false;
    for (const std::string_view line : linesOf(errors)) {
        if (opensReport(line)) {
            reports.push_back({.lastWords = std::exchange(lastWords, {})});
            inside = true;
        } else if (const auto said = logs::lastWordsIn(line)) {
            lastWords = *said;
        }
        const bool isSummary = line.starts_with("SUMMARY: ");
        if (inside && (isSummary || reports.back().lines.size() < maxReportLines))
            reports.back().lines.push_back(line);
        inside = inside && !isSummary;
    }
    return reports;
}

Harm harmOf(const Report& report)
{
    if (opensUndefinedBehaviour(linesOf(report.text).front()))
        return Harm::Undefined;
    if (contains(report.text, "address points to the zero page"))
        return Harm::NullAccess;
    return logs::harmOfKind(report.kind);
}

// The stack that the frames after this line belong to; null for one that is of no interest.
RawStack* stackUnder(std::string_view heading, Report& report)
{
    constexpr auto origins =
        words("allocated by thread", "allocated here:", "is located in stack of",
              "Uninitialized value was created");
    if (contains(heading, "freed by thread"))
        return report.freedBy.empty() ? &report.freedBy : nullptr;
    if (containsAny(heading, origins))
        return report.allocatedBy.empty() ? &report.allocatedBy : nullptr;
    return report.stack.empty() ? &report.stack : nullptr;
}

Report readReport(const Lines& lines)
{
    Report report{.kind = logs::kindOf(lines.front(), lines.back()),
                  .reporter = logs::reporterOf(lines.front()),
                  .detail = std::string(textAfter(lines.front(), ": runtime error: ").value_or("")),
                  .access = logs::accessIn(lines)};
    RawStack* stack = nullptr;
    for (const std::string_view line : lines) {
        report.text.append(line).push_back('\n');
        if (!logs::isFrameLine(line))
            stack = stackUnder(line, report);
        else if (stack != nullptr)
            logs::addFrame(logs::frameIn(line), *stack, report);
        if (const auto file = textAfter(line, "' defined in '"); file && report.definedIn.empty())
            report.definedIn = file->substr(0, file->find_first_of(":'"));
    }
    if (contains(lines.front(), "HWAddressSanitizer"))
        report.kind = logs::kindOfTagFault(report.kind, report.text);
    report.harm = harmOf(report);
    logs::addJavaThread(lines, report);
    return report;
}

// One for each place that allocated. Indirect leaks only follow from direct ones, unless the lost
// objects all point at one another.
std::vector<Report> readLeaks(const Lines& lines)
{
    const auto opensDirect = [](std::string_view line) { return line.starts_with("Direct leak"); };
    const std::string_view opening =
        std::ranges::any_of(lines, opensDirect) ? "Direct leak" : "Indirect leak";
    std::vector<Report> leaks;
    for (auto line = lines.begin(); line != lines.end() && leaks.size() < maxLeaks; ++line) {
        if (!line->starts_with(opening))
            continue;
        Lines own{lines.front()};
        own.insert(own.end(), line, std::find(line, lines.end(), ""));
        Report& leak = leaks.emplace_back(readReport(own));
        leak.kind = "memory-leak";
        leak.harm = Harm::Leak;
        leak.access.size = numberAfter(*line, "leak of");
    }
    return leaks;
}

std::vector<Report> readAll(std::string_view text)
{
    std::vector<Report> reports = logs::readJavaTraces(text, logs::JavaTraces::Findings);
    for (const auto& [lines, lastWords] : cutIntoReports(text)) {
        if (contains(lines.front(), "detected memory leaks")) {
            std::ranges::move(readLeaks(lines), std::back_inserter(reports));
            continue;
        }
        Report& report = reports.emplace_back(readReport(lines));
        if (isAnyOf(report.kind, words("ABRT", "deadly-signal")))
            report.detail = lastWords;
    }
    // The JVM aborts once it has written its log, and the fuzzer then reports only that.
    if (auto crash = logs::readJvmCrashLog(text)) {
        std::erase_if(reports, [](const Report& each) {
            return each.reporter == Reporter::LibFuzzer && each.harm == Harm::Other;
        });
        reports.push_back(std::move(*crash));
    }
    std::ranges::move(logs::readValgrindLog(text), std::back_inserter(reports));
    std::ranges::move(logs::readAndroidLog(text), std::back_inserter(reports));
    return reports;
}

bool isUndefinedWithNoStack(const Report& report)
{
    return report.harm == Harm::Undefined && report.stack.empty();
}

// Unless it is asked to, UBSan prints one line, which starts with a file, a line and a column.
void giveFrameFromHeadline(Report& report)
{
    const std::string headline(linesOf(report.text).front());
    const std::string place = headline.substr(0, headline.find(": runtime error: "));
    const std::string word = place.substr(place.rfind(' ') + 1);
    const auto location = logs::locationIn(word);
    if (!location || std::ranges::count(word, ':') < 2)
        return;
    report.text = headline + '\n';
    const std::string name = Path(location->file).filename();
    logs::addFrame({.name = Frame{name, location}}, report.stack, report);
}

} // namespace

std::vector<Report> parseReports(std::string_view errors)
{
    // An interpreter may say "runtime error" of its own input, and then no stack follows.
    std::vector<Report> reports = readAll(errors);
    std::erase_if(reports, isUndefinedWithNoStack);
    return reports;
}

std::vector<Report> parseLog(std::string_view log)
{
    const std::string text = logs::cleanedLog(log);
    std::vector<Report> reports = readAll(text);
    for (Report& report : reports) {
        if (isUndefinedWithNoStack(report))
            giveFrameFromHeadline(report);
    }
    std::erase_if(reports, isUndefinedWithNoStack);
    if (reports.empty())
        reports = logs::readJavaTraces(text, logs::JavaTraces::All);
    if (std::ranges::none_of(reports, &Report::endedRun)) {
        if (auto signal = logs::readPlainSignal(text))
            reports.push_back(std::move(*signal));
    }
    return reports;
}

FaultClass Report::faultClass() const
{
    return logs::classOf(*this);
}

std::optional<CodeAddress> addressInFrameLine(std::string_view line)
{
    if (!logs::isFrameLine(line))
        return std::nullopt;
    const logs::PrintedFrame frame = logs::frameIn(line);
    if (frame.name || frame.address.module.empty())
        return std::nullopt;
    return frame.address;
}

bool isUndefinedBehaviour(const Fault& fault)
{
    return opensUndefinedBehaviour(
        std::string_view(fault.report).substr(0, fault.report.find('\n')));
}

} // namespace assay
