#include "engine/static_gates/paths/life_rules.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/jvm/java_calls.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/teardown.h"
#include "model/api/java_types.h"

namespace assay {
namespace {

bool isGuess(const Fact* fact)
{
    return fact && fact->isGuess();
}

LifeEvent faultOf(const Encounter& at, LifeEventKind kind, bool restsOnGuess)
{
    LifeEvent event = eventOf(at, kind);
    event.restsOnGuess = restsOnGuess;
    return event;
}

const Fact* ownershipOf(const PlanIndex& index, const Step* creator)
{
    const auto site = index.site(creator);
    return site ? site->ownership() : nullptr;
}

// Whether only a guess says that the resource belongs to another.
bool dependenceIsGuessed(const Encounter& at)
{
    const auto creator = at.index.site(at.arriving.creator);
    if (creator && creator->function.contract.first<claim::ReturnsBorrowed>())
        return creator->function.contract.first<claim::ReturnsBorrowed>()->isGuess();
    for (const Step* user : at.index.usersOfResource(at.resource.id)) {
        const auto site = at.index.site(user);
        if (const Argument* taken = takenOver(site, at.resource.id))
            return isGuess(site->taking(taken->parameter));
    }
    return false;
}

bool isEndedHere(const Encounter& at)
{
    return at.step.call() && endsResource(*at.step.call(), at.resource.id);
}

bool isLent(const Encounter& at)
{
    const auto creator = at.index.site(at.arriving.creator);
    return creator ? creator->lends() : at.arriving.creator && !at.arriving.creator->call();
}

bool passesAddress(const CallSite& site, const Resource& resource)
{
    const Argument* argument = site.passing(resource.id);
    const Parameter* parameter = argument ? site.function.parameter(argument->parameter) : nullptr;
    return parameter && passesAddressOfPointer(resource, parameter->type);
}

bool excludes(const Step* earlier, const Step& later)
{
    return earlier && earlier->call() && later.call() &&
           markedExclusive(*earlier->call(), *later.call());
}

bool mayBeDead(const Encounter& at)
{
    return at.arriving.may(phase::dead) && at.arriving.ender &&
           !excludes(at.arriving.ender, at.step);
}

bool isMarkedCleared(const Encounter& at)
{
    const Call& ender = *at.arriving.ender->call();
    return markerOf(ender, "__nulls_target") || hasMarker(ender, "__cleared", at.resource.id) ||
           (at.step.call() && hasMarker(*at.step.call(), "__cleared", at.resource.id));
}

// What destroying it here comes to, on a path where it is already dead.
LifeEventKind secondRelease(const Encounter& at)
{
    const auto ender = at.index.site(at.arriving.ender);
    const bool guardDecides = at.arriving.may(phase::alive) && (at.running & phase::dead) == 0;
    if (guardDecides || isMarkedCleared(at) || (ender && passesAddress(*ender, at.resource)))
        return LifeEventKind::DestroyedIfLeft;
    const std::string& first = at.arriving.ender->call()->function;
    const std::string& second = at.step.call()->function;
    if (first != second && (hasCleanupVerb(first) || hasDestroyVerb(second)))
        return LifeEventKind::TornDownFurther;
    return LifeEventKind::DestroyedAgain;
}

// A plan's variable is null once it is closed, and an author's is not.
bool isHarmlessSecondClose(const Encounter& at)
{
    const Call* call = at.step.call();
    return isEndedHere(at) &&
           (std::ranges::count(call->guards, at.resource.id) > 0 || markerOf(*call, mark::lifted));
}

bool isExcusedAfterDeath(const Encounter& at)
{
    if (at.index.isOnJvm())
        return isHarmlessSecondClose(at);
    const Call* call = at.step.call();
    if (isMarkedCleared(at) || (call && hasMarker(*call, "__refills", at.resource.id)))
        return true;
    if (!call)
        return false;
    const bool destroys = isEndedHere(at);
    if (call->function != at.arriving.ender->call()->function &&
        (destroys || hasDestroyVerb(call->function) || hasCleanupVerb(call->function)))
        return true;
    return destroys && secondRelease(at) == LifeEventKind::DestroyedIfLeft;
}

// A destructor may be handed a pointer that only some paths have set: it is NULL on the others.
bool mayBeUnborn(const Encounter& at)
{
    const bool destroysPointer = isEndedHere(at) && !isHeldInPlace(at.resource);
    return at.arriving.is(phase::unborn) || ((at.running & phase::unborn) != 0 && !destroysPointer);
}

// An object of the harness's exists from the start. Only a fact makes its initialiser a must.
bool creationIsAssumed(const Encounter& at)
{
    const Fact* filled = ownershipOf(at.index, at.index.binderOf(at.resource.id));
    return isHeldInPlace(at.resource) && at.resource.storage != Storage::Object &&
           (!filled || filled->isGuess());
}

} // namespace

LifeEvent eventOf(const Encounter& at, LifeEventKind kind)
{
    return {.kind = kind,
            .step = at.step.id,
            .parameter = at.parameter,
            .creator = at.arriving.creator ? at.arriving.creator->id : "",
            .ender = at.arriving.ender ? at.arriving.ender->id : "",
            .mayBeAlive = at.arriving.may(phase::alive),
            .mayHaveFailed = (at.running & phase::failed) != 0,
            .mayBeSkipped = (at.running & phase::neverBound) != 0};
}

LifeEvent judgeUse(const Encounter& at)
{
    if (mayBeDead(at) && !isExcusedAfterDeath(at))
        return eventOf(at, LifeEventKind::UsedAfterDeath);
    if ((at.running & (phase::expired | phase::given)) != 0 && !isEndedHere(at))
        return faultOf(at, LifeEventKind::UsedAfterDeath, dependenceIsGuessed(at));
    if (at.arriving.outlived && (at.running & phase::owned) != 0 && !isEndedHere(at)) {
        LifeEvent late = faultOf(at, LifeEventKind::UsedAfterDeath, dependenceIsGuessed(at));
        late.ender = at.arriving.outlived->id;
        return late;
    }
    if (mayBeUnborn(at))
        return faultOf(at, LifeEventKind::UsedBeforeBirth, creationIsAssumed(at));
    return eventOf(at, LifeEventKind::Used);
}

LifeEvent judgeRelease(const Encounter& at, LifeEventKind normal)
{
    if ((at.running & (phase::borrowed | phase::handedOver | phase::expired | phase::given)) != 0) {
        return faultOf(at,
                       isLent(at) ? LifeEventKind::DestroyedBorrowed
                                  : LifeEventKind::DestroyedAfterHandOver,
                       dependenceIsGuessed(at));
    }
    if (normal == LifeEventKind::Destroyed && mayBeDead(at))
        return eventOf(at, secondRelease(at));
    if (normal == LifeEventKind::Destroyed && mayBeUnborn(at))
        return faultOf(at, LifeEventKind::DestroyedBeforeBirth, creationIsAssumed(at));
    return eventOf(at, normal);
}

std::optional<LifeEvent> judgeRebinding(const Encounter& at)
{
    const Call* call = at.step.call();
    const bool replaces =
        at.resource.storage == Storage::Object &&
        (at.index.plan().target.language != Language::C || at.index.destructorOf(at.resource.type));
    if (replaces || (at.running & phase::owned) == 0 ||
        !mustBeReleased(at.index, at.resource, at.arriving) ||
        excludes(at.arriving.creator, at.step) || (call && markerOf(*call, "__guard")))
        return std::nullopt;
    return faultOf(at, LifeEventKind::Overwritten,
                   isGuess(ownershipOf(at.index, at.arriving.creator)));
}

std::optional<LifeEvent> judgeLeaving(const Encounter& at)
{
    if (!mustBeReleased(at.index, at.resource, at.arriving))
        return std::nullopt;
    return faultOf(at, LifeEventKind::Leaked, isGuess(ownershipOf(at.index, at.arriving.creator)));
}

std::optional<LifeEvent> judgeParts(const Encounter& at)
{
    const auto lost =
        std::ranges::find_if(at.arriving.parts, [](const KeptPart& part) { return part.ender; });
    if (at.running == 0 || lost == at.arriving.parts.end())
        return std::nullopt;
    LifeEvent event = eventOf(at, LifeEventKind::UsedWithDeadPart);
    event.ender = lost->ender->id;
    return event;
}

bool isFilledThrough(const Encounter& at)
{
    const auto site = at.index.site(&at.step);
    if (at.resource.storage == Storage::Object)
        return site && site->function.returns.isVoid();
    return at.resource.storage != Storage::Handle || (site && passesAddress(*site, at.resource));
}

bool mustBeReleased(const PlanIndex& index, const Resource& resource, const Track& track)
{
    if (!track.may(phase::owned) || !track.creator)
        return false;
    if (index.isOnJvm()) {
        const auto creator = index.site(track.creator);
        return creator && isAutoCloseable(resource.type) && opensSomething(index, *creator);
    }
    if (resource.storage == Storage::Object)
        return index.destructorOf(resource.type) || ownershipOf(index, track.creator);
    if (resource.storage != Storage::Inline)
        return !isHeldInPlace(resource);
    const Fact* fact = ownershipOf(index, track.creator);
    return fact && std::holds_alternative<claim::Has>(fact->claim);
}

const Argument* takenOver(const std::optional<CallSite>& site, std::string_view resource)
{
    if (!site)
        return nullptr;
    for (const Argument& argument : site->call.arguments) {
        const auto* whole = std::get_if<value::Resource>(&argument.value);
        if (whole && whole->resource == resource && site->taking(argument.parameter))
            return &argument;
    }
    return nullptr;
}

} // namespace assay
