#include "engine/draw/arrangement.h"

#include <cmath>

namespace assay {
namespace {

constexpr double trackSpacing = 10;
constexpr double stubLength = 14;
constexpr double inputClearance = 22;    // from the steps to the first track: an arrowhead
constexpr double resourceClearance = 68; // and on this side a word too

struct Trunk {
    double top = 0;
    double bottom = 0;

    double length() const { return bottom - top; }
    bool clears(const Trunk& other) const
    {
        return top > other.bottom + trackSpacing || other.top > bottom + trackSpacing;
    }
};

// The room beside a column, in which trunks run.
struct Corridor {
    std::map<std::size_t, Trunk> trunks; // by source
    std::map<std::size_t, std::size_t> trackOf;
    std::size_t trackCount = 0;

    void reach(std::size_t source, double y)
    {
        Trunk& trunk = trunks.try_emplace(source, Trunk{y, y}).first->second;
        trunk = {std::min(trunk.top, y), std::max(trunk.bottom, y)};
    }

    // Long trunks go nearest the steps, so that they pass clear of the nodes of short ones.
    void assignTracks()
    {
        std::vector<std::pair<std::size_t, Trunk>> byLength(trunks.begin(), trunks.end());
        std::ranges::sort(byLength, {}, [](const auto& each) {
            return std::pair(-each.second.length(), each.first);
        });
        std::vector<std::vector<Trunk>> tracks;
        for (const auto& each : byLength) {
            const auto clear = [&](const Trunk& other) { return each.second.clears(other); };
            std::size_t track = 0;
            while (track < tracks.size() && !std::ranges::all_of(tracks[track], clear))
                ++track;
            tracks.resize(std::max(tracks.size(), track + 1));
            tracks[track].push_back(each.second);
            trackOf[each.first] = track;
        }
        trackCount = tracks.size();
    }

    static double past(std::size_t tracks) { return trackSpacing * static_cast<double>(tracks); }
    double width() const { return past(std::max<std::size_t>(trackCount, 1) - 1) + stubLength; }
};

class Arranger {
public:
    explicit Arranger(const PlanGraph& graph) : m_graph(graph) {}

    Arrangement arrange(const LayoutRequest& request, const std::vector<Point>& corners)
    {
        placeRows(request, corners);
        planTrunks();
        spreadColumns();
        std::vector<Wire> wires;
        for (const Edge& edge : m_graph.edges)
            wires.push_back(wireOf(edge));
        return {std::move(m_boxes), std::move(wires)};
    }

private:
    void placeRows(const LayoutRequest& request, const std::vector<Point>& corners)
    {
        for (std::size_t index = 0; index < m_graph.nodes.size(); ++index) {
            const Node& node = m_graph.nodes[index];
            const Size& size = request.boxes.at(index);
            const double inset = metrics::inset * static_cast<double>(node.depth);
            const double bottom = std::round(corners.at(index).y - corners[0].y) + size.height;
            m_boxes.push_back(
                {inset, bottom - heightOf(node), size.width - 2 * inset, heightOf(node)});
        }
        m_stepsWidth = m_graph.stepCount > 0 ? request.boxes.front().width : 0;
    }

    void planTrunks()
    {
        for (const Edge& edge : m_graph.edges) {
            if (isLevel(edge) && edge.kind != EdgeKind::Creates)
                m_levelAt.emplace(edge.source, userY(edge));
        }
        for (const Edge& edge : m_graph.edges) {
            if (isLevel(edge))
                continue;
            corridorOf(edge).reach(edge.source, sourceY(edge));
            corridorOf(edge).reach(edge.source, userY(edge));
        }
        m_inputs.assignTracks();
        m_resources.assignTracks();
        m_amongInputs.assignTracks();
    }

    void spreadColumns()
    {
        for (std::size_t index = m_graph.stepCount; index < m_boxes.size(); ++index) {
            Box& box = m_boxes[index];
            box.left = columnOf(m_graph.nodes[index]) == GraphColumn::Inputs
                           ? -inputClearance - m_inputs.width() - box.width
                           : m_stepsWidth + resourceClearance + m_resources.width();
        }
    }

    Wire wireOf(const Edge& edge)
    {
        const Point from{facingSide(edge, edge.source), sourceY(edge)};
        const Point to{facingSide(edge, edge.user), userY(edge)};
        if (isLevel(edge))
            return {{from.x, to.y}, to};
        const double outward = Corridor::past(corridorOf(edge).trackOf.at(edge.source));
        const double trunk = joinsInputs(edge) ? from.x - inputClearance - outward
                             : concernsResource(edge.kind)
                                 ? m_stepsWidth + resourceClearance + outward
                                 : -inputClearance - outward;
        return {from, {trunk, from.y}, {trunk, to.y}, to};
    }

    // The edge that starts a scratch goes round the outside, clear of the wires to the steps.
    bool joinsInputs(const Edge& edge) const { return edge.user >= m_graph.stepCount; }

    double facingSide(const Edge& edge, std::size_t node) const
    {
        const bool isStep = node < m_graph.stepCount;
        const bool facesRight = !joinsInputs(edge) && isStep == concernsResource(edge.kind);
        return facesRight ? m_boxes[node].right() : m_boxes[node].left;
    }

    // A port that faces a variable's side gets a straight wire, and no kink of a few pixels.
    bool isLevel(const Edge& edge) const
    {
        constexpr double corner = 8;
        const Box& source = m_boxes[edge.source];
        return edge.source >= m_graph.stepCount && !joinsInputs(edge) &&
               std::abs(userY(edge) - source.middle()) <= source.height / 2 - corner;
    }

    // A trunk forks from its source's straight wire, if that has one.
    double sourceY(const Edge& edge) const
    {
        const auto level = m_levelAt.find(edge.source);
        if (level != m_levelAt.end() && edge.kind != EdgeKind::Creates && !joinsInputs(edge))
            return level->second;
        return m_boxes[edge.source].top + sourceOffset(m_graph, edge);
    }
    double userY(const Edge& edge) const
    {
        return m_boxes[edge.user].top + userOffset(m_graph, edge);
    }
    Corridor& corridorOf(const Edge& edge)
    {
        if (joinsInputs(edge))
            return m_amongInputs;
        return concernsResource(edge.kind) ? m_resources : m_inputs;
    }

    const PlanGraph& m_graph;
    std::vector<Box> m_boxes;
    std::map<std::size_t, double> m_levelAt; // by source
    double m_stepsWidth = 0;
    Corridor m_amongInputs;
    Corridor m_inputs;
    Corridor m_resources;
};

} // namespace

Arrangement arrange(const PlanGraph& graph, const LayoutRequest& request,
                    const std::vector<Point>& corners)
{
    return Arranger(graph).arrange(request, corners);
}

} // namespace assay
