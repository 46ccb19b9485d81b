#include "backends/libclang/comments.h"

#include "model/file/files.h"

#include <sstream>

namespace assay::libclang {
namespace {

constexpr std::size_t longestComment = 8000;

unsigned lineOf(CXSourceLocation location)
{
    unsigned line = 0;
    clang_getFileLocation(location, nullptr, &line, nullptr, nullptr);
    return line;
}

// A block comment that starts on the line straight after the declaration, and has a gap below it.
std::string_view commentBelow(CXCursor declaration)
{
    std::string_view rest = textAfter(declaration);
    rest.remove_prefix(std::min(rest.size(), rest.find('\n') + 1));
    const std::size_t end = rest.starts_with("/*") ? rest.find("*/") : std::string_view::npos;
    if (end == std::string_view::npos)
        return {};
    const std::string_view gap = rest.substr(end + 2);
    return gap.starts_with("\n\n") || gap.starts_with("\r\n\r\n") ? rest.substr(0, end + 2) : "";
}

std::string withoutMarkers(std::string_view comment)
{
    std::istringstream lines(decodeText(std::string(comment.substr(0, longestComment))));
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        if (line.ends_with("*/"))
            line.erase(line.find_last_not_of("*/ ") + 1);
        line.erase(0, line.find_first_not_of(" \t"));
        line.erase(0, line.find_first_not_of("/*!<"));
        line.erase(0, line.find_first_not_of(" \t"));
        text += line + "\n";
    }
    text.erase(text.find_last_not_of('\n') + 1);
    return text.erase(0, text.find_first_not_of('\n'));
}

} // namespace

std::string documentationOf(CXCursor declaration)
{
    const unsigned above = lineOf(clang_getRangeEnd(clang_Cursor_getCommentRange(declaration)));
    const unsigned start = lineOf(clang_getRangeStart(clang_getCursorExtent(declaration)));
    const std::string_view below = commentBelow(declaration);
    if (above + 1 < start && !below.empty())
        return withoutMarkers(below);
    return withoutMarkers(owned(clang_Cursor_getRawCommentText(declaration)));
}

} // namespace assay::libclang
