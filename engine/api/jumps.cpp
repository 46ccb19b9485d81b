#include "engine/api/jumps.h"

#include "engine/api/vocabulary.h"

namespace assay {

bool isEscapeName(std::string_view name)
{
    return speaksOf(name, Topic::Escaping) ||
           (speaksOf(name, Topic::Erring) && sharedWords(name, "exit abort") > 0);
}

Jumps::Jumps(const CallGraph& graph)
{
    std::vector<std::vector<int>> callers(graph.bodies().size());
    std::vector<int> pending;
    for (int body = 0; body < static_cast<int>(callers.size()); ++body) {
        if (graph.anyCalls({body}, "setjmp"))
            continue;
        for (const Operation& operation : graph.bodies()[body].operations) {
            const auto* call = std::get_if<flow::Invoke>(&operation);
            if (call == nullptr)
                continue;
            for (const int target : graph.targetsOf(*call))
                callers[target].push_back(body);
            const bool jumps = call->signature.empty()
                                   ? call->callee.ends_with("longjmp") && !graph.find(call->callee)
                                   : isEscapeName(call->callee);
            if (jumps && m_leaving.insert(body).second) {
                pending.push_back(body);
                m_signatures.insert(graph.bodies()[body].signature);
            }
        }
    }
    while (!pending.empty()) {
        const int callee = pending.back();
        pending.pop_back();
        for (const int caller : callers[callee]) {
            if (m_leaving.insert(caller).second)
                pending.push_back(caller);
        }
    }
}

// Calls through pointers make too much reachable. Where the place to jump to is kept in an object,
// a function that is given no object of that family has arranged its own.
bool Jumps::canLeave(int body, const Function& function) const
{
    if (!m_leaving.contains(body))
        return false;
    const auto anyJumperTakes = [&](std::string_view type) {
        return std::ranges::any_of(m_signatures, [&](const std::string& signature) {
            return signature.find(type) != std::string::npos;
        });
    };
    return !anyJumperTakes("struct ") ||
           std::ranges::any_of(
               function.parameters,
               [&](const Parameter& parameter) {
                   const Type& type = parameter.type;
                   return type.base == BaseType::Record && type.isPointer() &&
                          std::ranges::any_of(m_signatures, [&](const std::string& signature) {
                              return signature.find(type.resolved + " *") != std::string::npos;
                          });
               }) ||
           std::ranges::any_of(m_signatures, [](const std::string& signature) {
               return sharedWords(signature, "common base") > 0;
           });
}

} // namespace assay
