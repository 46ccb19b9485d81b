#include "engine/static_gates/fixes/release_fixes.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"
#include "model/plan/outline.h"

namespace assay {
namespace {

Function assumedReleaser(const std::string& symbol, const Function& creator, const Type& type)
{
    return {.symbol = symbol,
            .header = symbol == "free" ? "stdlib.h" : creator.header,
            .parameters = {{"object", type}},
            .role = Role::Destroy};
}

// Other parameters get what the creator was given, such as the allocator's context.
Call releaseCall(const PlanIndex& index, const Function& releaser, const Resource& resource)
{
    const auto creator = index.site(index.binderOf(resource.id));
    const std::string* parentId = creator ? creator->firstResourceBut(resource.id) : nullptr;
    const Resource* parent = parentId ? index.plan().resource(*parentId) : nullptr;
    const Parameter* released = releasingParameter(releaser, resource);
    Call call{.function = releaser.key(), .destroys = resource.id, .guards = {resource.id}};
    for (const Parameter& parameter : releaser.parameters) {
        Value value = neutralValue(parameter.type);
        if (released ? &parameter == released : call.arguments.empty())
            value = value::Resource{resource.id};
        else if (parent && fitOf(*parent, parameter.type) == Fit::Exact)
            value = value::Resource{parent->id};
        call.arguments.push_back({parameter.name, std::move(value)});
    }
    return call;
}

Position placeForRelease(const PlanIndex& index, const Lifetime& lifetime, const LifeEvent& leak)
{
    if (leak.step.empty())
        return endOfLife(index, lifetime);
    const Step* loop =
        leak.step == leak.creator ? loopAround(index.plan().body, leak.step) : nullptr;
    return loop ? Position{Anchor::EndOfFirstChild, loop->id} : Position{Anchor::Before, leak.step};
}

const CallSite* unnamedRelease(const PlanIndex& index, const Resource& resource)
{
    for (const CallSite& site : index.calls()) {
        const Argument* passed = site.call.destroys.empty() ? site.passing(resource.id) : nullptr;
        const Parameter* released = passed ? releasingParameter(site.function, resource) : nullptr;
        if (released && released->name == passed->parameter)
            return &site;
    }
    return nullptr;
}

} // namespace

const Parameter* releasingParameter(const Function& function, const Resource& resource)
{
    const auto isReleased = [&](const Parameter& parameter) {
        return function.contract.has(parameter.name, Property::Released);
    };
    const bool named = std::ranges::any_of(function.parameters, isReleased);
    const Parameter* best = nullptr;
    Fit bestFit = Fit::Wrong;
    for (const Parameter& parameter : function.parameters) {
        const bool releases =
            named ? isReleased(parameter)
                  : function.role == Role::Destroy || function.form == CallForm::Destructor;
        if (releases && fitOf(resource, parameter.type) > bestFit) {
            best = &parameter;
            bestFit = fitOf(resource, parameter.type);
        }
    }
    return best;
}

std::optional<Function> releaserOf(const PlanIndex& index, const Resource& resource)
{
    const Plan& plan = index.plan();
    if (const auto creator = index.site(index.binderOf(resource.id))) {
        for (const auto& [symbol] : creator->function.contract.all<claim::ReturnsOwned>()) {
            if (const Function* declared = plan.function(symbol))
                return *declared;
            if (!symbol.empty())
                return assumedReleaser(symbol, creator->function, resource.type);
        }
    }
    for (const auto& [key, function] : plan.functions) {
        const Parameter* parameter = releasingParameter(function, resource);
        if (parameter && (fitOf(resource, parameter->type) == Fit::Exact ||
                          (resource.type.isBytePointer() && parameter->type.isBytePointer())))
            return function;
    }
    return std::nullopt;
}

Position endOfLife(const PlanIndex& index, const Lifetime& lifetime)
{
    const auto creator = index.site(index.binderOf(lifetime.resource));
    const std::string* parent = creator ? creator->firstResourceBut(lifetime.resource) : nullptr;
    std::size_t lastUse = 0;
    for (const LifeEvent& event : lifetime.events) {
        if (!event.step.empty())
            lastUse = std::max(lastUse, index.orderOf(event.step));
    }
    for (const Step& step : index.plan().body) {
        if (parent && step.call() && step.call()->destroys == *parent &&
            index.orderOf(step.id) > lastUse)
            return {Anchor::Before, step.id};
    }
    return {};
}

Fix addRelease(const PlanIndex& index, const Lifetime& lifetime, const LifeEvent& leak)
{
    const Plan& plan = index.plan();
    const Resource& resource = *plan.resource(lifetime.resource);
    const CallSite* unnamed = unnamedRelease(index, resource);
    if (unnamed && index.orderOf(unnamed->step.id) < index.orderOf(leak.step))
        return nameDestroyed(unnamed->step, resource.id);
    const auto releaser = releaserOf(index, resource);
    if (!releaser)
        return {text::mendReleaseByHand(resource.id)};
    const Step release{plan.freshId("free_" + resource.id),
                       releaseCall(index, *releaser, resource)};
    return {text::mendAddCall(releaser->symbol),
            {edit::Declare{*releaser},
             edit::InsertStep{placeForRelease(index, lifetime, leak), release}}};
}

Fix useOwnReleaser(const PlanIndex& index, const Step& step, const Resource& resource)
{
    const auto releaser = releaserOf(index, resource);
    if (!releaser)
        return {text::mendReleaseByHand(resource.id)};
    return {text::mendCallInstead(releaser->symbol),
            {edit::Declare{*releaser},
             edit::ReplaceStep{{step.id, releaseCall(index, *releaser, resource)}}}};
}

} // namespace assay
