// S1, apart from paths: steps name declared resources, keep what they are given to own, and
// release it with the right function.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/paths/life_rules.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code unknownResource{"S1.UNKNOWN_RESOURCE"};
constexpr Code bindNonCreate{"S1.BIND_NON_CREATE"};
constexpr Code resultDropped{"S1.RESULT_DROPPED"};
constexpr Code wrongReleaser{"S1.WRONG_RELEASER"};
constexpr Code notTaken{"S1.NOT_TAKEN"};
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
                for (auto* list : {&call.guards, &call.alsoDestroys, &call.handsOver})
                    std::erase(*list, id);
                for (std::string* named : {&call.binds, &call.destroys})
                    *named = *named == id ? "" : *named;
            })}};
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
        for (const std::string* id : resourcesNamedBy(step))
            check(id, {}, drop);
        return;
    }
    for (const Argument& argument : call->arguments)
        check(resourceOf(argument.value), argument.parameter,
              [&] { return dropValue(index, step, argument.parameter); });
    for (const std::string* id : resourcesNamedBy(step))
        check(id, {}, [&] { return forget(step, *id); });
}

bool bindsObject(const PlanIndex& index, const CallSite& site)
{
    const Resource* bound = index.resource(site.call.binds);
    return bound && bound->storage == Storage::Object;
}

// The fact that a call which binds nothing has made something all the same.
const Fact* droppedOwnership(const PlanIndex& index, const CallSite& site)
{
    if (site.call.once || dropsItsResult(index, site))
        return nullptr;
    const Parameter* filled = filledParameterOf(site.function);
    const Value* value = filled ? site.valueOf(filled->name) : nullptr;
    const auto* whole = value ? std::get_if<value::Resource>(value) : nullptr;
    const Resource* resource = whole ? index.resource(whole->resource) : nullptr;
    const bool makes = resource ? resource->storage != Storage::Out
                                : value && std::holds_alternative<value::Out>(*value);
    return makes ? site.function.contract.find(filled->name, Property::Filled) : site.ownership();
}

void checkResult(const PlanIndex& index, const CallSite& site, Checked& found)
{
    const Plan& plan = index.plan();
    const Function& function = site.function;
    const Fact* owned = site.call.binds.empty() ? droppedOwnership(index, site) : site.ownership();
    if (site.call.binds.empty() && owned) {
        found.report(blockUnless(owned->isGuess() || !plan.knobs.detectLeaks), resultDropped,
                     site.place(), text::s1ResultDropped(function.symbol, describeSource(*owned)),
                     bindResult(plan, site));
    } else if (!site.call.binds.empty() && !owned && function.role != Role::Create &&
               !site.lends() && !bindsObject(index, site)) {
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
    const Resource* resource = owned ? subject.index.resource(id) : nullptr;
    if (!resource)
        return;
    const std::string& wanted = std::get<claim::ReturnsOwned>(owned->claim).releasedBy;
    const auto releases = [&](const Step* user) {
        const auto other = subject.index.site(user);
        return other && endsResource(other->call, id) &&
               (other->function.symbol == wanted || other->function.key() == wanted ||
                (other->function.form == CallForm::Destructor &&
                 wanted.find('~') != std::string::npos));
    };
    if (wanted.empty() || std::ranges::any_of(subject.index.usersOfResource(id), releases))
        return;
    const Parameter* parameter = releasingParameter(site.function, *resource);
    const bool plausible = parameter && !parameter->type.isBytePointer();
    found.report(blockUnless(owned->isGuess() || plausible), wrongReleaser, site.place(),
                 text::s1WrongReleaser(id, site.function.symbol, wanted, describeSource(*owned)),
                 useOwnReleaser(subject.index, site.step, *resource));
}

// Forgetting what the callee does not take would leak it.
void checkHandOvers(const PlanIndex& index, const CallSite& site, Checked& found)
{
    for (const std::string& id : site.call.handsOver) {
        if (index.resource(id) && !takenOver(site, id))
            found.block(
                notTaken, site.place(), text::s1NotTaken(site.step.id, id, site.function.symbol),
                {text::mendKeep(id),
                 {changedCall(site.step, [&](Call& call) { std::erase(call.handsOver, id); })}});
    }
}

} // namespace

void checkBindings(const Subject& subject, Checked& found)
{
    for (const Step* step : subject.index.steps())
        checkNames(subject.index, *step, found);
    for (const CallSite& site : subject.index.calls()) {
        if (subject.index.isOnJvm()) {
            checkJavaResult(subject.index, site, found);
            continue;
        }
        checkResult(subject.index, site, found);
        checkHandOvers(subject.index, site, found);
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
