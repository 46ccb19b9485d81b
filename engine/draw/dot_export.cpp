#include "engine/draw/dot_export.h"

#include "engine/draw/marks.h"
#include "engine/draw/plan_graph.h"
#include "model/message/texts/graph.def"
#include "model/text/characters.h"
#include "model/text/printable.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t longestLabel = 400; // bytes; dot refuses a node that is yards wide
constexpr std::size_t noteColumns = 48;

std::string label(const Message& message)
{
    return escapedForLabel(inWords(message));
}

std::string wrapped(std::string words)
{
    const std::string lineBreak = "<br/>";
    for (auto at = words.find(' ', noteColumns); at != std::string::npos;
         at = words.find(' ', at + lineBreak.size() + noteColumns))
        words.replace(at, 1, lineBreak);
    return words;
}

std::string_view styleOf(NodeKind kind)
{
    switch (kind) {
    case NodeKind::Slice:
        return R"(color="#0b6e7a" fillcolor="#e3f6f9")";
    case NodeKind::Stub:
        return R"(shape=component color="#596273" fillcolor="#f1f2f4")";
    case NodeKind::Scratch:
        return R"(color="#596273" fillcolor="#f1f2f4")";
    case NodeKind::Resource:
        return R"(style="filled,rounded" color="#7440c2" fillcolor="#f1ecfb")";
    case NodeKind::Loop:
    case NodeKind::Choice:
    case NodeKind::Attempt:
    case NodeKind::Otherwise:
        return R"(shape=plain style="")";
    case NodeKind::End:
        return R"(shape=point color="#9aa1ad")";
    default:
        return R"(style=rounded color="#1f5fd1" margin=0.04)";
    }
}

std::string_view styleOf(EdgeKind kind)
{
    constexpr std::array styles{R"(color="#0b6e7a")",
                                R"(color="#596273" style=dashed)",
                                R"(color="#1f5fd1" style=dotted)",
                                R"(color="#7440c2" penwidth=2)",
                                R"(color="#7440c2" arrowhead=vee)",
                                R"(color="#7440c2" arrowhead=box)"};
    return styles.at(static_cast<std::size_t>(kind));
}

class DotWriter {
public:
    explicit DotWriter(const Plan& plan) : m_graph(graphOf(plan)) {}

    std::string write(const std::string& name, const Marks& marks)
    {
        line("digraph plan {{");
        line("label=<{}> labelloc=t fontname=sans ranksep=0.3", escapedForLabel(name));
        line("node [shape=box style=filled fontname=monospace fontsize=11]");
        line("edge [fontname=sans fontsize=9]");
        for (std::size_t index = 0; index < m_graph.nodes.size(); ++index)
            writeNode(index);
        writeOrder();
        for (const Edge& edge : m_graph.edges)
            writeEdge(edge);
        for (const auto& [place, violations] : marks) {
            for (const Violation& violation : violations)
                writeNote(place, violation);
        }
        line("}}");
        return std::move(m_text);
    }

private:
    void writeNode(std::size_t index)
    {
        const Node& node = m_graph.nodes[index];
        if (isContainer(node.kind))
            line(R"(subgraph cluster_{} {{ label="" style=rounded color="#9aa1ad")", index);
        line("n{} [{}{} label=<{}>]", index, styleOf(node.kind),
             index < m_graph.stepCount ? " group=steps" : "", tableOf(node));
        if (node.kind == NodeKind::End)
            line("}}");
    }

    static std::string tableOf(const Node& node)
    {
        std::string rows = fmt::format("<tr><td><b>{}</b></td></tr>", label(node.title));
        if (!node.detail.empty())
            rows += fmt::format("<tr><td><i>{}</i></td></tr>", label(node.detail));
        for (std::size_t index = 0; index < node.ports.size(); ++index) {
            const Port& port = node.ports[index];
            rows += fmt::format(R"(<tr><td port="p{}" align="left">{}: {}</td></tr>)", index,
                                escapedForLabel(port.parameter),
                                label(port.value.value_or(text::drawnUnset())));
        }
        return R"(<table border="0" cellspacing="0">)" + rows + "</table>";
    }

    void writeOrder()
    {
        const auto follows = orderEdges(m_graph);
        for (std::size_t next = 1; next < m_graph.stepCount; ++next) {
            const bool shown = std::ranges::binary_search(follows, std::pair(next - 1, next));
            line(R"(n{} -> n{} [weight=20 color="#9aa1ad"{}])", next - 1, next,
                 shown ? "" : " style=invis");
        }
    }

    void writeEdge(const Edge& edge)
    {
        const std::string source = endOf(edge.source, {});
        const std::string user =
            endOf(edge.user, edge.port) + (concernsResource(edge.kind) ? "" : ":w");
        const bool backward = edge.kind == EdgeKind::Creates;
        line("{} -> {} [{} label=<{}>]", backward ? user : source, backward ? source : user,
             styleOf(edge.kind), label(nameOf(edge.kind)));
    }

    void writeNote(const Place& place, const Violation& violation)
    {
        line(R"(v{} [shape=note fontname=sans fontsize=9 color="#c0262d" fillcolor="#fdf0ee")"
             " label=<<b>{}: {}</b><br/>{}>]",
             ++m_notes, wordFor(violation.severity), escapedForLabel(violation.code),
             wrapped(label(violation.message)));
        const Place whole{place.kind, place.id};
        const auto node = std::ranges::find(m_graph.nodes, whole, &Node::place);
        if (node == m_graph.nodes.end())
            return;
        const auto port = std::ranges::find(node->ports, place.parameter, &Port::parameter);
        const auto index = static_cast<std::size_t>(node - m_graph.nodes.begin());
        line(R"(v{} -> {} [color="#c0262d" style=dashed arrowhead=none])", m_notes,
             port == node->ports.end() ? endOf(index, {})
                                       : endOf(index, port - node->ports.begin()));
    }

    static std::string endOf(std::size_t node, std::optional<std::size_t> port)
    {
        return port ? fmt::format("n{}:p{}", node, *port) : fmt::format("n{}", node);
    }

    template <class... Arguments>
    void line(fmt::format_string<Arguments...> pattern, Arguments&&... arguments)
    {
        m_text += fmt::format(pattern, std::forward<Arguments>(arguments)...) + "\n";
    }

    PlanGraph m_graph;
    std::string m_text;
    int m_notes = 0;
};

} // namespace

std::string escapedForLabel(std::string_view words)
{
    std::string safe;
    for (const char each : printable(words)) {
        const auto byte = static_cast<unsigned char>(each);
        if (safe.size() >= longestLabel && !continuesCharacter(byte))
            return safe + "...";
        if (std::string_view("<>&\"]").find(each) != std::string_view::npos)
            safe += fmt::format("&#{};", byte);
        else if (each == '\\')
            safe += "\\\\";
        else
            safe += each;
    }
    return safe.empty() ? " " : safe;
}

std::string dotOf(const Plan& plan, const GateResults& results)
{
    return DotWriter(plan).write(plan.name, marksOf(plan, results));
}

} // namespace assay
