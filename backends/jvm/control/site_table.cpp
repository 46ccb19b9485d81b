#include "backends/jvm/control/site_table.h"

#include "engine/run/lines.h"

namespace assay {
namespace {

std::vector<std::string> cellsOfRow(std::string_view line)
{
    std::vector<std::string> cells(1);
    for (const char letter : line) {
        if (letter == '\t')
            cells.emplace_back();
        else
            cells.back() += letter;
    }
    return cells;
}

sites::Routine routineOfRow(const std::vector<std::string>& cells)
{
    const SourceLocation start{cells.at(3), std::stoi(cells.at(4))};
    return {cells.at(1), cells.at(2), start, {{.form = sites::Form::Body, .location = start}}};
}

sites::Site siteOfRow(const std::vector<std::string>& cells, const sites::Routine& routine)
{
    return {.form = sites::Form::Expression,
            .sink = fromWord<sites::SinkKind>(cells.at(1)),
            .flaw = fromWord<sites::Flaw>(cells.at(2)),
            .operation = cells.at(3),
            .location = {routine.location.file, std::stoi(cells.at(4))}};
}

} // namespace

void readSiteTable(std::string_view table, ControlCopy& copy)
{
    sites::Unit unit;
    std::vector<std::pair<SiteId, SiteId>> unwatched;
    for (const std::string_view line : linesOf(table)) {
        const std::vector<std::string> cells = cellsOfRow(line);
        if (cells.front() == "method")
            unit.routines.push_back(routineOfRow(cells));
        else if (cells.front() == "site" && !unit.routines.empty())
            unit.routines.back().sites.push_back(siteOfRow(cells, unit.routines.back()));
        else if (cells.front() == "unwatched")
            unwatched.emplace_back(std::stoi(cells.at(1)), std::stoi(cells.at(2)));
        else if (cells.front() == "unread")
            copy.unreadSources.push_back(cells.at(1));
    }
    copy.map.add(unit);
    for (const auto& [first, end] : unwatched) {
        for (SiteId id = first; id < end; ++id)
            copy.map.stopWatching(id);
    }
}

} // namespace assay
