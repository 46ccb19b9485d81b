// The columns of the ranking table: what each is called, and what it reads from a plan's standing.
#pragma once

#include "engine/rank/standing.h"

#include <QString>

namespace assay::ui {

enum class Column {
    Rank,
    Plan,
    Gates,
    Verdict,
    Edges,
    Grew,
    Speed,
    Kill,
    Sinks,
    Faults,
    Blocks,
    Warnings,
    NotRun,
    Calls,
    Entry,
    Producer,
};
inline constexpr int columnTotal = static_cast<int>(Column::Producer) + 1;

// Whether a certificate lies behind what the column shows.
constexpr bool isEvidence(Column column)
{
    return column >= Column::Gates && column <= Column::Faults;
}

enum class CellStyle { Text, Count, Bar, PercentBar, YesNo };

struct ColumnSpec {
    QString title;
    QString purpose;
    CellStyle style = CellStyle::Text;
    int width = 0; // in digits

    // What the column sorts by: one or the other. No figure means that none was measured.
    std::function<std::optional<double>(const Standing&)> figure;
    std::string Standing::* word = nullptr;
};

const ColumnSpec& specOf(Column column);

// For every column but Rank, which only the table knows.
QString cellText(const Standing& row, Column column);
QString cellTooltip(const Standing& row, Column column);

} // namespace assay::ui
