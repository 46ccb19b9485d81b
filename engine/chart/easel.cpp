#include "engine/chart/easel.h"

#include "model/text/characters.h"
#include "model/text/printable.h"

#include <cmath>

namespace assay::chart {
namespace {

double roundStepFor(double least, Quantity quantity)
{
    constexpr double day = 86400;
    if (quantity == Quantity::Bytes)
        return std::exp2(std::ceil(std::log2(std::max(1.0, least))));
    if (quantity == Quantity::Seconds && least > day)
        return day * roundStepFor(least / day, Quantity::Count);
    if (quantity == Quantity::Seconds) {
        constexpr std::array<double, 18> steps{1,    2,    5,     10,    15,    30,
                                               60,   120,  300,   600,   900,   1800,
                                               3600, 7200, 10800, 21600, 43200, day};
        return *std::ranges::lower_bound(steps, least);
    }
    if (quantity == Quantity::Count)
        least = std::max(1.0, least);
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

} // namespace

Scale::Scale(double low, double high, Quantity quantity, int mostTicks) : m_quantity(quantity)
{
    if (high - low <= std::abs(high) * 1e-9) {
        const double room = high == 0 ? 1 : std::abs(high) / 20;
        high += room;
        low -= low == 0 ? 0 : room;
    }
    const double step = roundStepFor((high - low) / std::max(2, mostTicks), quantity);
    const double first = std::floor(low / step);
    const auto steps = static_cast<int>(std::ceil(high / step) - first);
    for (int index = 0; index <= steps; ++index)
        m_ticks.push_back((first + index) * step);
    m_low = m_ticks.front();
    m_high = m_ticks.back();
}

Scale& Scale::endAt(double high)
{
    if (high > m_low) {
        m_high = high;
        std::erase_if(m_ticks, [&](double tick) { return tick > high; });
    }
    return *this;
}

Scale& Scale::between(double firstPixel, double lastPixel)
{
    m_firstPixel = firstPixel;
    m_lastPixel = lastPixel;
    return *this;
}

double Scale::operator()(double value) const
{
    return std::lerp(m_firstPixel, m_lastPixel, (value - m_low) / (m_high - m_low));
}

std::string Easel::say(const Message& message) const
{
    return printable(inWords(message, m_lettering.translate));
}

// The estimate is for the widest of the usual sans-serif fonts.
double Easel::widthOf(std::string_view words, bool bold) const
{
    if (m_lettering.widthOf)
        return m_lettering.widthOf(words, bold);
    return static_cast<double>(assay::widthOf(words)) * fontPixels * (bold ? 0.64 : 0.58);
}

double Easel::widestOf(const std::vector<std::string>& labels) const
{
    double widest = 0;
    for (const std::string& label : labels)
        widest = std::max(widest, widthOf(printable(label)));
    return widest;
}

// It is cut in the middle, since the names of variants differ at their ends.
std::string Easel::fitted(std::string words, double width, bool bold) const
{
    const double whole = widthOf(words, bold);
    if (whole <= width + 0.5)
        return words;
    const auto boundary = [&](std::size_t at) {
        while (at > 0 && at < words.size() &&
               continuesCharacter(static_cast<unsigned char>(words[at])))
            --at;
        return at;
    };
    const double share = std::max(0.0, width) / whole;
    for (auto kept = static_cast<std::size_t>(share * static_cast<double>(words.size()));; --kept) {
        std::string cut = words.substr(0, boundary(kept - (kept / 2))) + "…" +
                          words.substr(boundary(words.size() - (kept / 2)));
        if (kept == 0 || widthOf(cut, bold) <= width)
            return cut;
    }
}

void Easel::fill(Box box, Ink ink)
{
    add(Polygon{{{box.left, box.top},
                 {box.right(), box.top},
                 {box.right(), box.bottom()},
                 {box.left, box.bottom()}},
                ink});
}

void Easel::line(Point from, Point to, Ink ink, double width, bool dashed)
{
    add(Polyline{{from, to}, ink, width, dashed});
}

void Easel::hover(Box box, std::string words, std::optional<std::int64_t> finding)
{
    m_drawing.targets.push_back({box, std::move(words), finding});
}

void Easel::bottomAxis(const Scale& scale, const Message& title, Box plot)
{
    for (const double tick : scale.ticks()) {
        const std::string label = scale.labelOf(tick);
        const double x = scale(tick);
        line({x, plot.top}, {x, plot.bottom()}, {Role::Border, 0, 0.6});
        const double inside = std::min(x, m_drawing.size.width - 2 - (widthOf(label) / 2));
        add(Text{{inside, plot.bottom() + 13}, label, {Role::Muted}, Anchor::Middle});
    }
    line({plot.left, plot.bottom()}, {plot.right(), plot.bottom()}, {Role::Line});
    add(Text{{plot.left + (plot.width / 2), plot.bottom() + 14 + lineHeight},
             fitted(say(title), plot.width),
             {Role::Muted},
             Anchor::Middle});
}

Box Easel::leftAxis(Scale& scale, const Message& title, Box area)
{
    std::vector<std::string> labels;
    for (const double tick : scale.ticks())
        labels.push_back(scale.labelOf(tick));
    const double indent = widestOf(labels) + 10;
    const double head = lineHeight + 10;
    const Box plot{area.left + indent, area.top + head, area.width - indent - margin,
                   area.height - head - axisHeight};
    scale.between(plot.bottom(), plot.top);
    add(Text{{area.left, area.top + 8}, fitted(say(title), area.width), {Role::Muted}});
    for (const double tick : scale.ticks()) {
        line({plot.left, scale(tick)}, {plot.right(), scale(tick)}, {Role::Border});
        add(Text{{plot.left - 7, scale(tick)}, scale.labelOf(tick), {Role::Muted}, Anchor::End});
    }
    return plot;
}

Drawing Easel::finish(std::string title)
{
    m_drawing.title = std::move(title);
    return std::move(m_drawing);
}

} // namespace assay::chart
