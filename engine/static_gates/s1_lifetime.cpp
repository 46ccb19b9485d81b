// S1: on every path, a resource is created before it is used, destroyed once, and then left alone.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/teardown.h"
#include "model/message/texts/harness_lift.def"
#include "model/message/texts/static_gates.def"

#include <map>
#include <utility>

namespace assay {
namespace {

constexpr Code useBeforeCreate{"S1.USE_BEFORE_CREATE"};
constexpr Code destroyBeforeCreate{"S1.DESTROY_BEFORE_CREATE"};
constexpr Code useAfterDestroy{"S1.USE_AFTER_DESTROY"};
constexpr Code useAfterClear{"S1.USE_AFTER_CLEAR"};
constexpr Code doubleDestroy{"S1.DOUBLE_DESTROY"};
constexpr Code redundantDestroy{"S1.REDUNDANT_DESTROY"};
constexpr Code twoPhaseTeardown{"S1.TWO_PHASE_TEARDOWN"};
constexpr Code doubleCreate{"S1.DOUBLE_CREATE"};
constexpr Code destroyBorrowed{"S1.DESTROY_BORROWED"};
constexpr Code retainedDestroyed{"S1.RETAINED_DESTROYED"};
constexpr Code uncheckedAllocation{"S1.UNCHECKED_ALLOCATION"};
constexpr Code leak{"S1.LEAK"};
constexpr Code freedInBulk{"S1.FREED_IN_BULK"};
constexpr Code freedWithOwner{"S1.FREED_WITH_OWNER"};

Fix createFirst(const Subject& subject, const std::string& resource, const LifeEvent& event)
{
    const Step& step = *subject.index.step(event.step);
    if (event.mayBeAlive)
        return addGuard(subject.plan, step, resource);
    const Step* binder = subject.index.binderOf(resource);
    if (binder && subject.index.orderOf(binder->id) > subject.index.orderOf(step.id))
        return moveAfter(step.id, binder->id);
    return childrenOf(step).empty() ? removeStep(step.id) : Fix{text::mendChangeTest(step.id)};
}

Fix endLater(const Subject& subject, const std::string& resource, const LifeEvent& event)
{
    const Step& step = *subject.index.step(event.step);
    if (!step.call() || !endsResource(*step.call(), resource))
        return useBeforeEnd(subject.index, step, event.ender, event.creator);
    const bool guarded = std::ranges::count(step.call()->guards, resource) > 0;
    return event.mayBeAlive && !guarded ? addGuard(subject.plan, step, resource)
                                        : removeStep(step.id);
}

Message wordsForLateUse(const Subject& subject, const std::string& resource, const LifeEvent& event)
{
    const Step* ender = subject.index.step(event.ender);
    const Call* call = ender ? ender->call() : nullptr;
    if (call && std::ranges::count(call->handsOver, resource) > 0)
        return text::s1UseAfterHandOver(event.step, resource, event.ender);
    if (call && !endsResource(*call, resource))
        return text::s1UseAfterOwner(event.step, resource, event.ender,
                                     call->destroys.empty() ? call->binds : call->destroys);
    return event.mayBeAlive ? text::s1UseAfterDestroyOnPath(event.step, resource, event.ender)
                            : text::s1UseAfterDestroy(event.step, resource, event.ender);
}

void reportLeak(const Subject& subject, const Lifetime& lifetime, const LifeEvent& event,
                Checked& found)
{
    const std::string& id = lifetime.resource;
    const Severity severity = blockUnless(event.restsOnGuess || !subject.plan.knobs.detectLeaks);
    Fix fix = addRelease(subject.index, lifetime, event);
    if (!event.step.empty()) {
        found.report(severity, leak, placeOf(event), text::s1LeakAtExit(id, event.step),
                     std::move(fix));
        return;
    }
    found.report(severity, leak, {PlaceKind::Resource, id},
                 event.ender.empty() ? text::s1Leak(id) : text::s1LeakOnPath(id), std::move(fix));
}

void reportEvent(const Subject& subject, const Lifetime& lifetime, const LifeEvent& event,
                 Checked& found)
{
    const std::string& id = lifetime.resource;
    const std::string& step = event.step;
    const auto fault = [&](Code code, Message message, Fix fix) {
        found.report(blockUnless(event.restsOnGuess), code, placeOf(event), std::move(message),
                     std::move(fix));
    };
    switch (event.kind) {
    case LifeEventKind::UsedBeforeBirth:
        return fault(useBeforeCreate,
                     event.mayBeAlive ? text::s1UseBeforeCreateOnPath(step, id)
                                      : text::s1UseBeforeCreate(step, id),
                     createFirst(subject, id, event));
    case LifeEventKind::DestroyedBeforeBirth:
        return fault(destroyBeforeCreate, text::s1DestroyBeforeCreate(step, id),
                     createFirst(subject, id, event));
    case LifeEventKind::UsedAfterDeath:
        if (const Call* call = subject.index.step(step)->call();
            call && hasMarker(*call, mark::nulled, event.parameter))
            return found.warn(useAfterClear, placeOf(event),
                              text::s1UseAfterClear(step, id, event.ender),
                              endLater(subject, id, event));
        return fault(useAfterDestroy, wordsForLateUse(subject, id, event),
                     endLater(subject, id, event));
    case LifeEventKind::DestroyedAgain:
        return fault(doubleDestroy,
                     event.ender == step ? text::s1DestroyInLoop(step, id)
                                         : text::s1DoubleDestroy(step, id, event.ender),
                     endLater(subject, id, event));
    case LifeEventKind::Overwritten:
        return fault(doubleCreate,
                     event.creator == step ? text::s1CreateInLoop(step, id)
                                           : text::s1DoubleCreate(step, id, event.creator),
                     addRelease(subject.index, lifetime, event));
    case LifeEventKind::DestroyedBorrowed:
        return fault(destroyBorrowed, text::s1DestroyBorrowed(step, id, event.creator),
                     removeStep(step));
    case LifeEventKind::Leaked:
        return reportLeak(subject, lifetime, event, found);
    case LifeEventKind::UsedWithDeadPart:
        return found.warn(retainedDestroyed, placeOf(event),
                          text::s1RetainedDestroyed(step, id, event.ender),
                          endLater(subject, id, event));
    case LifeEventKind::DestroyedIfLeft:
        return found.note(redundantDestroy, placeOf(event),
                          text::s1RedundantDestroy(step, id, event.ender),
                          event.mayBeAlive ? Fix{text::mendNothing()} : removeStep(step));
    case LifeEventKind::TornDownFurther:
        return found.note(twoPhaseTeardown, placeOf(event), text::s1TwoPhase(id, event.ender, step),
                          {text::mendCheckDocumentation()});
    case LifeEventKind::FreedWithOwner:
        return found.note(freedWithOwner, {PlaceKind::Resource, id},
                          text::s1FreedWithOwner(id, event.ender),
                          {text::mendCheckDocumentation()});
    case LifeEventKind::FreedInBulk:
        return found.note(freedInBulk, {PlaceKind::Resource, id},
                          text::s1FreedInBulk(id, event.ender), {text::mendCheckDocumentation()});
    default:
        return;
    }
}

void noteUncheckedAllocation(const Subject& subject, const Lifetime& lifetime, Checked& found)
{
    const std::string& id = lifetime.resource;
    const auto use = std::ranges::find(lifetime.events, LifeEventKind::Used, &LifeEvent::kind);
    if (use != lifetime.events.end() && use->mayHaveFailed &&
        subject.index.resource(id)->storage == Storage::Handle)
        found.note(uncheckedAllocation, placeOf(*use), text::s1UncheckedAllocation(use->step, id),
                   addGuard(subject.plan, *subject.index.step(use->step), id));
}

// What is found only at the end of the plan goes last.
void sortByStep(const PlanIndex& index, std::vector<Violation>& violations)
{
    std::multimap<std::size_t, Violation> sorted;
    for (Violation& violation : std::exchange(violations, {})) {
        const Place& place = violation.place;
        const std::size_t order = index.orderOf(place.kind == PlaceKind::Step ? place.id : "");
        sorted.emplace(order, std::move(violation));
    }
    for (auto& [order, violation] : sorted)
        violations.push_back(std::move(violation));
}

} // namespace

Verdict checkLifetime(const Subject& subject)
{
    Checked found;
    checkBindings(subject, found);
    std::size_t events = 0;
    for (const Lifetime& lifetime : subject.lifetimes.resources) {
        const bool isOnJvm = subject.index.isOnJvm();
        if (!isOnJvm)
            noteUncheckedAllocation(subject, lifetime, found);
        for (const LifeEvent& event : lifetime.events) {
            if (!isOnJvm || !judgeJavaEvent(subject, lifetime, event, found))
                reportEvent(subject, lifetime, event, found);
        }
        events += lifetime.events.size();
    }
    sortByStep(subject.index, found.violations);
    found.evidence = {counted("resources", text::figureResources(), subject.plan.resources.size()),
                      counted("lifetime_events", text::figureLifeEvents(), events)};
    return found;
}

} // namespace assay
