#include "engine/api/library.h"

#include "engine/api/analysis.h"
#include "engine/api/contracts/contracts.h"
#include "engine/api/cxx/cxx_api.h"
#include "engine/api/jumps.h"
#include "engine/api/reading.h"
#include "engine/api/results.h"
#include "engine/api/variadic_uses.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_library.h"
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

// A fresh object meets an assertion that a field is still unset.
bool assertsState(const Body& body)
{
    // Once it has begun to change things, it asserts its own work.
    const auto work = std::ranges::find_if(body.operations, [](const Operation& operation) {
        return std::holds_alternative<flow::Store>(operation);
    });
    return std::any_of(body.operations.begin(), work, [](const Operation& operation) {
        const auto* limit = std::get_if<flow::Limit>(&operation);
        if (!limit || limit->firmness != flow::Firmness::Asserted || limit->field.empty() ||
            limit->variable == unknownSlot)
            return false;
        if (limit->relation == flow::Relation::Equal)
            return limit->constant != 0;
        return limit->relation == flow::Relation::Unequal
                   ? limit->constant == 0
                   : limit->relation == flow::Relation::AtLeast && limit->constant > 0;
    });
}

// The public function that a body hands its first parameter to, in the same place.
const ApiFunction* wrappedBy(const Body& body, const Api& api)
{
    for (const Operation& operation : body.operations) {
        const auto* call = std::get_if<flow::Invoke>(&operation);
        if (call && !body.parameters.empty() && !call->arguments.empty() && call->arguments[0] == 0)
            return api.function(call->callee);
    }
    return nullptr;
}

void addBodies(Library& library, const HeaderReading& headers, const CallGraph& graph,
               const Job& job)
{
    Analysis analysis = analyse(graph, job);
    library.trustedRecords = std::move(analysis.trustedRecords);
    library.fields = std::move(analysis.fields);
    for (const Body& body : graph.bodies())
        library.statements.push_back(body.statements);
    const Jumps jumps(graph);
    for (ApiFunction& each : library.api.functions) {
        Function& function = each.function;
        const auto renamed = headers.bodyKeys.find(function.key());
        const auto found =
            graph.find(renamed == headers.bodyKeys.end() ? function.key() : renamed->second);
        if (!found || graph.bodies()[*found].parameters.size() != function.parameters.size())
            continue;
        const Body& body = graph.bodies()[*found];
        if (const ApiFunction* inner = function.isInline ? wrappedBy(body, library.api) : nullptr)
            library.wrapped[function.key()] = inner->function.key();
        std::set<int> reaches = graph.reachableFrom(*found);
        // An inline wrapper says nothing of a function whose body is out of sight.
        const bool wrapsUnread = function.isInline && library.target.sources.empty() &&
                                 reaches.size() == 1 && graph.anyCalls(reaches, "");
        if (wrapsUnread)
            continue;
        nameParameters(function, body);
        each.definedAt = body.location;
        each.reach = graph.statementsIn(reaches);
        library.bodies[function.key()] = {analysis.behaviours[*found], std::move(reaches), *found,
                                          jumps.canLeave(*found, function), assertsState(body)};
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
    const auto index = static_cast<std::size_t>(position - function.parameters.begin());
    return body && index < body->behaviour.parameters.size() ? &body->behaviour.parameters[index]
                                                             : nullptr;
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
    if (isJvm(resolved.target))
        return readJvmLibrary(std::move(resolved.target), backends, job);
    HeaderReading headers =
        readPublicHeaders(resolved.target, request.language, *backends.apiReader, job);
    std::vector<Definitions> definitions =
        readSources(resolved, headers.api, *backends.apiReader, jobs, job);
    completeCxxApi(headers, definitions, resolved.target, *backends.apiReader, job.stop);
    definitions.push_back(std::move(headers.definitions));

    Library library{std::move(resolved.target), std::move(headers.api)};
    library.graph = std::make_shared<CallGraph>(std::move(definitions));
    const CallGraph& graph = *library.graph;
    addBodies(library, headers, graph, job);
    learnContracts(library, failuresOfCallbacks(graph.bodies()));
    library.variadicUses = variadicUsesOf(library, graph);
    return library;
}

} // namespace assay
