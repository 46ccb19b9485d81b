#include "engine/stopping/published_csv.h"

#include "engine/statistics/number_file.h"
#include "engine/stopping/rules.h"
#include "model/message/error.h"
#include "model/message/texts/statistics.def"
#include "model/text/characters.h"

#include <cmath>
#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr std::string_view publishedHeader =
    "Time,corpus_count,total_gen,edges_found,1,2,3,4,5,6,7,8,9,MAD";
constexpr auto digitNames = words("1", "2", "3", "4", "5", "6", "7", "8", "9");

using CsvCells = std::vector<std::string_view>;

CsvCells cellsOf(std::string_view line, char separator)
{
    CsvCells cells;
    std::size_t start = 0;
    bool isQuoted = false;
    for (std::size_t at = 0; at <= line.size(); ++at) {
        if (at == line.size() || (line[at] == separator && !isQuoted)) {
            cells.push_back(bareCell(line.substr(start, at - start)));
            start = at + 1;
        } else if (line[at] == '"') {
            isQuoted = !isQuoted;
        }
    }
    return cells;
}

struct CsvHeader {
    char separator = ',';
    std::map<std::string, std::size_t, std::less<>> columns;
    std::size_t lastFilled = 0;
};

// None if the line names no column of times.
std::optional<CsvHeader> headerIn(std::string_view line)
{
    if (line.starts_with('#'))
        line.remove_prefix(1);
    for (const char separator : {',', ';', '\t'}) {
        CsvHeader header{separator};
        const CsvCells cells = cellsOf(line, separator);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const std::string name = lowered(cells[index]);
            header.columns.emplace(name == "relative_time" ? "time" : name, index);
            header.lastFilled = name.empty() ? header.lastFilled : index;
        }
        if (header.columns.contains("time") && cells.size() > 1)
            return header;
    }
    return std::nullopt;
}

class CsvRow {
public:
    CsvRow(const Path& file, const CsvHeader& header, const NumberedLine& line)
        : m_file(file),
          m_header(header),
          m_line(line.number),
          m_cells(cellsOf(line.text, header.separator))
    {
        while (m_cells.size() > header.lastFilled + 1 && m_cells.back().empty())
            m_cells.pop_back();
        if (m_cells.size() != header.lastFilled + 1) {
            throw Error(ErrorKind::BadInput,
                        text::trialCsvRagged(file, m_line, m_cells.size(), header.lastFilled + 1));
        }
    }

    Snapshot snapshot() const
    {
        Snapshot snapshot{.seconds = required("time"),
                          .edges = count("edges_found"),
                          .corpusFiles = count("corpus_count"),
                          .crashes = count("saved_crashes"),
                          .generated = count("total_gen")};
        if (m_header.columns.contains(digitNames.front())) {
            DigitCounts& digits = snapshot.digits.emplace();
            for (std::size_t index = 0; index < digits.size(); ++index)
                digits.at(index) = whole(digitNames.at(index));
        }
        return snapshot;
    }

private:
    std::string_view cell(std::string_view name) const
    {
        const auto column = m_header.columns.find(name);
        return column == m_header.columns.end() ? std::string_view() : m_cells.at(column->second);
    }

    Error badCell(std::string_view name) const
    {
        return {ErrorKind::BadInput,
                text::trialCsvBadCell(m_file, m_line, name, shownCell(cell(name)))};
    }

    double required(std::string_view name) const
    {
        const std::optional<double> number = numberIn(cell(name));
        if (!number || *number < 0 || *number > 1e18)
            throw badCell(name);
        return *number;
    }

    std::int64_t whole(std::string_view name) const
    {
        const double number = required(name);
        const bool mayBeThousands = cell(name).ends_with(".000");
        if (number != std::floor(number) || mayBeThousands)
            throw badCell(name);
        return static_cast<std::int64_t>(number);
    }

    std::optional<std::int64_t> count(std::string_view name) const
    {
        return cell(name).empty() ? std::nullopt : std::optional(whole(name));
    }

    const Path& m_file;
    const CsvHeader& m_header;
    std::size_t m_line;
    CsvCells m_cells;
};

// What stands above the header, such as a title, is passed over.
std::vector<Snapshot> readSamples(const Path& file, std::span<const std::string_view> needed,
                                  std::string_view usualHeader)
{
    const std::string content = readText(file);
    std::optional<CsvHeader> header;
    std::vector<Snapshot> snapshots;
    for (const NumberedLine& line : filledLinesOf(content)) {
        if (!header) {
            header = headerIn(line.text);
            for (const std::string_view name : needed) {
                if (header && !header->columns.contains(name))
                    throw Error(ErrorKind::BadInput, text::trialCsvLacks(file, name, usualHeader));
            }
        } else if (!line.text.starts_with('#')) {
            const Snapshot snapshot = CsvRow(file, *header, line).snapshot();
            if (!snapshots.empty() && snapshot.seconds < snapshots.back().seconds)
                throw Error(ErrorKind::BadInput, text::trialCsvGoesBack(file, line.number));
            snapshots.push_back(snapshot);
        }
    }
    if (snapshots.empty()) {
        throw Error(ErrorKind::BadInput, header ? text::trialCsvEmpty(file)
                                                : text::trialCsvLacks(file, "Time", usualHeader));
    }
    return snapshots;
}

std::string cellOf(const std::optional<std::int64_t>& count)
{
    return count ? std::to_string(*count) : "";
}

} // namespace

std::vector<Snapshot> readPublishedCsv(const Path& file)
{
    return readSamples(file, digitNames, publishedHeader);
}

void addCrashesFromPlotData(std::vector<Snapshot>& snapshots, const Path& file)
{
    const std::vector<Snapshot> plotted =
        readSamples(file, words("saved_crashes"), "# relative_time, ..., saved_crashes, ...");
    for (Snapshot& snapshot : snapshots) {
        const auto later =
            std::ranges::upper_bound(plotted, snapshot.seconds, {}, &Snapshot::seconds);
        if (later != plotted.begin())
            snapshot.crashes = std::prev(later)->crashes;
    }
}

// The spaces are the published form's, whose first four cells come from `plot_data`.
std::optional<std::string> publishedCsvOf(std::span<const Snapshot> snapshots)
{
    std::string rows;
    for (const Snapshot& snapshot : snapshots) {
        if (const std::optional<double> mad = madOf(snapshot)) {
            rows += fmt::format("{}, {}, {}, {},{},{}\n", std::llround(snapshot.seconds),
                                cellOf(snapshot.corpusFiles), cellOf(snapshot.generated),
                                cellOf(snapshot.edges), fmt::join(*snapshot.digits, ","), *mad);
        }
    }
    if (rows.empty())
        return std::nullopt;
    return fmt::format("{}\n{}", publishedHeader, rows);
}

} // namespace assay
