#include "engine/chart/drawing.h"

#include "engine/chart/easel.h"
#include "model/match.h"
#include "model/text/printable.h"

#include <sstream>

namespace assay::chart {
namespace {

struct Swatch {
    std::uint32_t light;
    std::uint32_t dark;
};

// In the order of Role.
constexpr std::array<Swatch, 8> roleSwatches{{{0xffffff, 0x1a1c21},
                                              {0xdcdfe5, 0x363a43},
                                              {0xa9b0bc, 0x5f6673},
                                              {0x1d2330, 0xe3e6eb},
                                              {0x596273, 0xa0a8b6},
                                              {0x1f5fd1, 0x76a9fa},
                                              {0xc0262d, 0xff8a85},
                                              {0xa15c00, 0xe8b44f}}};

// Neighbours differ also to a reader who confuses red and green.
constexpr std::array<Swatch, 10> seriesSwatches{{{0x1f6fc4, 0x6fb1f7},
                                                 {0xd9730d, 0xf5a54a},
                                                 {0x0e8f6e, 0x4fd1ab},
                                                 {0xb8478f, 0xec8fc8},
                                                 {0x6c4fd1, 0xb3a0f7},
                                                 {0x8a7a00, 0xdccb4e},
                                                 {0x1597ad, 0x63d8ea},
                                                 {0x8c5634, 0xcfa07f},
                                                 {0x55606f, 0xb5bcc8},
                                                 {0x5b8f13, 0xa3d65c}}};

// The kinds that name their series beside each row need no legend.
std::vector<Series> legendOf(const Content& content)
{
    std::vector<Series> legend;
    const auto add = [&](const Series& series) {
        if (std::ranges::count(legend, series.name, &Series::name) == 0)
            legend.push_back(series);
    };
    if (const auto* curves = std::get_if<Curves>(&content)) {
        for (const Curve& curve : curves->curves)
            add(curve.series);
    } else if (const auto* histogram = std::get_if<DigitHistogram>(&content)) {
        for (const DigitShares& bars : histogram->bars)
            add(bars.series);
    } else if (const auto* timeline = std::get_if<Timeline>(&content)) {
        for (const Lane& lane : timeline->lanes) {
            for (const Event& event : lane.events)
                add(event.series);
        }
    }
    return legend;
}

// Gives the height that the title and the legend take.
double drawHeading(Easel& easel, const Chart& chart, double width)
{
    constexpr double swatch = 15;
    const double room = width - (2 * margin);
    double y = margin + (lineHeight / 2);
    easel.add(Text{{margin, y}, easel.fitted(easel.say(chart.title), room, true), {}, {}, true});
    double x = width;
    for (const Series& series : legendOf(chart.content)) {
        const std::string name = easel.fitted(printable(series.name), room - swatch);
        const double taken = swatch + easel.widthOf(name);
        if (x + taken > width - margin) {
            x = margin;
            y += lineHeight + 2;
        }
        easel.add(Dot{{x + 5, y}, 4.5, inkOf(series)});
        easel.add(Text{{x + swatch, y}, name});
        x += taken + 16;
    }
    return y + lineHeight - 2;
}

std::vector<std::string> wrapped(const Easel& easel, const Message& message, double width)
{
    std::vector<std::string> lines;
    std::istringstream stream(easel.say(message));
    for (std::string word; stream >> word;) {
        if (lines.empty() || easel.widthOf(lines.back() + " " + word) > width)
            lines.push_back(word);
        else
            lines.back() += " " + word;
    }
    return lines;
}

void draw(Easel& easel, const Absent& absent, Box area)
{
    double y = area.top;
    for (const std::string& line : wrapped(easel, absent.why, area.width)) {
        easel.add(Text{{area.left, y + (lineHeight / 2)}, line, {Role::Muted}});
        y += lineHeight;
    }
}

double rowsHigh(std::size_t rows, double each)
{
    return static_cast<double>(rows) * each;
}

} // namespace

std::uint32_t rgbOf(const Ink& ink, bool dark)
{
    const Swatch swatch =
        ink.role == Role::Series
            ? seriesSwatches.at(static_cast<std::size_t>(ink.series) % seriesSwatches.size())
            : roleSwatches.at(static_cast<std::size_t>(ink.role));
    return dark ? swatch.dark : swatch.light;
}

double heightFor(const Chart& chart, double width, const Lettering& lettering)
{
    Easel easel({width, 0}, lettering);
    const double body = match(
        chart.content,
        [&](const Absent& absent) {
            return rowsHigh(wrapped(easel, absent.why, width - (2 * margin)).size(), lineHeight);
        },
        [](const BoxPlot& boxes) { return rowsHigh(boxes.rows.size(), 44) + axisHeight; },
        [](const Timeline& timeline) { return rowsHigh(timeline.lanes.size(), 36) + axisHeight; },
        [](const Matrix& matrix) { return rowsHigh(matrix.rows.size() + 1, 30); },
        [](const auto& /*plot*/) { return 250.0; });
    return drawHeading(easel, chart, width) + body + margin;
}

Drawing layOut(const Chart& chart, Size size, const Lettering& lettering)
{
    Easel easel(size, lettering);
    const double top = drawHeading(easel, chart, size.width);
    const Box area{margin, top, size.width - (2 * margin), size.height - top - margin};
    std::visit([&](const auto& content) { draw(easel, content, area); }, chart.content);
    return easel.finish(easel.say(chart.title));
}

} // namespace assay::chart
