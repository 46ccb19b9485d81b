#include "engine/audit/bounds/lined_text.h"

#include <algorithm>

namespace assay::bounds {

LinedText LinedText::ofFile(std::string_view text)
{
    LinedText lined;
    int line = 1;
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    for (const char each : text) {
        if (each == lineEnd)
            lined.add('\n', line++);
        else if (each != '\r')
            lined.add(each, line);
    }
    return lined;
}

void LinedText::add(char character, int line)
{
    text += character;
    lines.push_back(line);
}

void LinedText::add(const LinedText& more)
{
    text += more.text;
    lines.insert(lines.end(), more.lines.begin(), more.lines.end());
}

LinedText LinedText::part(std::size_t from, std::size_t count) const
{
    from = std::min(from, text.size());
    LinedText piece{text.substr(from, count)};
    const auto first = lines.begin() + static_cast<std::ptrdiff_t>(from);
    piece.lines.assign(first, first + std::ssize(piece.text));
    return piece;
}

LinedText LinedText::trimmed() const
{
    const std::size_t first = text.find_first_not_of(" \t");
    return part(first, text.find_last_not_of(" \t") + 1 - first);
}

std::vector<LinedText> LinedText::split(std::string_view separators) const
{
    std::vector<LinedText> pieces;
    for (std::size_t from = text.find_first_not_of(separators); from != std::string::npos;) {
        const std::size_t end = text.find_first_of(separators, from);
        pieces.push_back(part(from, end - from));
        from = text.find_first_not_of(separators, end);
    }
    return pieces;
}

} // namespace assay::bounds
