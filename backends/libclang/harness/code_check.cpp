// Checks the tree against the tokens, since clang drops what it cannot parse and says little.
#include "backends/libclang/harness/code_reader.h"

namespace assay::libclang {

void CodeReader::cover(CXCursor cursor)
{
    m_covered.push_back({startOf(cursor).file, startOf(cursor).offset, endOf(cursor).offset});
}

bool CodeReader::isCovered(FilePlace place) const
{
    return std::ranges::any_of(m_covered, [&](const Span& span) {
        return span.file == place.file && span.from <= place.offset && place.offset < span.to;
    });
}

bool CodeReader::isMacroUse(FilePlace place) const
{
    return m_macroUses.contains({place.file, place.offset});
}

void CodeReader::see(CXCursor cursor, const std::string& name)
{
    m_seen.emplace(startOf(cursor).line, name);
}

// Each variable, call and jump that is written must be in the tree, on its line.
std::vector<parsed::Node> CodeReader::gapsIn(CXCursor body)
{
    const FilePlace start = startOf(body);
    const unsigned end = endOf(body).offset;
    const Words* words = m_unit.wordsOf(start.file);
    if (!words)
        return {};
    const auto isInside = [&](FilePlace place) {
        return place.file == start.file && place.offset >= start.offset && place.offset < end;
    };
    const auto at = [&](int line) {
        return Node{.form = Form::Gap, .file = fileOf(start.file), .line = line};
    };

    const std::unique_ptr<CXSourceRangeList, void (*)(CXSourceRangeList*)> skipped(
        clang_getSkippedRanges(m_unit.handle(), start.file), clang_disposeSourceRangeList);
    for (unsigned index = 0; index < skipped->count; ++index) {
        const FilePlace from = placeOf(clang_getRangeStart(skipped->ranges[index]));
        if (!isInside(from))
            continue;
        m_covered.push_back(
            {from.file, from.offset, placeOf(clang_getRangeEnd(skipped->ranges[index])).offset});
        m_file.skipped.push_back(at(from.line));
    }

    std::set<int> lines;
    for (int index = words->from(start.offset); index < words->from(end); ++index) {
        const Word& word = (*words)[index];
        const bool counts =
            word.isName() ? (*words)[index + 1].text == "(" ||
                                (m_inScope.contains(word.text) && (*words)[index + 1].text != ":" &&
                                 !(*words)[index - 1].isAmong({".", "->", "::", "goto", "struct"}))
                          : word.isAmong({"return", "goto", "break", "continue", "delete"});
        if (counts && word.directive == 0 && !m_seen.contains({word.line, word.text}) &&
            !isCovered({start.file, word.offset}))
            lines.insert(word.line);
    }
    for (const Complaint& error : m_unit.errors()) {
        const bool isUnresolved = error.says("undeclared identifier") && isMacroUse(error.place) &&
                                  !m_seen.contains({error.place.line, error.quoted()});
        if (isInside(error.place) &&
            (isUnresolved || (error.isOfSyntax && !error.says("namespace name"))))
            lines.insert(error.place.line);
    }
    std::vector<Node> gaps;
    std::ranges::transform(lines, std::back_inserter(gaps), at);
    return gaps;
}

} // namespace assay::libclang
