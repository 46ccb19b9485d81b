// S1, apart from paths: steps name declared resources, keep what they are given to own, and
// release it with the right function.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code unknownResource{"S1.UNKNOWN_RESOURCE"};
constexpr Code bindNonCreate{"S1.BIND_NON_CREATE"};
constexpr Code resultDropped{"S1.RESULT_DROPPED"};
constexpr Code wrongReleaser{"S1.WRONG_RELEASER"};
constexpr Code unusedResource{"S1.UNUSED_RESOURCE"};

// Declares it if a creator shows its type.
Fix declareOr(const PlanIndex& index, const std::string& id, Fix otherwise)
{
    const auto creator = index.site(index.binderOf(id));
    if (!creator || !creator->function.returns.isPointer())
        return otherwise;
    return {text::mendDeclare(id), {edit::Declare{Resource{id, creator->function.returns}}}};
}

Fix forget(const Step& step, const std::string& id)
{
    return {text::mendForget(id, step.id), {changedCall(step, [&](Call& call) {
                std::erase(call.guards, id);
                for (std::string* named : {&call.binds, &call.destroys})
                    *named = *named == id ? "" : *named;
            })}};
}

const std::string* resourceTested(const Step& step)
{
    if (const auto* assign = std::get_if<Assign>(&step.action))
        return &assign->target.resource;
    const auto* choice = std::get_if<Choice>(&step.action);
    if (const auto* test = choice ? std::get_if<condition::Created>(&choice->when) : nullptr)
        return &test->resource;
    const auto* test = choice ? std::get_if<condition::NotCreated>(&choice->when) : nullptr;
    return test ? &test->resource : nullptr;
}

void checkNames(const PlanIndex& index, const Step& step, Checked& found)
{
    std::vector<std::string> reported;
    const auto check = [&](const std::string* id, const std::string& parameter, const auto& fix) {
        if (!id || index.resourceNumber(*id) || std::ranges::count(reported, *id) > 0)
            return;
        reported.push_back(*id);
        found.block(unknownResource, {PlaceKind::Step, step.id, parameter},
                    text::s1UnknownResource(step.id, *id), declareOr(index, *id, fix()));
    };
    const Call* call = step.call();
    if (!call) {
        const auto drop = [&] { return dropValue(index, step, {}); };
        check(resourceTested(step), {}, drop);
        for (const Value* value : valuesOf(step))
            check(resourceOf(*value), {}, drop);
        return;
    }
    for (const Argument& argument : call->arguments)
        check(resourceOf(argument.value), argument.parameter,
              [&] { return dropValue(index, step, argument.parameter); });
    for (const std::string& guard : call->guards)
        check(&guard, {}, [&] { return forget(step, guard); });
    for (const std::string* id : {&call->binds, &call->destroys})
        check(id->empty() ? nullptr : id, {}, [&] { return forget(step, *id); });
}

// The fact that a call which binds nothing has made something all the same.
const Fact* droppedOwnership(const Plan& plan, const CallSite& site)
{
    const Parameter* filled = filledParameterOf(site.function);
    const Value* value = filled ? site.valueOf(filled->name) : nullptr;
    const auto* whole = value ? std::get_if<value::Resource>(value) : nullptr;
    const Resource* resource = whole ? plan.resource(whole->resource) : nullptr;
    const bool makes = resource ? resource->storage != Storage::Out
                                : value && std::holds_alternative<value::Out>(*value);
    return makes ? site.function.contract.find(filled->name, Property::Filled) : site.ownership();
}

void checkResult(const Plan& plan, const CallSite& site, Checked& found)
{
    const Function& function = site.function;
    const Fact* owned = site.call.binds.empty() ? droppedOwnership(plan, site) : site.ownership();
    if (site.call.binds.empty() && owned) {
        found.report(blockUnless(owned->isGuess() || !plan.knobs.detectLeaks), resultDropped,
                     site.place(), text::s1ResultDropped(function.symbol, describeSource(*owned)),
                     bindResult(plan, site));
    } else if (!site.call.binds.empty() && !owned && function.role != Role::Create &&
               !function.contract.first<claim::ReturnsBorrowed>()) {
        Function creator = function;
        creator.role = Role::Create;
        found.warn(bindNonCreate, site.place(),
                   text::s1BindNonCreate(site.call.binds, function.symbol, function.role.word()),
                   {text::mendSetRole(function.symbol, "create"), {edit::Declare{creator}}});
    }
}

// Another destructor of the very same type may well be right too, so that only warns.
void checkReleaser(const Subject& subject, const CallSite& site, Checked& found)
{
    const std::string& id = site.call.destroys;
    const auto creator = subject.index.site(subject.index.binderOf(id));
    const Fact* owned = creator ? creator->function.contract.first<claim::ReturnsOwned>() : nullptr;
    const Resource* resource = owned ? subject.plan.resource(id) : nullptr;
    if (!resource)
        return;
    const std::string& wanted = std::get<claim::ReturnsOwned>(owned->claim).releasedBy;
    const auto releases = [&](const CallSite& other) {
        return other.call.destroys == id && other.function.symbol == wanted;
    };
    if (wanted.empty() || std::ranges::any_of(subject.index.calls(), releases))
        return;
    const Parameter* parameter = releasingParameter(site.function, *resource);
    const bool plausible = parameter && !parameter->type.isBytePointer();
    found.report(blockUnless(owned->isGuess() || plausible), wrongReleaser, site.place(),
                 text::s1WrongReleaser(id, site.function.symbol, wanted, describeSource(*owned)),
                 useOwnReleaser(subject.index, site.step, *resource));
}

} // namespace

void checkBindings(const Subject& subject, Checked& found)
{
    for (const Step* step : subject.index.steps())
        checkNames(subject.index, *step, found);
    for (const CallSite& site : subject.index.calls()) {
        checkResult(subject.plan, site, found);
        checkReleaser(subject, site, found);
    }
    for (const Lifetime& lifetime : subject.lifetimes.resources) {
        const Place place{PlaceKind::Resource, lifetime.resource};
        if (!subject.index.binderOf(place.id) &&
            (!lifetime.aliveFromStart || lifetime.events.empty()))
            found.note(unusedResource, place, text::s1UnusedResource(place.id),
                       lifetime.events.empty() ? removeDeclaration(place)
                                               : Fix{text::mendAddCreator(place.id)});
    }
}

} // namespace assay
