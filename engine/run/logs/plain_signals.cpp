#include "engine/run/logs/plain_signals.h"

#include "engine/run/lines.h"
#include "engine/run/logs/frame_lines.h"
#include "engine/run/logs/kinds.h"

namespace assay::logs {
namespace {

constexpr std::size_t maxLines = 400;
constexpr std::string_view assertion = "Assertion `";

// The C library's words come first: they say more than the abort that follows them.
constexpr std::pair<std::string_view, std::string_view> signs[] = {
    {"*** stack smashing detected ***", "stack-smashing"},
    {"*** buffer overflow detected ***", "buffer-overflow"},
    {"free(): double free", "double-free"},
    {"double free or corruption", "double-free"},
    {"free(): invalid pointer", "bad-free"},
    {assertion, "ABRT"},
    {"terminate called ", "ABRT"},
    {"Segmentation fault", "SEGV"},
    {"segmentation fault", "SEGV"},
    {"SIGSEGV", "SEGV"},
    {"Bus error", "BUS"},
    {"SIGBUS", "BUS"},
    {"Floating point exception", "FPE"},
    {"SIGFPE", "FPE"},
    {"Illegal instruction", "ILL"},
    {"SIGILL", "ILL"},
    {"Trace/breakpoint trap", "TRAP"},
    {"Aborted", "ABRT"},
    {"SIGABRT", "ABRT"},
};

std::optional<std::string_view> signalIn(std::string_view text)
{
    for (const auto& [sign, kind] : signs) {
        if (contains(text, sign))
            return kind;
    }
    return std::nullopt;
}

// gcc gives a C function's name, and clang its whole declaration.
std::string nameInDeclaration(std::string_view declaration)
{
    const std::string_view head = declaration.substr(0, declaration.find('('));
    return std::string(head.substr(head.find_last_of(" *&") + 1));
}

// "program: file.c:12: function: Assertion `x' failed."
std::optional<Frame> frameOfAssertion(std::string_view line)
{
    const std::string_view head = line.substr(0, line.find(": " + std::string(assertion)));
    const std::size_t colon = head.rfind(": ");
    if (head.size() == line.size() || colon == std::string_view::npos)
        return std::nullopt;
    const std::string_view place = head.substr(0, colon);
    const std::size_t start = place.rfind(": ");
    return Frame{nameInDeclaration(head.substr(colon + 2)),
                 locationIn(start == std::string_view::npos ? place : place.substr(start + 2))};
}

} // namespace

std::optional<std::string_view> lastWordsIn(std::string_view line)
{
    for (const std::string_view opening : words(assertion, "terminate called ")) {
        if (const std::size_t at = line.find(opening); at != std::string_view::npos)
            return line.substr(at);
    }
    return std::nullopt;
}

std::optional<Report> readPlainSignal(std::string_view log)
{
    const std::optional<std::string_view> kind = signalIn(log);
    if (!kind)
        return std::nullopt;
    Report report{.kind = std::string(*kind), .harm = harmOfKind(*kind)};
    std::optional<Frame> asserted;
    std::size_t kept = 0;
    for (const std::string_view line : linesOf(log)) {
        const bool isFrame = kept > 0 && isFrameLine(line);
        if ((!isFrame && !signalIn(line)) || ++kept > maxLines)
            continue;
        report.text.append(line).push_back('\n');
        if (isFrame) {
            addFrame(frameIn(line), report.stack, report);
        } else if (const auto said = lastWordsIn(line)) {
            report.detail = *said;
            asserted = frameOfAssertion(line);
        }
    }
    if (report.stack.empty() && asserted)
        addFrame({.name = asserted}, report.stack, report);
    return report;
}

} // namespace assay::logs
