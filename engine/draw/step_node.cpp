#include "engine/draw/step_node.h"

#include "engine/edit/describe.h"
#include "engine/edit/signature.h"
#include "engine/static_gates/standard_headers.h"
#include "model/api/java_types.h"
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
    if (const std::string* id = stubOf(value))
        return Reference{EdgeKind::Lends, {PlaceKind::Stub, *id}};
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

Message remarksOn(const Call& call)
{
    Message remarks;
    const auto add = [&](const Message& remark) {
        remarks = remarks.empty() ? remark : text::drawnList(remarks, remark);
    };
    if (call.once)
        add(text::drawnOnce());
    if (!call.guards.empty())
        add(text::drawnGuard(fmt::to_string(fmt::join(call.guards, ", "))));
    if (!call.handsOver.empty())
        add(text::drawnHandsOver(fmt::to_string(fmt::join(call.handsOver, ", "))));
    return remarks;
}

Node callNode(const Plan& plan, const Call& call)
{
    const Function* function = plan.function(call.function);
    Node node{.title = verbatim(symbolIn(call.function)),
              .detail = remarksOn(call),
              .undeclared = function == nullptr};
    if (function) {
        for (const Parameter& parameter : function->parameters)
            addPort(node, {parameter.name, parameter.type.name}, call.argument(parameter.name));
    }
    for (const Argument& argument : call.arguments) {
        if (!function || !function->parameter(argument.parameter))
            addPort(node, {argument.parameter}, &argument);
    }
    addEffect(node, EdgeKind::Destroys, call.destroys);
    for (const std::string& resource : call.alsoDestroys)
        addEffect(node, EdgeKind::Destroys, resource);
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

Node choiceNode(const Step& step, const Condition& when)
{
    const auto* draw = std::get_if<condition::Sometimes>(&when);
    return nodeReading(step, NodeKind::Choice,
                       draw ? text::drawnSometimes(draw->oneIn) : text::drawnChoice(describe(when)),
                       testedResource(when));
}

Node putNode(const Step& step, const Put& put)
{
    Node node = nodeReading(step, NodeKind::Assign, describe(step), nullptr);
    if (const std::string* resource = resourceOf(put.target))
        addEffect(node, EdgeKind::Creates, *resource);
    else if (const auto target = referenceIn(put.target))
        node.references.push_back(*target);
    return node;
}

// How likely a call is to be the point of its optional step, and not one that prepares or tidies.
int weightOf(const Plan& plan, const Call& call)
{
    const Function* function = plan.function(call.function);
    return (call.destroys.empty() ? 2 : 0) +
           (function && (isStandardHeader(function->header) || isJdkClass(function->header)) ? 0
                                                                                             : 1);
}

// The last of the weightiest, outside any further optional step.
const Call* mainCallIn(const Plan& plan, const Step& container)
{
    const Call* best = nullptr;
    for (const Sequence* child : childrenOf(container)) {
        for (const Step& step : *child) {
            const Call* call = step.call();
            if (!call && !isOptional(step))
                call = mainCallIn(plan, step);
            if (call && (!best || weightOf(plan, *call) >= weightOf(plan, *best)))
                best = call;
        }
    }
    return best;
}

void takeOverReferences(Node& fold, const Node& inner)
{
    for (const Reference& reference : inner.references) {
        const auto isSame = [&](const Reference& own) {
            return own.to == reference.to && own.kind == reference.kind;
        };
        if (std::ranges::none_of(fold.references, isSame))
            fold.references.push_back({reference.kind, reference.to});
    }
}

void respellNull(Message& message)
{
    if (message == describe(value::Null{}))
        message = verbatim("null");
    std::ranges::for_each(message.arguments, respellNull);
}

void spellAsJava(Node& node)
{
    respellNull(node.title);
    for (Port& port : node.ports) {
        if (port.value)
            respellNull(*port.value);
    }
}

} // namespace

Node nodeOf(const Plan& plan, const Step& step)
{
    Node node = match(
        step.action, [&](const Call& call) { return callNode(plan, call); },
        [&](const Assign& assign) {
            return nodeReading(step, NodeKind::Assign, describe(step), &assign.target.resource);
        },
        [&](const Choice& choice) { return choiceNode(step, choice.when); },
        [&](const Loop& loop) {
            return nodeReading(step, NodeKind::Loop,
                               loop.turns ? describe(step) : text::drawnLoop(loop.maxTurns),
                               nullptr);
        },
        [](const Exit& exit) {
            return Node{.kind = NodeKind::Exit,
                        .title = exit.scope == ExitScope::Loop ? text::drawnLoopExit()
                                                               : text::drawnHarnessExit()};
        },
        [&](const Attempt&) {
            return nodeReading(step, NodeKind::Attempt, describe(step), nullptr);
        },
        [&](const Put& put) { return putNode(step, put); },
        [&](const Advance& advance) {
            Node cut = nodeReading(step, NodeKind::Assign, describe(step), nullptr);
            cut.references.push_back({EdgeKind::Feeds, {PlaceKind::Slice, advance.piece}});
            return cut;
        });
    node.place = {PlaceKind::Step, step.id};
    if (plan.target.language == Language::Jvm)
        spellAsJava(node);
    return node;
}

Node foldedNodeOf(const Plan& plan, const Step& step)
{
    Node node = nodeOf(plan, step);
    node.folded = true;
    int calls = 0;
    for (const Sequence* child : childrenOf(step)) {
        for (const Step* inner : allSteps(*child)) {
            takeOverReferences(node, nodeOf(plan, *inner));
            if (const Call* call = inner->call()) {
                node.contents += symbolIn(call->function) + ' ';
                ++calls;
            }
        }
    }
    node.detail = calls == 1 ? text::drawnOneCall() : text::drawnCalls(calls);
    if (const Call* main = isOptional(step) ? mainCallIn(plan, step) : nullptr) {
        const auto& draw = std::get<condition::Sometimes>(std::get<Choice>(step.action).when);
        const Message odds = text::drawnOdds(draw.oneIn);
        node.title = verbatim(symbolIn(main->function));
        node.detail = calls == 1 ? odds : text::drawnList(odds, node.detail);
    }
    return node;
}

Node nodeOf(const AppEntry& entry)
{
    return {.title = verbatim(entry.symbol),
            .ports = {{std::string(wordFor(entry.channel)), {}, text::drawnWholeInput()}}};
}

} // namespace assay
