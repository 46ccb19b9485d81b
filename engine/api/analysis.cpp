#include "engine/api/analysis.h"

#include "engine/api/c_library.h"
#include "engine/api/uses.h"

namespace assay {
namespace {

// Callees come first, so further passes matter only to recursion, which they settle in practice.
constexpr int passes = 3;
constexpr std::size_t mostIndirectTargets = 24;

// A parameter that is stored in a field is used as that field is, wherever that happens.
void inheritFromFields(ParameterBehaviour& parameter, const FieldUsages& fields)
{
    const bool hasOwnLimits = parameter.limits.enforced.max.has_value();
    for (const int field : parameter.storedIn) {
        const auto found = fields.find(field);
        if (found == fields.end())
            continue;
        parameter.addNamesOf(found->second);
        for (const Use use : {Use::Read, Use::Written, Use::Indexed, Use::ReadAsText, Use::Path,
                              Use::Descriptor, Use::Measures}) {
            if (found->second.has(use))
                parameter.add(use);
        }
        if (found->second.has(Use::Freed) || found->second.has(Use::Closed))
            parameter.add(Use::Adopted);
        if (!hasOwnLimits)
            parameter.limits.add(found->second.limits);
        if (found->second.has(Use::Dereferenced) && !parameter.has(Use::Tested))
            parameter.add(Use::Dereferenced);
    }
}

} // namespace

Analysis analyse(const CallGraph& graph, const Job& job)
{
    std::vector<Behaviour> behaviours(graph.bodies().size());
    std::unordered_map<std::string, int> fieldNumbers{{"", 0}};
    const Surroundings surroundings{
        .fieldNumber =
            [&](const std::string& field) {
                return fieldNumbers.try_emplace(field, fieldNumbers.size()).first->second;
            },
        .callee = [&](const flow::Invoke& call) -> const Behaviour* {
            if (!call.signature.empty())
                return behaviourOfAllocatorHook(call.callee, call.signature, call.arguments.size());
            const auto own = graph.find(call.callee);
            return own ? &behaviours[*own] : behaviourInCLibrary(call.callee);
        },
        .possibleCallees =
            [&](const flow::Invoke& call) {
                std::vector<const Behaviour*> possible;
                for (const int target : graph.targetsOf(call)) {
                    if (possible.size() < mostIndirectTargets)
                        possible.push_back(&behaviours[target]);
                }
                return possible;
            }};

    FieldUsages fields;
    const std::vector<int> order = graph.calleesFirst();
    for (int pass = 0; pass < passes; ++pass) {
        fields.clear();
        for (const int function : order) {
            job.throwIfCancelled();
            behaviours[function] = behaviourOf(graph.bodies()[function], surroundings, fields);
        }
    }
    for (Behaviour& behaviour : behaviours) {
        for (ParameterBehaviour& parameter : behaviour.parameters)
            inheritFromFields(parameter, fields);
    }
    Analysis analysis{std::move(behaviours)};
    for (const auto& [name, number] : fieldNumbers) {
        analysis.fields[name] = fields[number];
        if (fields[number].has(Use::Dereferenced) || fields[number].has(Use::Asserted))
            analysis.trustedRecords.insert(name.substr(0, name.rfind('.')));
    }
    return analysis;
}

} // namespace assay
