#include "backends/libclang/harness/words.h"

#include <algorithm>
#include <cctype>
#include <span>

namespace assay::libclang {
namespace {

constexpr int longestTemplateList = 80;

bool endsLine(std::string_view space)
{
    for (std::size_t at = space.find('\n'); at != std::string_view::npos;
         at = space.find('\n', at + 1)) {
        const std::string_view before = space.substr(0, at);
        if (!before.ends_with('\\') && !before.ends_with("\\\r"))
            return true;
    }
    return false;
}

} // namespace

bool Word::isAmong(std::initializer_list<std::string_view> texts) const
{
    return std::ranges::find(texts, text) != texts.end();
}

Words::Words(CXTranslationUnit unit, CXFile file) : m_file(file)
{
    std::size_t size = 0;
    const char* start = clang_getFileContents(unit, file, &size);
    const std::string_view text(start ? start : "", start ? size : 0);
    CXToken* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(
        unit,
        clang_getRange(clang_getLocationForOffset(unit, file, 0),
                       clang_getLocationForOffset(unit, file, static_cast<unsigned>(text.size()))),
        &tokens, &count);
    unsigned done = 0;
    int directive = 0;
    for (const CXToken& token : std::span(tokens, count)) {
        const CXSourceRange extent = clang_getTokenExtent(unit, token);
        const FilePlace first = placeOf(clang_getRangeStart(extent));
        const unsigned end = placeOf(clang_getRangeEnd(extent)).offset;
        const std::size_t offset = text.find_first_not_of("\\\r\n", first.offset);
        if (clang_getTokenKind(token) == CXToken_Comment || offset >= end)
            continue;
        Word word{clang_getTokenKind(token), std::string(text.substr(offset, end - offset)),
                  std::string(text.substr(done, offset - done)), first.offset, first.line};
        if (done == 0 || endsLine(word.space))
            directive = word.text == "#" ? word.line : 0;
        word.directive = directive;
        m_words.push_back(std::move(word));
        done = end;
    }
    clang_disposeTokens(unit, tokens, count);
}

const Word& Words::operator[](int index) const
{
    static const Word none;
    return index >= 0 && index < size() ? m_words[static_cast<std::size_t>(index)] : none;
}

int Words::from(unsigned offset) const
{
    return static_cast<int>(std::ranges::lower_bound(m_words, offset, {}, &Word::offset) -
                            m_words.begin());
}

int Words::closerOf(int opener) const
{
    if ((*this)[opener].text == "<")
        return closerOfAngle(opener);
    int depth = 0;
    for (int at = opener; at < size(); ++at) {
        depth += (*this)[at].isAmong({"(", "[", "{"}) ? 1 : 0;
        if ((*this)[at].isAmong({")", "]", "}"}) && --depth == 0)
            return at;
    }
    return -1;
}

// Where `>>` also closes a list around this one, it is the closer all the same.
int Words::closerOfAngle(int opener) const
{
    int depth = 0;
    for (int at = opener; at >= 0 && at < opener + longestTemplateList; ++at) {
        const Word& word = (*this)[at];
        if (word.isAmong({";", "{", "}", ")", "]", "&&", "||", "?", "=", "==", ""}))
            break;
        if (word.isAmong({"(", "["}) && (at = closerOf(at)) < 0)
            break;
        depth += word.text == "<" ? 1 : 0;
        depth -= word.isAmong({">", ">>"}) ? static_cast<int>(word.text.size()) : 0;
        if (depth <= 0)
            return at;
    }
    return -1;
}

void Words::replace(int first, int last, std::string text, CXTokenKind kind)
{
    const auto begin = m_words.begin() + first;
    const auto end = m_words.begin() + last + 1;
    std::string breaks;
    for (auto word = begin + 1; word != end; ++word) {
        for (auto count = std::ranges::count(word->space, '\n'); count > 0; --count)
            breaks += begin->directive != 0 ? "\\\n" : "\n";
    }
    if (end != m_words.end())
        end->space.insert(0, breaks + " ");
    begin->text = std::move(text);
    begin->kind = kind;
    m_words.erase(begin + 1, end);
    m_isEdited = true;
}

std::string Words::joined() const
{
    std::string text;
    for (const Word& word : m_words)
        text += word.space + word.text;
    return text + "\n";
}

FilePlace placeOf(CXSourceLocation location)
{
    FilePlace place;
    unsigned line = 0;
    clang_getFileLocation(location, &place.file, &line, nullptr, &place.offset);
    place.line = static_cast<int>(line);
    return place;
}

FilePlace startOf(CXCursor cursor)
{
    return placeOf(clang_getRangeStart(clang_getCursorExtent(cursor)));
}

FilePlace endOf(CXCursor cursor)
{
    return placeOf(clang_getRangeEnd(clang_getCursorExtent(cursor)));
}

bool looksConstant(std::string_view name)
{
    name.remove_prefix(name.rfind('$') + 1);
    const auto isLower = [](unsigned char letter) { return std::islower(letter) != 0; };
    return std::ranges::none_of(name, isLower) ||
           (name.size() > 1 && name[0] == 'k' && name[1] >= 'A' && name[1] <= 'Z');
}

} // namespace assay::libclang
