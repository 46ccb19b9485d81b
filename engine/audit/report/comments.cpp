#include "engine/audit/report/comments.h"

#include "model/text/characters.h"

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

constexpr std::string_view marker = "assay-ignore";
constexpr std::string_view wholeFile = "-file";
constexpr int nextLineOfCode = -1;

std::size_t endOf(std::string_view text, std::string_view closer, std::size_t from)
{
    const std::size_t at = text.find(closer, from);
    return at == std::string_view::npos ? text.size() : at + closer.size();
}

std::size_t lengthOfLiteral(std::string_view text)
{
    std::size_t at = 1;
    while (at < text.size() && text[at] != text.front() && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return at + 1;
}

// Of the comment, literal, word or single character that `text` starts with.
std::size_t lengthOfToken(std::string_view text)
{
    if (text.starts_with("//"))
        return text.find('\n');
    if (text.starts_with("/*"))
        return endOf(text, "*/", 2);
    if (text.starts_with('"') || text.starts_with('\''))
        return lengthOfLiteral(text);
    const bool isNumber = text.front() >= '0' && text.front() <= '9';
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, [&](char each) {
                                    return isWordCharacter(each) || (isNumber && each == '\'');
                                }));
    if (word.ends_with('R') && text.substr(word.size()).starts_with('"')) {
        const std::size_t open = endOf(text, "(", word.size());
        const std::string delimiter(text.substr(word.size() + 1, open - word.size() - 2));
        return endOf(text, ")" + delimiter + "\"", open);
    }
    return std::max<std::size_t>(word.size(), 1);
}

std::string_view withoutEdges(std::string_view text, std::string_view edge)
{
    text.remove_prefix(std::min(text.find_first_not_of(edge), text.size()));
    return text.substr(0, text.find_last_not_of(edge) + 1);
}

// `rest` follows the marker.
IgnoreComment readComment(std::string_view rest, int line, bool followsCode)
{
    IgnoreComment comment{line, followsCode ? line : nextLineOfCode};
    if (rest.starts_with(wholeFile)) {
        comment.coveredLine = 0;
        rest.remove_prefix(wholeFile.size());
    }
    if (rest = withoutEdges(rest, " \t"); rest.starts_with('(')) {
        const std::size_t end = endOf(rest, ")", 0);
        std::istringstream list{std::string(rest.substr(0, end))};
        for (std::string code; std::getline(list, code, ',');)
            comment.codes.emplace_back(withoutEdges(code, "() \t"));
        rest.remove_prefix(end);
    }
    comment.justification = withoutEdges(rest, ":*/ \t\r\n");
    return comment;
}

} // namespace

bool IgnoreComment::covers(int violationLine, std::string_view code) const
{
    const auto names = [&](const std::string& each) {
        return code == each || code.starts_with(each + ".");
    };
    return (coveredLine == 0 || coveredLine == violationLine) &&
           (codes.empty() || std::ranges::any_of(codes, names));
}

std::vector<IgnoreComment> ignoreCommentsIn(std::string_view source)
{
    std::vector<IgnoreComment> comments;
    if (source.find(marker) == std::string_view::npos)
        return comments;
    int line = 1;
    int lastLineOfCode = 0;
    std::size_t placed = 0; // the comments whose line of code is known
    while (!source.empty()) {
        const std::string_view token = source.substr(0, lengthOfToken(source));
        source.remove_prefix(token.size());
        if (token.starts_with("//") || token.starts_with("/*")) {
            if (const std::string_view words = withoutEdges(token, "/* \t\r\n");
                words.starts_with(marker))
                comments.push_back(
                    readComment(words.substr(marker.size()), line, lastLineOfCode == line));
        } else if (!withoutEdges(token, " \t\r\n").empty()) {
            lastLineOfCode = line;
            for (; placed < comments.size(); ++placed) {
                if (comments[placed].coveredLine == nextLineOfCode)
                    comments[placed].coveredLine = line;
            }
        }
        line += static_cast<int>(std::ranges::count(token, '\n'));
    }
    return comments;
}

} // namespace assay
