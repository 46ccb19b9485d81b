#include "engine/api/call_graph.h"

namespace assay {

CallGraph::CallGraph(std::vector<Definitions> definitions)
{
    for (Definitions& unit : definitions) {
        for (Body& body : unit.bodies) {
            if (m_byKey.emplace(body.key, static_cast<int>(m_bodies.size())).second)
                m_bodies.push_back(std::move(body));
        }
    }
    for (const Definitions& unit : definitions) {
        for (const std::string& key : unit.addressTaken) {
            if (const auto function = find(key))
                m_bySignature[m_bodies[*function].signature].insert(*function);
        }
    }
    for (const Body& body : m_bodies) {
        std::set<int> callees;
        std::set<std::string>& outside = m_outsideCallees.emplace_back();
        for (const Operation& operation : body.operations) {
            const auto* call = std::get_if<flow::Invoke>(&operation);
            if (call == nullptr)
                continue;
            const std::vector<int> targets = targetsOf(*call);
            callees.insert(targets.begin(), targets.end());
            if (targets.empty() || !call->signature.empty())
                outside.insert(call->callee);
        }
        m_callees.emplace_back(callees.begin(), callees.end());
    }
}

std::optional<int> CallGraph::find(const std::string& key) const
{
    const auto found = m_byKey.find(key);
    return found == m_byKey.end() ? std::nullopt : std::optional(found->second);
}

std::vector<int> CallGraph::targetsOf(const flow::Invoke& call) const
{
    if (call.signature.empty()) {
        const auto direct = find(call.callee);
        return direct ? std::vector{*direct} : std::vector<int>();
    }
    const auto found = m_bySignature.find(call.signature);
    return found == m_bySignature.end()
               ? std::vector<int>()
               : std::vector<int>(found->second.begin(), found->second.end());
}

// Depth first with a stack of its own, since call chains can be deeper than a thread's stack.
void CallGraph::walk(int start, std::vector<bool>& seen, std::vector<int>& order) const
{
    if (seen[start])
        return;
    seen[start] = true;
    std::vector<std::pair<int, std::size_t>> path{{start, 0}};
    while (!path.empty()) {
        auto& [function, next] = path.back();
        if (next == m_callees[function].size()) {
            order.push_back(function);
            path.pop_back();
        } else if (const int callee = m_callees[function][next++]; !seen[callee]) {
            seen[callee] = true;
            path.emplace_back(callee, 0);
        }
    }
}

std::vector<int> CallGraph::calleesFirst() const
{
    std::vector<bool> seen(m_bodies.size());
    std::vector<int> order;
    for (int function = 0; function < static_cast<int>(m_bodies.size()); ++function)
        walk(function, seen, order);
    return order;
}

std::set<int> CallGraph::reachableFrom(int function) const
{
    std::vector<bool> seen(m_bodies.size());
    std::vector<int> order;
    walk(function, seen, order);
    return {order.begin(), order.end()};
}

int CallGraph::statementsIn(const std::set<int>& functions) const
{
    int statements = 0;
    for (const int function : functions)
        statements += m_bodies[function].statements;
    return statements;
}

bool CallGraph::anyCalls(const std::set<int>& functions, std::string_view part) const
{
    return std::ranges::any_of(functions, [&](int function) {
        return std::ranges::any_of(m_outsideCallees[function], [&](const std::string& name) {
            return name.find(part) != std::string::npos;
        });
    });
}

} // namespace assay
