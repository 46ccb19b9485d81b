// The charts that have an upright axis of values: curves, and the histogram of digits.
#include "engine/chart/easel.h"
#include "engine/stopping/rules.h"
#include "model/message/texts/study.def"

#include <limits>
#include <ranges>

namespace assay::chart {
namespace {

struct Extent {
    double end = 0;
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();
};

Extent extentOf(const Curves& curves)
{
    Extent extent;
    for (const Curve& curve : curves.curves) {
        for (const CurvePoint& point : curve.points)
            extent = {std::max(extent.end, point.x), std::min(extent.low, point.low),
                      std::max(extent.high, point.high)};
    }
    for (const Guide& guide : curves.guides) {
        if (!guide.isUpright)
            extent = {extent.end, std::min(extent.low, guide.at), std::max(extent.high, guide.at)};
    }
    return extent.low <= extent.high ? extent : Extent{0, 0, 0};
}

void drawSpread(Easel& easel, const Curve& curve, const Scale& x, const Scale& y)
{
    if (std::ranges::all_of(curve.points, [](const auto& each) { return each.low == each.high; }))
        return;
    Polygon band{{}, inkOf(curve.series, 0.17)};
    for (const CurvePoint& point : curve.points)
        band.points.push_back({x(point.x), y(point.high)});
    for (const CurvePoint& point : std::views::reverse(curve.points))
        band.points.push_back({x(point.x), y(point.low)});
    easel.add(std::move(band));
}

void drawMiddle(Easel& easel, const Curve& curve, const Scale& x, const Scale& y)
{
    Polyline line{{}, inkOf(curve.series), curve.failed ? 1.2 : 2, curve.failed};
    for (const CurvePoint& point : curve.points)
        line.points.push_back({x(point.x), y(point.middle)});
    if (line.points.empty())
        return;
    const Point end = line.points.back();
    easel.add(std::move(line));
    if (!curve.failed) {
        easel.add(Dot{end, 2.5, inkOf(curve.series)});
        return;
    }
    for (const double slant : {-4.0, 4.0})
        easel.line({end.x - 4, end.y - slant}, {end.x + 4, end.y + slant}, {Role::Fail}, 2);
}

void drawGuide(Easel& easel, const Guide& guide, Box plot, double pixel)
{
    const std::string label = easel.say(guide.label);
    const Ink ink{Role::Warning};
    if (!guide.isUpright) {
        easel.line({plot.left, pixel}, {plot.right(), pixel}, ink, 1, true);
        easel.add(Text{{plot.right() - 4, pixel - 9}, label, ink, Anchor::End});
    } else if (pixel > plot.left && pixel <= plot.right()) {
        const bool fits = pixel + easel.widthOf(label) + 5 < plot.right();
        easel.line({pixel, plot.top}, {pixel, plot.bottom()}, ink, 1, true);
        easel.add(Text{{pixel + (fits ? 5 : -5), plot.top + 9},
                       label,
                       ink,
                       fits ? Anchor::Start : Anchor::End});
    }
}

Message readingOf(const Curve& curve, const CurvePoint& point, Quantity quantity)
{
    const std::string middle = quantityText(point.middle, quantity);
    if (curve.failed)
        return text::chartFailedReading(curve.series.name, middle);
    if (point.trials == 1)
        return text::chartReading(curve.series.name, middle);
    return text::chartSpreadReading(curve.series.name, middle, quantityText(point.low, quantity),
                                    quantityText(point.high, quantity), point.trials);
}

// The curves share their times, so a strip tells of one time that is drawn.
void addHoverStrips(Easel& easel, const Curves& curves, const Scale& x, Box plot)
{
    constexpr double narrowest = 10;
    std::vector<double> times;
    for (const Curve& curve : curves.curves) {
        for (const CurvePoint& point : curve.points)
            times.push_back(point.x);
    }
    std::ranges::sort(times, std::greater());
    const auto areClose = [&](double later, double time) { return x(later) - x(time) < narrowest; };
    std::vector<double> shown;
    for (const double time : times) {
        if (shown.empty() || !areClose(shown.back(), time))
            shown.push_back(time);
    }
    double right = plot.right();
    for (std::size_t index = 0; index < shown.size(); ++index) {
        std::string words = quantityText(shown[index], curves.x.quantity);
        for (const Curve& curve : curves.curves) {
            const auto point = std::ranges::find(curve.points, shown[index], &CurvePoint::x);
            if (point != curve.points.end())
                words += "\n" + easel.say(readingOf(curve, *point, curves.y.quantity));
        }
        const double left =
            index + 1 < shown.size() ? x((shown[index] + shown[index + 1]) / 2) : plot.left;
        easel.hover({left, plot.top, right - left, plot.height}, std::move(words));
        right = left;
    }
}

int ticksIn(double pixels, double each)
{
    return static_cast<int>(pixels / each);
}

void drawDigit(Easel& easel, const DigitHistogram& histogram, int digit, Box slot, const Scale& y)
{
    const double width = slot.width * 0.76 / static_cast<double>(histogram.bars.size());
    double left = slot.left + (slot.width * 0.12);
    std::string words =
        easel.say(text::chartDigit(digit, quantityText(benfordShare(digit), Quantity::Share)));
    for (const DigitShares& bars : histogram.bars) {
        const double share = bars.shares.at(static_cast<std::size_t>(digit - 1));
        easel.fill({left, y(share), width * 0.92, slot.bottom() - y(share)},
                   inkOf(bars.series, 0.8));
        words += "\n" + easel.say(text::chartReading(bars.series.name,
                                                     quantityText(share, Quantity::Share)));
        left += width;
    }
    easel.add(Text{{slot.left + (slot.width / 2), slot.bottom() + 13},
                   std::to_string(digit),
                   {Role::Muted},
                   Anchor::Middle});
    easel.hover(slot, std::move(words));
}

} // namespace

void draw(Easel& easel, const Curves& curves, Box area)
{
    const Extent extent = extentOf(curves);
    Scale y(extent.low, extent.high, curves.y.quantity, ticksIn(area.height, 48));
    const Box plot = easel.leftAxis(y, curves.y.title, area);
    Scale x(0, extent.end, curves.x.quantity, ticksIn(plot.width, 85));
    x.endAt(extent.end).between(plot.left, plot.right());
    easel.bottomAxis(x, curves.x.title, plot);
    for (const Curve& curve : curves.curves)
        drawSpread(easel, curve, x, y);
    for (const Curve& curve : curves.curves)
        drawMiddle(easel, curve, x, y);
    for (const Guide& guide : curves.guides)
        drawGuide(easel, guide, plot, guide.isUpright ? x(guide.at) : y(guide.at));
    addHoverStrips(easel, curves, x, plot);
}

void draw(Easel& easel, const DigitHistogram& histogram, Box area)
{
    double highest = benfordShare(1);
    for (const DigitShares& bars : histogram.bars)
        highest = std::max(highest, std::ranges::max(bars.shares));
    Scale y(0, highest, Quantity::Share, ticksIn(area.height, 48));
    const Box plot = easel.leftAxis(y, text::chartShareOfInputs(), area);
    const double slot = plot.width / 9;
    Polyline law{{}, {Role::Text}, 1.5};
    for (int digit = 1; digit <= 9; ++digit) {
        const double left = plot.left + (slot * (digit - 1));
        drawDigit(easel, histogram, digit, {left, plot.top, slot, plot.height}, y);
        law.points.push_back({left + (slot / 2), y(benfordShare(digit))});
    }
    for (const Point& point : law.points)
        easel.add(Dot{point, 3, law.ink});
    easel.add(law);

    const std::string name = easel.say(text::chartBenfordsLaw());
    const double keyLeft = plot.right() - easel.widthOf(name) - 24;
    easel.line({keyLeft, area.top + 8}, {keyLeft + 18, area.top + 8}, law.ink, law.width);
    easel.add(Text{{plot.right(), area.top + 8}, name, {}, Anchor::End});
    easel.add(Text{{plot.left + (plot.width / 2), plot.bottom() + 14 + lineHeight},
                   easel.fitted(easel.say(text::chartFirstDigit()), plot.width),
                   {Role::Muted},
                   Anchor::Middle});
}

} // namespace assay::chart
