#include "engine/api/library.h"

#include "engine/api/analysis.h"
#include "engine/api/contracts/contracts.h"
#include "engine/api/cxx/cxx_api.h"
#include "engine/api/reading.h"
#include "engine/target/resolve.h"

namespace assay {
namespace {

// A declaration may leave out the names that the definition gives.
void nameParameters(Function& function, const Body& body)
{
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        std::string& name = function.parameters[index].name;
        const std::string& given = body.parameters[index];
        if (name != unnamedParameter(index) || given.empty() || function.parameter(given))
            continue;
        for (Fact& fact : function.contract.facts) {
            if (auto* has = std::get_if<claim::Has>(&fact.claim); has && has->parameter == name)
                has->parameter = given;
        }
        name = given;
    }
}

void addBodies(Library& library, const HeaderReading& headers, const CallGraph& graph,
               const Job& job)
{
    auto [behaviours, trustedRecords] = analyse(graph, job);
    library.trustedRecords = std::move(trustedRecords);
    for (const Body& body : graph.bodies())
        library.statements.push_back(body.statements);
    for (ApiFunction& each : library.api.functions) {
        const auto renamed = headers.bodyKeys.find(each.function.key());
        const auto found =
            graph.find(renamed == headers.bodyKeys.end() ? each.function.key() : renamed->second);
        if (!found || graph.bodies()[*found].parameters.size() != each.function.parameters.size())
            continue;
        std::set<int> reaches = graph.reachableFrom(*found);
        // An inline wrapper says nothing of a function whose body is out of sight.
        const bool wrapsUnread = each.function.isInline && library.target.sources.empty() &&
                                 reaches.size() == 1 && graph.anyCalls(reaches, "");
        if (wrapsUnread)
            continue;
        const bool jumps = graph.anyCalls(reaches, "longjmp") && !graph.anyCalls(reaches, "setjmp");
        nameParameters(each.function, graph.bodies()[*found]);
        each.definedAt = graph.bodies()[*found].location;
        each.reach = graph.statementsIn(reaches);
        library.bodies[each.function.key()] = {behaviours[*found], std::move(reaches), *found,
                                               jumps};
    }
}

} // namespace

const BodyEvidence* Library::bodyOf(const Function& function) const
{
    const auto found = bodies.find(function.key());
    return found == bodies.end() ? nullptr : &found->second;
}

const ParameterBehaviour* Library::usageOf(const Function& function,
                                           const Parameter& parameter) const
{
    const BodyEvidence* body = bodyOf(function);
    const auto position = std::ranges::find(function.parameters, parameter.name, &Parameter::name);
    return body ? &body->behaviour.parameters.at(position - function.parameters.begin()) : nullptr;
}

bool Library::shows(const Function& function, const Parameter& parameter, Use use) const
{
    const ParameterBehaviour* usage = usageOf(function, parameter);
    return usage != nullptr && usage->has(use);
}

Library readLibrary(const TargetRequest& request, int jobs, const Backends& backends,
                    const Job& job)
{
    ResolvedTarget resolved = resolveTarget(request);
    HeaderReading headers =
        readPublicHeaders(resolved.target, request.language, *backends.apiReader, job);
    std::vector<Definitions> definitions =
        readSources(resolved, headers.api, *backends.apiReader, jobs, job);
    completeCxxApi(headers, definitions, resolved.target, *backends.apiReader, job.stop);
    definitions.push_back(std::move(headers.definitions));

    Library library{std::move(resolved.target), std::move(headers.api)};
    addBodies(library, headers, CallGraph(std::move(definitions)), job);
    learnContracts(library);
    return library;
}

} // namespace assay
