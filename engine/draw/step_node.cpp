#include "engine/draw/step_node.h"

#include "engine/edit/describe.h"
#include "model/match.h"
#include "model/message/texts/graph.def"

#include <fmt/ranges.h>

namespace assay {
namespace {

std::optional<Reference> referenceIn(const Value& value)
{
    if (const std::string* id = sliceOf(value))
        return Reference{EdgeKind::Feeds, {PlaceKind::Slice, *id}};
    if (const std::string* id = scratchOf(value))
        return Reference{EdgeKind::Lends, {PlaceKind::Scratch, *id}};
    if (const std::string* id = stepOf(value))
        return Reference{EdgeKind::Result, {PlaceKind::Step, *id}};
    if (const std::string* id = resourceOf(value))
        return Reference{EdgeKind::Uses, {PlaceKind::Resource, *id}};
    return std::nullopt;
}

void addPort(Node& node, Port port, const Argument* argument)
{
    if (argument) {
        port.value = describe(argument->value);
        if (auto reference = referenceIn(argument->value)) {
            reference->port = node.ports.size();
            node.references.push_back(std::move(*reference));
        }
    }
    node.ports.push_back(std::move(port));
}

// A call acts on a resource through the argument that passes it, or else as a whole.
void addEffect(Node& node, EdgeKind effect, const std::string& resource)
{
    if (resource.empty())
        return;
    const Place place{PlaceKind::Resource, resource};
    const auto passing = std::ranges::find_if(node.references, [&](const Reference& reference) {
        return reference.to == place && reference.kind == EdgeKind::Uses;
    });
    if (passing == node.references.end())
        node.references.push_back({effect, place});
    else
        passing->kind = effect;
}

Node callNode(const Plan& plan, const Call& call)
{
    const Function* function = plan.function(call.function);
    Node node{.title = verbatim(call.function), .undeclared = function == nullptr};
    if (!call.guards.empty())
        node.detail = text::drawnGuard(fmt::format("{}", fmt::join(call.guards, ", ")));
    if (function) {
        for (const Parameter& parameter : function->parameters)
            addPort(node, {parameter.name, parameter.type.name}, call.argument(parameter.name));
    }
    for (const Argument& argument : call.arguments) {
        if (!function || !function->parameter(argument.parameter))
            addPort(node, {argument.parameter}, &argument);
    }
    addEffect(node, EdgeKind::Destroys, call.destroys);
    addEffect(node, EdgeKind::Creates, call.binds);
    return node;
}

Node nodeReading(const Step& step, NodeKind kind, Message title, const std::string* resource)
{
    Node node{.kind = kind, .title = std::move(title)};
    for (const Value* value : valuesOf(step)) {
        if (auto reference = referenceIn(*value))
            node.references.push_back(std::move(*reference));
    }
    if (resource)
        node.references.push_back({EdgeKind::Uses, {PlaceKind::Resource, *resource}});
    return node;
}

const std::string* testedResource(const Condition& condition)
{
    return match(condition, [](const auto& test) -> const std::string* {
        if constexpr (requires { test.resource; })
            return &test.resource;
        return nullptr;
    });
}

} // namespace

Node nodeOf(const Plan& plan, const Step& step)
{
    Node node = match(
        step.action, [&](const Call& call) { return callNode(plan, call); },
        [&](const Assign& assign) {
            return nodeReading(step, NodeKind::Assign, describe(step), &assign.target.resource);
        },
        [&](const Choice& choice) {
            return nodeReading(step, NodeKind::Choice, text::drawnChoice(describe(choice.when)),
                               testedResource(choice.when));
        },
        [](const Loop& loop) {
            return Node{.kind = NodeKind::Loop, .title = text::drawnLoop(loop.maxTurns)};
        },
        [](const Exit& exit) {
            return Node{.kind = NodeKind::Exit,
                        .title = exit.scope == ExitScope::Loop ? text::drawnLoopExit()
                                                               : text::drawnHarnessExit()};
        },
        [&](const auto&) { return nodeReading(step, NodeKind::Assign, describe(step), nullptr); });
    node.place = {PlaceKind::Step, step.id};
    return node;
}

Node nodeOf(const AppEntry& entry)
{
    return {.title = verbatim(entry.symbol),
            .ports = {{std::string(wordFor(entry.channel)), {}, text::drawnWholeInput()}}};
}

} // namespace assay
