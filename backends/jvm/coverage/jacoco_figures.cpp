#include "backends/jvm/coverage/jacoco_figures.h"

#include "engine/run/lines.h"

namespace assay {
namespace {

using FigureFields = std::vector<std::string_view>;

FigureFields fieldsOfFigure(std::string_view line)
{
    FigureFields fields;
    for (auto tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
        fields.push_back(line.substr(0, tab));
        line.remove_prefix(tab + 1);
    }
    return fields;
}

int numberOfFigure(std::string_view field)
{
    return static_cast<int>(numberAfter(field, "").value_or(0));
}

// One way of each pair comes first, so that a line with some ways taken has a branch that went one.
void addWays(CountedFunction& function, const CountedRegion& line, int covered, int all)
{
    const int pairs = all / 2;
    const auto taken = [&](int way) -> std::uint64_t { return way < covered ? 1 : 0; };
    for (int pair = 0; pair < pairs; ++pair)
        function.branches.push_back(
            {line.start, line.end, taken(pair), taken(all - 1 - pair), false, Ways::TwoUnnamed});
    if (all % 2 != 0)
        function.branches.push_back({line.start, line.end, taken(pairs), 0, false, Ways::One});
}

void addLineOfMethod(const FigureFields& fields, CountedFunction& function, LineCounts& lines)
{
    const int number = numberOfFigure(fields[1]);
    const CountedRegion line{
        {number, 1}, {number + 1, 1}, static_cast<std::uint64_t>(numberOfFigure(fields[2]))};
    addWays(function, line, numberOfFigure(fields[3]), numberOfFigure(fields[4]));
    if (number == 0)
        return;
    if (function.regions.empty())
        function.start.line = number;
    function.end = {number, 1};
    function.regions.push_back(line);
    lines[number] = std::max(lines[number], line.count);
}

} // namespace

Counts countsInFigures(std::string_view figures, const std::function<Path(const Path&)>& placeOf)
{
    constexpr std::size_t fieldsOfLine = 5;
    Counts counts{.onlyOfLibrary = true};
    std::map<std::string_view, std::string> places;
    for (const std::string_view line : linesOf(figures)) {
        const FigureFields fields = fieldsOfFigure(line);
        if (fields.size() != fieldsOfLine)
            continue;
        if (fields[0] == "M") {
            std::string& file = places[fields[3]];
            if (file.empty())
                file = placeOf(fields[3]);
            counts.lines.try_emplace(file);
            counts.functions.push_back(
                {.name = std::string(fields[2]),
                 .linkName = std::string(fields[1]),
                 .file = file,
                 .calls = static_cast<std::uint64_t>(numberOfFigure(fields[4]))});
        } else if (!counts.functions.empty()) {
            CountedFunction& function = counts.functions.back();
            addLineOfMethod(fields, function, counts.lines[function.file]);
        }
    }

    // Functions that start at one place would be taken for instances of a template.
    std::map<std::pair<std::string, int>, int> onLine;
    for (CountedFunction& function : counts.functions)
        function.start.column = ++onLine[{function.file, function.start.line}];
    return counts;
}

} // namespace assay
