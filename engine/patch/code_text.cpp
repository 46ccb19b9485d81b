#include "engine/patch/code_text.h"

#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"

#include <algorithm>

namespace assay::patch {
namespace {

// A literal that its line does not close is an apostrophe in prose, or part of a number.
std::size_t lengthOfLiteral(std::string_view rest)
{
    if (constexpr std::string_view block = R"(""")"; rest.starts_with(block))
        return std::min(rest.find(block, block.size()), rest.size() - block.size()) + block.size();
    for (std::size_t at = 1; at < rest.size() && rest[at] != '\n'; ++at) {
        if (rest[at] == rest.front())
            return at + 1;
        at += rest[at] == '\\' ? 1 : 0;
    }
    return 1;
}

std::string withoutComments(std::string_view rest)
{
    std::string code;
    while (!rest.empty()) {
        std::size_t length = 1;
        if (rest.starts_with("//")) {
            length = std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            length = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
            code += ' ';
            code.append(std::ranges::count(rest.substr(0, length), '\n'), '\n');
        } else {
            length = rest.front() == '"' || rest.front() == '\'' ? lengthOfLiteral(rest) : 1;
            code += rest.substr(0, length);
        }
        rest.remove_prefix(length);
    }
    return code;
}

// The tokeniser skips most directives, so their marks are hidden from it.
SourceTokens tokensOfLines(const std::vector<std::string>& lines)
{
    std::string text;
    for (const std::string& line : lines)
        text += (line.starts_with('#') ? "@" + line.substr(1) + "@" : line) + "\n";
    return tokensOfSource(text);
}

} // namespace

std::vector<std::string> linesOfCode(std::string_view source)
{
    constexpr std::string_view spaces = " \t\r\f";
    const std::string code = withoutComments(source);
    std::vector<std::string> lines;
    for (std::string_view line : linesOf(code)) {
        line.remove_prefix(std::min(line.find_first_not_of(spaces), line.size()));
        lines.emplace_back(line.substr(0, line.find_last_not_of(spaces) + 1));
    }
    return lines;
}

bool isSameCode(const std::vector<std::string>& lines, const std::vector<std::string>& others)
{
    return std::ranges::equal(tokensOfLines(lines), tokensOfLines(others),
                              [](const SourceToken& one, const SourceToken& other) {
                                  return one.kind == other.kind && one.text == other.text;
                              });
}

} // namespace assay::patch
