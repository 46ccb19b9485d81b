// What each kind of chart is laid out with: text that is measured, plain shapes, and scales.
#pragma once

#include "engine/chart/drawing.h"

namespace assay::chart {

inline constexpr double margin = 12;
inline constexpr double lineHeight = 18;
inline constexpr double axisHeight = (2 * lineHeight) + 6; // its figures and its title

inline Ink inkOf(const Series& series, double opacity = 1)
{
    return {Role::Series, series.colour, opacity};
}

// Round values that enclose a range, and where each value lies between two pixels.
class Scale {
public:
    Scale(double low, double high, Quantity quantity, int mostTicks);

    // It ends at `high`, as time does, and not at the next round value.
    Scale& endAt(double high);
    Scale& between(double firstPixel, double lastPixel);

    double operator()(double value) const;
    const std::vector<double>& ticks() const { return m_ticks; }
    std::string labelOf(double tick) const { return shortQuantityText(tick, m_quantity); }

private:
    Quantity m_quantity;
    std::vector<double> m_ticks;
    double m_low = 0;
    double m_high = 1;
    double m_firstPixel = 0;
    double m_lastPixel = 1;
};

class Easel {
public:
    Easel(Size size, const Lettering& lettering) : m_drawing{size}, m_lettering(lettering) {}

    std::string say(const Message& message) const; // translated and printable
    double widthOf(std::string_view words, bool bold = false) const;
    double widestOf(const std::vector<std::string>& labels) const;
    std::string fitted(std::string words, double width, bool bold = false) const;

    void add(Shape shape) { m_drawing.shapes.push_back(std::move(shape)); }
    void fill(Box box, Ink ink);
    void line(Point from, Point to, Ink ink, double width = 1, bool dashed = false);
    void hover(Box box, std::string words, std::optional<std::int64_t> finding = {});

    // Grid lines over the plot, with their figures and the title below it.
    void bottomAxis(const Scale& scale, const Message& title, Box plot);

    // Draws the axis in `area`, places the scale, and gives the plot that is left.
    Box leftAxis(Scale& scale, const Message& title, Box area);

    Drawing finish(std::string title);

private:
    Drawing m_drawing;
    const Lettering& m_lettering;
};

// Each kind of chart, within `area`.
void draw(Easel& easel, const Curves& curves, Box area);
void draw(Easel& easel, const DigitHistogram& histogram, Box area);
void draw(Easel& easel, const BoxPlot& boxes, Box area);
void draw(Easel& easel, const Timeline& timeline, Box area);
void draw(Easel& easel, const Matrix& matrix, Box area);

} // namespace assay::chart
