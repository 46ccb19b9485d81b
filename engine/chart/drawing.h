// A chart laid out as shapes, which the window and the SVG writer merely draw, in order.
#pragma once

#include "engine/chart/chart.h"
#include "engine/draw/geometry.h"

#include <cstdint>

namespace assay::chart {

// All but Series are the theme's colours of those names.
enum class Role { Surface, Border, Line, Text, Muted, Accent, Fail, Warning, Series };

struct Ink {
    Role role = Role::Text;
    int series = 0;
    double opacity = 1;
};

std::uint32_t rgbOf(const Ink& ink, bool dark); // 0xrrggbb

struct Polyline {
    std::vector<Point> points;
    Ink ink;
    double width = 1;
    bool dashed = false;
};

struct Polygon { // filled, with no outline
    std::vector<Point> points;
    Ink ink;
};

struct Dot { // filled
    Point centre;
    double radius = 3;
    Ink ink;
};

enum class Anchor { Start, Middle, End };

struct Text {
    Point at; // its y is the middle of the line
    std::string words;
    Ink ink;
    Anchor anchor = Anchor::Start;
    bool bold = false;
};

using Shape = std::variant<Polyline, Polygon, Dot, Text>;

// Where several overlap, the last one counts.
struct HoverTarget {
    Box box;
    std::string words; // plain text, of one or more lines
    std::optional<std::int64_t> finding;
};

struct Drawing {
    Size size;
    std::string title;
    std::vector<Shape> shapes; // on Role::Surface
    std::vector<HoverTarget> targets;
};

inline constexpr double fontPixels = 12; // of every text

struct Lettering {
    std::function<double(std::string_view words, bool bold)> widthOf; // by default an estimate
    Translator translate;
};

// The least height at which all of it fits.
double heightFor(const Chart& chart, double width, const Lettering& lettering = {});

Drawing layOut(const Chart& chart, Size size, const Lettering& lettering = {});

enum class SvgUse {
    File,  // in the light colours
    InPage // follows the page's light or dark scheme
};
std::string svgOf(const Drawing& drawing, SvgUse use = SvgUse::File);

} // namespace assay::chart
