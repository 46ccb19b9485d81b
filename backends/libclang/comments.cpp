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

std::string_view withoutIndent(std::string_view text)
{
    return text.substr(std::min(text.size(), text.find_first_not_of(" \t")));
}

std::string_view nextLine(std::string_view text)
{
    const std::size_t end = text.find('\n');
    return end == std::string_view::npos ? "" : withoutIndent(text.substr(end + 1));
}

// The block comment, or the line comment, that the text starts with.
std::string_view commentAt(std::string_view text)
{
    if (text.starts_with("//"))
        return text.substr(0, text.find('\n'));
    const std::size_t end = text.starts_with("/*") ? text.find("*/") : std::string_view::npos;
    return end == std::string_view::npos ? "" : text.substr(0, end + 2);
}

// One that starts on the line after the text's first, and has a gap or a directive below it.
std::string_view commentBelow(std::string_view text)
{
    const std::string_view below = nextLine(text);
    const std::string_view comment = commentAt(below);
    const std::string_view gap = nextLine(below.substr(comment.size()));
    const bool standsApart =
        gap.empty() || gap.starts_with('\n') || gap.starts_with('\r') || gap.starts_with("#e");
    return standsApart ? comment : "";
}

std::string_view commentBeside(std::string_view text)
{
    return commentAt(text.substr(std::min(text.size(), text.find_first_not_of("); \t"))));
}

// Whether the comment above a declaration belongs to the one before it.
bool trailsAnother(std::string_view before, std::string_view comment)
{
    const std::size_t start = before.rfind(comment);
    if (start == std::string_view::npos)
        return false;
    const std::size_t end = before.substr(0, start).find_last_not_of(" \t\r\n");
    if (end == std::string_view::npos || before[end] != ';')
        return false;
    const std::string_view rest = before.substr(end);
    return !commentBeside(rest).empty() || !commentBelow(rest).empty();
}

// A macro that stands for a function may be documented by a prototype inside a comment.
std::string_view commentWithPrototype(CXCursor macro)
{
    const std::string_view before = textBefore(macro);
    const std::string call = " " + nameOf(macro) + "(";
    for (auto at = before.find(call); at != std::string_view::npos;
         at = before.find(call, at + 1)) {
        const std::size_t start = before.rfind("/*", at);
        if (start == std::string_view::npos || before.find("*/", start) < at)
            continue;
        if (before.substr(std::min(before.size(), before.find(')', at))).starts_with(");"))
            return commentAt(before.substr(start));
    }
    return {};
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
    const std::string attached = owned(clang_Cursor_getRawCommentText(declaration));
    const bool isOwn = !attached.empty() && !trailsAnother(textBefore(declaration), attached);
    if (isOwn && above + 1 >= start)
        return withoutMarkers(attached);
    const std::string_view after = textAfter(declaration);
    for (const std::string_view other : {commentBeside(after), commentBelow(after)}) {
        if (!other.empty())
            return withoutMarkers(other);
    }
    if (declaration.kind == CXCursor_MacroDefinition)
        return withoutMarkers(commentWithPrototype(declaration));
    return isOwn ? withoutMarkers(attached) : "";
}

} // namespace assay::libclang
