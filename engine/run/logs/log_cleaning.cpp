#include "engine/run/logs/log_cleaning.h"

#include "engine/run/lines.h"
#include "engine/run/logs/android_log.h"
#include "engine/run/logs/frame_lines.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace assay::logs {
namespace {

constexpr std::size_t maxPrefixBytes = 300;
constexpr std::size_t maxPrefixShapes = 32;
constexpr std::string_view noBreakSpace = "\u00a0"; // as a copy from a web page has

bool isDigit(char letter)
{
    return std::isdigit(static_cast<unsigned char>(letter)) != 0;
}

// The escape character survives a copy as itself, as `^[`, or as its picture.
std::size_t colourCodeLength(std::string_view text)
{
    for (const std::string_view opening : words("\x1b[", "^[[", "\u241b[")) {
        if (!text.starts_with(opening))
            continue;
        const std::size_t end = text.find_first_not_of("0123456789;?", opening.size());
        return end == std::string_view::npos ? text.size() : end + 1;
    }
    return 0;
}

std::string withoutControls(std::string_view log)
{
    std::string plain;
    plain.reserve(log.size());
    while (!log.empty()) {
        const std::size_t code = colourCodeLength(log);
        const bool endsLineTwice = log.starts_with("\r\n") || log.starts_with("\r\r");
        if (log.starts_with(noBreakSpace)) {
            plain.push_back(' ');
            log.remove_prefix(noBreakSpace.size());
            continue;
        }
        if (code == 0 && !endsLineTwice && log.front() != '\0')
            plain.push_back(log.front() == '\r' ? '\n' : log.front());
        log.remove_prefix(std::max<std::size_t>(code, 1));
    }
    return plain;
}

// A prefix's clock or counter differs from line to line, and so may the padding before it.
char shapeOf(char letter)
{
    if (isDigit(letter))
        return '0';
    return letter == '\t' ? ' ' : letter;
}

std::size_t lengthOfRun(std::string_view text)
{
    const char shape = shapeOf(text.front());
    if (shape != '0' && shape != ' ')
        return 1;
    const auto* end =
        std::ranges::find_if(text, [&](char letter) { return shapeOf(letter) != shape; });
    return static_cast<std::size_t>(end - text.begin());
}

std::string shapeOfPrefix(std::string_view prefix)
{
    std::string shape;
    for (prefix = withoutIndent(prefix); !prefix.empty(); prefix.remove_prefix(lengthOfRun(prefix)))
        shape.push_back(shapeOf(prefix.front()));
    return shape.substr(0, shape.find_last_not_of(' ') + 1);
}

std::string_view pastShape(std::string_view line, std::string_view shape)
{
    std::string_view rest = line;
    for (const char wanted : shape) {
        if (rest.empty() || shapeOf(rest.front()) != wanted)
            return line;
        rest.remove_prefix(lengthOfRun(rest));
    }
    return rest;
}

// Where `==123==` or a stack's first frame starts: no detector prints anything before either.
std::size_t startOfDetectorsText(std::string_view line)
{
    for (std::size_t at = line.find("=="); at < maxPrefixBytes; at = line.find("==", at + 1)) {
        const std::size_t end = line.find_first_not_of("0123456789", at + 2);
        if (end != std::string_view::npos && end > at + 2 && line.substr(end).starts_with("=="))
            return at;
    }
    return std::min({line.find("#0 0x"), line.find("#0  "), line.find("== Java Exception: "),
                     line.find("Exception in thread \""), startOfAndroidsText(line)});
}

std::set<std::string> prefixShapesIn(const std::vector<std::string_view>& lines)
{
    std::set<std::string> shapes;
    for (const std::string_view line : lines) {
        const std::size_t start = startOfDetectorsText(line);
        if (start < maxPrefixBytes && shapes.size() < maxPrefixShapes)
            shapes.insert(shapeOfPrefix(line.substr(0, start)));
    }
    return shapes;
}

std::string_view withoutPrefix(std::string_view line, const std::set<std::string>& shapes)
{
    std::string_view shortest = withoutIndent(line);
    for (const std::string& shape : shapes) {
        const std::string_view rest = withoutIndent(pastShape(withoutIndent(line), shape));
        if (rest.size() < shortest.size())
            shortest = rest;
    }
    return shortest;
}

// `own` is the part of `line` that is kept. Only its tab tells the cause of a suppressed exception
// from that of the one which escaped.
std::string_view indentOf(std::string_view own, std::string_view line)
{
    if (own.starts_with("Caused by: ") && contains(line, "\tCaused by: "))
        return "\t";
    return isFrameLine(own) ? "    " : "";
}

} // namespace

std::string cleanedLog(std::string_view log)
{
    const std::string plain = withoutControls(log);
    const std::vector<std::string_view> lines = linesOf(plain);
    const std::set<std::string> shapes = prefixShapesIn(lines);
    std::string cleaned;
    for (const std::string_view line : lines) {
        std::string_view own = withoutPrefix(line, shapes);
        own = own.substr(0, own.find_last_not_of(" \t") + 1);
        cleaned.append(indentOf(own, line)).append(own).push_back('\n');
    }
    return cleaned;
}

} // namespace assay::logs
