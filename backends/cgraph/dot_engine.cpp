#include "backends/cgraph/dot_engine.h"

#include <gvc.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <stdexcept>

namespace assay {
namespace {

using Context = std::unique_ptr<GVC_t, decltype(&gvFreeContext)>;
using Graph = std::unique_ptr<Agraph_t, decltype(&agclose)>;

class Layout {
public:
    Layout(GVC_t* context, Agraph_t* graph) : m_context(context), m_graph(graph)
    {
        if (gvLayout(context, graph, "dot") != 0)
            throw std::runtime_error("dot could not lay out the graph");
    }
    ~Layout() { gvFreeLayout(m_context, m_graph); }
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;

    nlohmann::json centres() const
    {
        auto found = nlohmann::json::object();
        for (Agnode_t* node = agfstnode(m_graph); node; node = agnxtnode(m_graph, node))
            found[agnameof(node)] = {ND_coord(node).x, ND_coord(node).y};
        return found;
    }

private:
    GVC_t* m_context;
    Agraph_t* m_graph;
};

} // namespace

std::string centresByDot(const std::string& graphText)
{
    const Context context(gvContext(), gvFreeContext);
    const Graph graph(agmemread(graphText.c_str()), agclose);
    if (!graph)
        throw std::runtime_error("the input is no graph in the DOT language");
    return Layout(context.get(), graph.get()).centres().dump();
}

} // namespace assay
