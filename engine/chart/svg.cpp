#include "engine/chart/drawing.h"
#include "model/match.h"
#include "model/spelling.h"
#include "model/text/markup.h"

#include <fmt/format.h>

namespace assay::chart {
namespace {

// In a page, a browser that knows light-dark() prefers the style to the attribute.
std::string paint(std::string_view part, const Ink& ink, SvgUse use)
{
    std::string attributes = fmt::format(R"({}="#{:06x}")", part, rgbOf(ink, false));
    if (ink.opacity < 1)
        attributes += fmt::format(R"( {}-opacity="{:.2f}")", part, ink.opacity);
    if (use == SvgUse::InPage) {
        attributes += fmt::format(" style=\"{}:light-dark(#{:06x},#{:06x})\"", part,
                                  rgbOf(ink, false), rgbOf(ink, true));
    }
    return attributes;
}

std::string listOf(const std::vector<Point>& points)
{
    std::string list;
    for (const Point& point : points)
        list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", point.x, point.y);
    return list;
}

// Not every reader of SVG can centre a line, so the baseline is worked out here.
std::string elementOf(const Text& text, SvgUse use)
{
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{} {}>{}</text>)", text.at.x,
                       text.at.y + (fontPixels * 0.35),
                       words("start", "middle", "end").at(static_cast<std::size_t>(text.anchor)),
                       text.bold ? R"( font-weight="600")" : "", paint("fill", text.ink, use),
                       escapedForMarkup(text.words));
}

std::string elementOf(const Shape& shape, SvgUse use)
{
    return match(
        shape, [&](const Text& text) { return elementOf(text, use); },
        [&](const Polyline& line) {
            return fmt::format(R"(<polyline points="{}" fill="none" stroke-width="{}"{} {}/>)",
                               listOf(line.points), line.width,
                               line.dashed ? R"( stroke-dasharray="5 4")" : "",
                               paint("stroke", line.ink, use));
        },
        [&](const Polygon& polygon) {
            return fmt::format(R"(<polygon points="{}" {}/>)", listOf(polygon.points),
                               paint("fill", polygon.ink, use));
        },
        [&](const Dot& dot) {
            return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" {}/>)", dot.centre.x,
                               dot.centre.y, dot.radius, paint("fill", dot.ink, use));
        });
}

std::string elementOf(const HoverTarget& target)
{
    const Box& box = target.box;
    return fmt::format(R"(<rect class="hover" x="{:.1f}" y="{:.1f}" width="{:.1f}" )"
                       R"(height="{:.1f}" fill-opacity="0"><title>{}</title></rect>)",
                       box.left, box.top, box.width, box.height, escapedForMarkup(target.words));
}

} // namespace

std::string svgOf(const Drawing& drawing, SvgUse use)
{
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="{2}" font-family="sans-serif" )"
        R"(font-size="{3}" stroke-linejoin="round">)"
        "\n"
        R"(<rect width="{0:.0f}" height="{1:.0f}" {4}/>)"
        "\n",
        drawing.size.width, drawing.size.height, escapedForMarkup(drawing.title), fontPixels,
        paint("fill", {Role::Surface}, use));
    for (const Shape& shape : drawing.shapes)
        svg += elementOf(shape, use) + "\n";
    for (const HoverTarget& target : drawing.targets)
        svg += elementOf(target) + "\n";
    return svg + "</svg>\n";
}

} // namespace assay::chart
