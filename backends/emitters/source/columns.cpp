#include "backends/emitters/source/columns.h"

#include <algorithm>
#include <optional>

namespace assay::source {
namespace {

constexpr std::size_t fewestItemsInColumns = 5;
constexpr std::size_t widestGap = 10;

// None if the table would be too wide or too ragged.
std::optional<std::vector<std::string>> rowsOf(const std::vector<std::string>& items,
                                               std::size_t columns, std::size_t width)
{
    std::vector<std::size_t> widest(columns);
    for (std::size_t index = 0; index < items.size(); ++index)
        widest[index % columns] = std::max(widest[index % columns], items[index].size());

    std::vector<std::string> rows;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::size_t column = index % columns;
        const std::size_t gap = widest[column] - items[index].size();
        if (column == 0)
            rows.emplace_back();
        rows.back() += items[index] + ",";
        if (column + 1 < columns && index + 1 < items.size())
            rows.back().append(gap + 1, ' ');
        if (columns > 1 &&
            (rows.back().size() > width || (column + 1 < columns && gap > widestGap)))
            return std::nullopt;
    }
    return rows;
}

} // namespace

std::vector<std::string> inColumns(const std::vector<std::string>& items, std::size_t width)
{
    std::vector<std::string> fewest = *rowsOf(items, 1, width);
    const std::size_t most = items.size() < fewestItemsInColumns ? 1 : items.size();
    for (std::size_t columns = 2; columns <= std::min(most, width / 3); ++columns) {
        if (const auto rows = rowsOf(items, columns, width); rows && rows->size() < fewest.size())
            fewest = *rows;
    }
    return fewest;
}

} // namespace assay::source
