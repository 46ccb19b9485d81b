#include "engine/run/logs/jvm_crash_log.h"

#include "engine/run/lines.h"
#include "engine/run/logs/frame_lines.h"
#include "engine/run/logs/java_frames.h"

#include <algorithm>

namespace assay::logs {
namespace {

using CrashLogLines = std::span<const std::string_view>;

constexpr std::string_view crashLogOpening =
    "# A fatal error has been detected by the Java Runtime Environment";

// From the line that starts so to the next empty one.
CrashLogLines paragraphAt(CrashLogLines lines, std::string_view opening)
{
    const auto first = std::ranges::find_if(
        lines, [&](std::string_view line) { return line.starts_with(opening); });
    return {first, std::find(first, lines.end(), "")};
}

// `C  [libnotes.so+0x1139]  copy_note+0x10`, or with `V` for the JVM's own code.
std::optional<PrintedFrame> nativeFrameIn(std::string_view line)
{
    const std::string_view place = textAfter(line, " [").value_or("");
    const std::size_t plus = place.find("+0x");
    if (!startsWithAny(line, words("C ", "V ")) || plus == std::string_view::npos)
        return std::nullopt;
    const CodeAddress address{std::string(place.substr(0, plus)),
                              numberAfter(place, "+0x", 16).value_or(0)};
    const std::string_view name = withoutIndent(textAfter(place, "]").value_or(""));
    if (name.empty())
        return PrintedFrame{address, Frame{std::string(place.substr(0, place.find(']')))}};
    return PrintedFrame{address, Frame{std::string(name.substr(0, name.rfind("+0x")))}};
}

// `j  a.b.Notes.read([B)I+4`, or once it is compiled `J 812 c1 a.b.Notes.read([B)I (9 bytes) @ ...`
std::optional<JavaFrame> calledMethodIn(std::string_view line)
{
    const std::size_t open = line.find('(');
    if (!startsWithAny(line, words("j ", "J ")) || open == std::string_view::npos)
        return std::nullopt;
    const std::size_t start = line.rfind(' ', open) + 1;
    const std::string_view function = line.substr(start, open - start);
    return JavaFrame{{std::string(function)}, containsAny(line, words(" java.", " jdk."))};
}

void addCrashFrames(CrashLogLines lines, Report& report)
{
    const CrashLogLines native = paragraphAt(lines, "Native frames:");
    for (const std::string_view line : native) {
        if (calledMethodIn(line))
            break;
        if (const auto frame = nativeFrameIn(line))
            addFrame(*frame, report.stack, report);
    }
    const CrashLogLines top = paragraphAt(lines, "# Problematic frame:");
    if (report.stack.empty() && top.size() > 1) {
        if (const auto frame = nativeFrameIn(textAfter(top[1], "# ").value_or("")))
            addFrame(*frame, report.stack, report);
    }

    // HotSpot cannot walk out of native code that has no frame pointers, but it knows these.
    const CrashLogLines java = paragraphAt(lines, "Java frames:");
    std::vector<JavaFrame> methods;
    for (const std::string_view line : java.empty() ? native : java) {
        if (auto method = calledMethodIn(line))
            methods.push_back(std::move(*method));
    }
    addJavaFrames(methods, report);
}

} // namespace

std::optional<Report> readJvmCrashLog(std::string_view text)
{
    const std::size_t start = text.find(crashLogOpening);
    if (start == std::string_view::npos)
        return std::nullopt;
    text.remove_prefix(start);
    const std::vector<std::string_view> lines = linesOf(text);

    Report report;
    for (const std::string_view opening :
         words(crashLogOpening, "Native frames:", "Java frames:", "siginfo:")) {
        for (const std::string_view line : paragraphAt(lines, opening))
            report.text.append(line).push_back('\n');
        report.text.push_back('\n');
    }
    const std::string_view signal = textAfter(report.text, "#  SIG").value_or("");
    report.kind =
        signal.empty() ? "jvm-internal-error" : signal.substr(0, signal.find_first_of(" \n"));
    if (report.kind == "SEGV" || report.kind == "BUS")
        report.access.address = numberAfter(report.text, "si_addr: 0x", 16);
    addCrashFrames(lines, report);
    return report;
}

} // namespace assay::logs
