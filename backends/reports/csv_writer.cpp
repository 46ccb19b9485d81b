#include "backends/reports/report_writers.h"

#include <algorithm>
#include <charconv>

namespace assay {
namespace {

using Cells = std::vector<std::string>;

bool isNumber(std::string_view text)
{
    double number = 0;
    const char* last = text.data() + text.size();
    return text.find_first_not_of("-0123456789.") == std::string_view::npos &&
           std::from_chars(text.data(), last, number).ptr == last;
}

// A spreadsheet runs a cell that starts so, whether or not it is in quotes.
bool couldBeFormula(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos && text.find_first_of("=+-@") == first &&
           !isNumber(text);
}

std::string field(std::string text)
{
    if (couldBeFormula(text))
        text.insert(0, "'");
    if (text.find_first_of(",;\"") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + "\"";
}

std::string record(const Cells& cells)
{
    std::string line;
    for (std::size_t index = 0; index < cells.size(); ++index)
        line += (index == 0 ? "" : ",") + field(cells[index]);
    return line + "\r\n";
}

Cells titlesOf(const doc::Table& table)
{
    Cells titles{"Table", "Subject"};
    for (const Column& column : table.columns) {
        const std::string untitled = &column == table.columns.data() ? "Item" : "Value";
        const std::string title = column.title.empty() ? untitled : doc::textOf(column.title);
        const bool isTaken = std::ranges::count(titles, title) > 0;
        titles.push_back(isTaken ? title + " " + std::to_string(titles.size()) : title);
    }
    return titles;
}

Cells allTitles(const std::vector<doc::Table>& tables)
{
    Cells all;
    for (const doc::Table& table : tables) {
        std::ranges::copy_if(titlesOf(table), std::back_inserter(all), [&](const auto& title) {
            return std::ranges::count(all, title) == 0;
        });
    }
    return all;
}

std::string recordsOf(const doc::Table& table, const Cells& header)
{
    const Cells titles = titlesOf(table);
    std::string records;
    for (std::vector<doc::Phrase> row : table.rows) {
        row.insert(row.begin(), {doc::Phrase(table.key), doc::Phrase(table.subject)});
        Cells cells(header.size());
        for (std::size_t index = 0; index < row.size(); ++index) {
            const auto column = std::ranges::find(header, titles.at(index)) - header.begin();
            cells[static_cast<std::size_t>(column)] = doc::textOf(row[index].words);
        }
        records += record(cells);
    }
    return records;
}

class CsvWriter final : public ReportWriter {
public:
    ReportFormat format() const override { return ReportFormat::Csv; }

    std::string write(const doc::Document& document) const override
    {
        const std::vector<doc::Table> tables = doc::tablesOf(document);
        const Cells header = allTitles(tables);
        std::string text = record(header);
        for (const doc::Table& table : tables)
            text += recordsOf(table, header);
        return text;
    }
};

} // namespace

std::shared_ptr<ReportWriter> makeCsvWriter()
{
    return std::make_shared<CsvWriter>();
}

} // namespace assay
