#include "backends/graphviz/request_text.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace assay {
namespace {

constexpr double pointsPerInch = 72;
constexpr long portHeight = 2;

// A link pulls harder than a column holds together, so a column opens up to keep links level.
constexpr int linkWeight = 8;

std::string cell(long width, long height, const std::string& attributes = {})
{
    if (height <= 0)
        return {};
    return fmt::format(R"(<tr><td fixedsize="true" width="{}" height="{}"{}></td></tr>)", width,
                       height, attributes);
}

// An empty table is the one way to give dot a box of an exact size with ports at exact heights.
std::string table(const Size& size, const std::set<long>& ports)
{
    const long width = std::lround(size.width);
    std::string rows;
    long filled = 0;
    for (const long port : ports) {
        rows += cell(width, port - portHeight / 2 - filled);
        rows += cell(width, portHeight, fmt::format(R"( port="p{}")", port));
        filled = port + portHeight / 2;
    }
    rows += cell(width, std::lround(size.height) - filled);
    return R"(<table border="0" cellspacing="0" cellpadding="0">)" + rows + "</table>";
}

std::string nodesOf(const LayoutRequest& request)
{
    std::vector<std::set<long>> ports(request.boxes.size());
    for (const Link& link : request.links) {
        for (const LinkEnd& end : {link.left, link.right})
            ports.at(end.box).insert(std::lround(end.offset));
    }
    std::string text;
    for (std::size_t box = 0; box < request.boxes.size(); ++box)
        text += fmt::format("{} [label=<{}>]\n", box, table(request.boxes[box], ports[box]));
    return text;
}

// dot keeps the ends of an edge within a rank in order. One edge a statement, as its parser has
// little stack for chains.
std::string rankOf(const std::vector<std::size_t>& column)
{
    std::string text = "{rank=same\n";
    for (std::size_t at = 0; at < column.size(); ++at)
        text += at == 0 ? fmt::format("{}\n", column[at])
                        : fmt::format("{} -> {}\n", column[at - 1], column[at]);
    return text + "}\n";
}

} // namespace

std::string dotTextOf(const LayoutRequest& request)
{
    // The order within each rank is given, so dot need not search for one (mclimit).
    std::string text = fmt::format("digraph {{\nrankdir=LR splines=none mclimit=0.01 nodesep={:.4f}"
                                   "\nnode [shape=plain]\n",
                                   request.gap / pointsPerInch);
    text += nodesOf(request);
    for (const auto& column : request.columns)
        text += rankOf(column);
    for (const auto& [left, right] : request.links) {
        text +=
            fmt::format("{}:p{}:c -> {}:p{}:c [weight={}]\n", left.box, std::lround(left.offset),
                        right.box, std::lround(right.offset), linkWeight);
    }
    return text + "}\n";
}

} // namespace assay
