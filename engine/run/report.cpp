#include "engine/run/report.h"

#include "engine/run/lines.h"

#include <algorithm>

namespace assay {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t maxReportLines = 400;
constexpr std::size_t maxLeaks = 16; // of one report, which lists the largest first

constexpr std::pair<std::string_view, Harm> harms[] = {
    {"heap-buffer-overflow", Harm::Overflow},
    {"stack-buffer-overflow", Harm::Overflow},
    {"stack-buffer-underflow", Harm::Overflow},
    {"dynamic-stack-buffer-overflow", Harm::Overflow},
    {"global-buffer-overflow", Harm::Overflow},
    {"unknown-crash", Harm::Overflow}, // an access that straddles the end of a buffer
    {"stack-use-after-return", Harm::UseAfterFree},
    {"stack-use-after-scope", Harm::UseAfterFree},
    {"heap-use-after-free", Harm::UseAfterFree},
    {"double-free", Harm::UseAfterFree},
    {"bad-free", Harm::BadFree},
    {"alloc-dealloc-mismatch", Harm::BadFree},
    {"overwrites-const-input", Harm::InputOverwritten},
    {"timeout", Harm::Exhaustion},
    {"out-of-memory", Harm::Exhaustion},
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
std::vector<Lines> cutIntoReports(std::string_view errors)
{
    std::vector<Lines> reports;
    bool inside = false;
    for (const std::string_view line : linesOf(errors)) {
        if (opensReport(line)) {
            reports.emplace_back();
            inside = true;
        }
        const bool isSummary = line.starts_with("SUMMARY: ");
        if (inside && (isSummary || reports.back().size() < maxReportLines))
            reports.back().push_back(line);
        inside = inside && !isSummary;
    }
    return reports;
}

// libFuzzer's kinds are phrases; a sanitizer's are one word, with a place after it.
std::string kindOf(const Lines& lines)
{
    const std::string_view line = lines.back().starts_with("SUMMARY: ") ? lines.back() : lines[0];
    if (const auto phrase = textAfter(line, "libFuzzer: ")) {
        std::string kind(*phrase);
        std::ranges::replace(kind, ' ', '-');
        return kind;
    }
    const std::string_view rest = textAfter(line, "Sanitizer: ").value_or("undefined-behavior");
    return std::string(rest.substr(0, rest.find(' ')));
}

Harm harmOf(const Report& report)
{
    if (opensUndefinedBehaviour(linesOf(report.text).front()))
        return Harm::Undefined;
    if (contains(report.text, "address points to the zero page"))
        return Harm::NullAccess;
    const auto* known = std::ranges::find(harms, report.kind, [](auto& row) { return row.first; });
    return known == std::end(harms) ? Harm::Other : known->second;
}

// The stack that the frames after this line belong to; null for one that is of no interest.
RawStack* stackUnder(std::string_view heading, Report& report)
{
    if (contains(heading, "freed by thread"))
        return &report.freedBy;
    if (contains(heading, "allocated by thread") || contains(heading, "is located in stack of"))
        return &report.allocatedBy;
    return report.stack.empty() ? &report.stack : nullptr;
}

Report readReport(const Lines& lines)
{
    Report report{.kind = kindOf(lines)};
    RawStack* stack = nullptr;
    for (const std::string_view line : lines) {
        report.text.append(line).push_back('\n');
        if (!line.starts_with("    #"))
            stack = stackUnder(line, report);
        else if (const auto address = addressInFrameLine(line); address && stack)
            stack->push_back(*address);
        if (const auto file = textAfter(line, "' defined in '"); file && report.definedIn.empty())
            report.definedIn = file->substr(0, file->find_first_of(":'"));
    }
    report.harm = harmOf(report);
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
    }
    return leaks;
}

} // namespace

std::vector<Report> parseReports(std::string_view errors)
{
    std::vector<Report> reports;
    for (const Lines& lines : cutIntoReports(errors)) {
        if (contains(lines.front(), "detected memory leaks"))
            std::ranges::move(readLeaks(lines), std::back_inserter(reports));
        else
            reports.push_back(readReport(lines));
    }
    // An interpreter may say "runtime error" of its own input, and then no stack follows.
    std::erase_if(reports, [](const Report& report) {
        return report.harm == Harm::Undefined && report.stack.empty();
    });
    return reports;
}

std::optional<CodeAddress> addressInFrameLine(std::string_view line)
{
    const std::size_t open = line.find(" (");
    const std::size_t plus = line.rfind("+0x");
    if (!line.starts_with("    #") || plus == std::string_view::npos || open > plus)
        return std::nullopt;
    return CodeAddress{std::string(line.substr(open + 2, plus - open - 2)),
                       numberAfter(line.substr(plus), "+0x", 16).value_or(0)};
}

bool isUndefinedBehaviour(const Fault& fault)
{
    return opensUndefinedBehaviour(
        std::string_view(fault.report).substr(0, fault.report.find('\n')));
}

} // namespace assay
