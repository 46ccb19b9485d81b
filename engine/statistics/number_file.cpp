#include "engine/statistics/number_file.h"

#include "model/message/error.h"
#include "model/message/texts/statistics.def"

#include <charconv>
#include <cmath>

namespace assay {
namespace {

std::string_view without(std::string_view text, std::string_view atEnds)
{
    const std::size_t first = text.find_first_not_of(atEnds);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(atEnds) + 1 - first);
}

} // namespace

std::vector<NumberedLine> filledLinesOf(std::string_view text)
{
    std::vector<NumberedLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        if (!without(line, " \t,;\"\x1a").empty())
            lines.push_back({number, line});
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    }
    return lines;
}

std::string_view bareCell(std::string_view cell)
{
    return without(cell, " \t\"");
}

std::optional<double> numberIn(std::string_view cell)
{
    cell = bareCell(cell);
    if (cell.starts_with('+') && !cell.starts_with("+-"))
        cell.remove_prefix(1);
    double number = 0;
    const char* last = cell.data() + cell.size();
    const auto [end, problem] = std::from_chars(cell.data(), last, number);
    if (problem != std::errc() || end != last || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::string shownCell(std::string_view cell)
{
    constexpr std::size_t longest = 40;
    cell = bareCell(cell);
    return std::string(cell.substr(0, longest)) + (cell.size() > longest ? "..." : "");
}

std::vector<double> readNumbers(const Path& file)
{
    const std::string content = readText(file, 16 * mebibyte);
    std::vector<double> numbers;
    for (const NumberedLine& line : filledLinesOf(content)) {
        const std::string_view cell = without(line.text.substr(0, line.text.find('#')), " \t,;");
        if (cell.empty())
            continue;
        const std::optional<double> number = numberIn(cell);
        if (!number)
            throw Error(ErrorKind::BadInput,
                        text::numbersBadLine(file, line.number, shownCell(cell)));
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace assay
