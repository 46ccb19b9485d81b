// The charts that have a named row for each thing: box plots, timelines and matrices.
#include "engine/chart/easel.h"
#include "engine/statistics/median.h"
#include "model/message/texts/study.def"
#include "model/text/printable.h"

#include <cmath>

namespace assay::chart {
namespace {

constexpr double nameGap = 14;

// Rows of equal height, to the right of their names.
struct NamedRows {
    Box plot;
    double height = 0;
    double nameLeft = 0;

    NamedRows(const Easel& easel, const std::vector<std::string>& names, Box area, double tallest,
              double mostForNames)
        : height(std::min(
              tallest, area.height / static_cast<double>(std::max<std::size_t>(1, names.size())))),
          nameLeft(area.left)
    {
        const double indent = std::min(easel.widestOf(names), area.width * mostForNames) + nameGap;
        plot = {area.left + indent, area.top, area.width - indent,
                height * static_cast<double>(names.size())};
    }

    Box row(std::size_t index) const
    {
        return {plot.left, plot.top + (height * static_cast<double>(index)), plot.width, height};
    }

    Box withName(std::size_t index) const
    {
        return {nameLeft, row(index).top, plot.right() - nameLeft, height};
    }

    void name(Easel& easel, double y, const std::string& words, Role role = Role::Text) const
    {
        easel.add(Text{
            {nameLeft, y}, easel.fitted(printable(words), plot.left - nameLeft - nameGap), {role}});
    }
};

Box aboveAxis(Box area)
{
    return {area.left, area.top, area.width - margin, area.height - axisHeight};
}

// So that equal values do not hide each other.
double spreadOf(std::size_t index, std::size_t count, double room)
{
    if (count < 2)
        return 0;
    return room * ((static_cast<double>(index) / static_cast<double>(count - 1)) - 0.5);
}

Message drawBox(Easel& easel, const BoxRow& row, Quantity quantity, const Scale& x, double y)
{
    constexpr double half = 11;
    std::vector<double> sorted = row.values;
    std::ranges::sort(sorted);
    const double lower = quantileOf(sorted, 0.25);
    const double median = quantileOf(sorted, 0.5);
    const double upper = quantileOf(sorted, 0.75);
    const Ink ink = inkOf(row.series);
    easel.line({x(sorted.front()), y}, {x(lower), y}, ink);
    easel.line({x(upper), y}, {x(sorted.back()), y}, ink);
    easel.fill({x(lower), y - half, x(upper) - x(lower), 2 * half}, inkOf(row.series, 0.22));
    easel.line({x(median), y - half}, {x(median), y + half}, ink, 2.5);
    for (std::size_t index = 0; index < row.values.size(); ++index) {
        easel.add(Dot{{x(row.values[index]), y + spreadOf(index, row.values.size(), 14)},
                      2.6,
                      inkOf(row.series, 0.85)});
    }
    const auto shown = [&](double value) { return quantityText(value, quantity); };
    return text::chartBoxReading(row.series.name, shown(median), shown(lower), shown(upper),
                                 shown(sorted.front()), shown(sorted.back()), sorted.size());
}

void drawCell(Easel& easel, const Cell& cell, Box box)
{
    const Box inner{box.left + 1, box.top + 1, box.width - 2, box.height - 2};
    easel.fill(inner, {Role::Border, 0, 0.3});
    if (cell.heat != 0) {
        const double depth = 0.42 * std::min(1.0, std::abs(cell.heat));
        easel.fill(inner, {cell.heat > 0 ? Role::Accent : Role::Warning, 0, depth});
    }
    easel.add(Text{{box.left + (box.width / 2), box.middle()},
                   cell.text.empty() ? "–" : easel.fitted(cell.text, inner.width, cell.isStrong),
                   {cell.text.empty() ? Role::Muted : Role::Text},
                   Anchor::Middle,
                   cell.isStrong});
    easel.hover(box, easel.say(cell.explanation));
}

} // namespace

void draw(Easel& easel, const BoxPlot& boxes, Box area)
{
    std::vector<std::string> names;
    std::vector<double> all;
    for (const BoxRow& row : boxes.rows) {
        names.push_back(std::max(row.series.name, easel.say(row.note),
                                 [](const auto& a, const auto& b) { return a.size() < b.size(); }));
        all.insert(all.end(), row.values.begin(), row.values.end());
    }
    if (all.empty())
        all.push_back(0);
    const NamedRows rows(easel, names, aboveAxis(area), 70, 0.35);
    Scale x(std::ranges::min(all), std::ranges::max(all), boxes.axis.quantity,
            static_cast<int>(rows.plot.width / 85));
    easel.bottomAxis(x.between(rows.plot.left, rows.plot.right()), boxes.axis.title, rows.plot);
    for (std::size_t index = 0; index < boxes.rows.size(); ++index) {
        const BoxRow& row = boxes.rows[index];
        const double y = rows.row(index).middle();
        rows.name(easel, row.note.empty() ? y : y - 8, row.series.name);
        if (!row.note.empty())
            rows.name(easel, y + 8, easel.say(row.note), Role::Fail);
        if (row.values.empty())
            easel.add(
                Text{{rows.plot.left + 8, y}, easel.say(text::chartNoFigure()), {Role::Muted}});
        else
            easel.hover(rows.withName(index),
                        easel.say(drawBox(easel, row, boxes.axis.quantity, x, y)));
    }
}

void draw(Easel& easel, const Timeline& timeline, Box area)
{
    std::vector<std::string> names;
    for (const Lane& lane : timeline.lanes)
        names.push_back(lane.name);
    const NamedRows rows(easel, names, aboveAxis(area), 60, 0.45);
    Scale x(0, timeline.seconds, Quantity::Seconds, static_cast<int>(rows.plot.width / 85));
    x.endAt(timeline.seconds).between(rows.plot.left, rows.plot.right());
    easel.bottomAxis(x, text::chartTime(), rows.plot);
    for (std::size_t index = 0; index < timeline.lanes.size(); ++index) {
        const Lane& lane = timeline.lanes[index];
        const double y = rows.row(index).middle();
        rows.name(easel, y, lane.name);
        easel.line({rows.plot.left, y}, {rows.plot.right(), y}, {Role::Border});
        easel.hover(rows.withName(index), printable(lane.name), lane.finding);
        for (std::size_t each = 0; each < lane.events.size(); ++each) {
            const Event& event = lane.events[each];
            const Point at{x(event.seconds), y + spreadOf(each, lane.events.size(), 16)};
            easel.add(Dot{at, 4, inkOf(event.series, 0.85)});
            easel.hover({at.x - 5, at.y - 5, 10, 10}, easel.say(event.explanation), lane.finding);
        }
    }
}

void draw(Easel& easel, const Matrix& matrix, Box area)
{
    std::vector<std::string> names{""};
    names.insert(names.end(), matrix.rows.begin(), matrix.rows.end());
    const NamedRows rows(easel, names, area, 40, 0.3);
    const double width =
        std::min(170.0, rows.plot.width / static_cast<double>(matrix.columns.size()));
    const auto cellAt = [&](std::size_t row, std::size_t column) {
        return Box{rows.plot.left + (width * static_cast<double>(column)), rows.row(row).top, width,
                   rows.height};
    };
    for (std::size_t column = 0; column < matrix.columns.size(); ++column) {
        const Box head = cellAt(0, column);
        const std::string title = easel.say(matrix.columns[column]);
        easel.add(Text{{head.left + (width / 2), head.middle()},
                       easel.fitted(title, width - 4),
                       {Role::Muted},
                       Anchor::Middle});
        easel.hover(head, title);
    }
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
        rows.name(easel, rows.row(row + 1).middle(), matrix.rows[row]);
        for (std::size_t column = 0; column < matrix.columns.size(); ++column) {
            if (const std::optional<Cell>& cell = matrix.cells.at(row).at(column))
                drawCell(easel, *cell, cellAt(row + 1, column));
        }
    }
}

} // namespace assay::chart
