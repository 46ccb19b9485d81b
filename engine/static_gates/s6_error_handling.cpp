// S6: a resource that may not have been created is tested before it is used.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code uncheckedError{"S6.UNCHECKED_ERROR"};
constexpr Code uncheckedSkip{"S6.UNCHECKED_SKIP"};

const Fact* factOnParameter(const Subject& subject, const LifeEvent& event, Property property)
{
    const auto site = subject.index.site(event.step);
    return site ? site->function.contract.find(event.parameter, property) : nullptr;
}

// A destructor is taken to accept NULL, as free does, unless its contract says otherwise.
bool needsTheObject(const Subject& subject, const LifeEvent& event)
{
    if (event.kind == LifeEventKind::Destroyed)
        return factOnParameter(subject, event, Property::NonNull) != nullptr;
    return (event.kind == LifeEventKind::Used || event.kind == LifeEventKind::HandedOver) &&
           !factOnParameter(subject, event, Property::Nullable);
}

// An object of the harness's is zeroed rather than NULL, so its use need not crash. Harness Forge
// could not guard one reliably, so what its plans state of one is only noted.
Severity severityOfFailure(const Resource& resource, const Fact& fails)
{
    if (!isHeldInPlace(resource))
        return severityOf(fails);
    return fails.source == FactSource::Stated ? Severity::Info : Severity::Warn;
}

void checkUse(const Subject& subject, const Resource& resource, const LifeEvent& event,
              Checked& found)
{
    if (!(event.mayHaveFailed || event.mayBeSkipped) || !needsTheObject(subject, event))
        return;
    const Step* setter = event.creator.empty() ? nullptr : subject.index.step(event.creator);
    const auto creator = subject.index.site(setter);
    const auto guard = [&] {
        return addGuard(subject.plan, *subject.index.step(event.step), resource.id);
    };
    const Fact* fails = creator ? creator->function.contract.first<claim::FailsWith>() : nullptr;
    if (setter && std::holds_alternative<Put>(setter->action))
        found.warn(uncheckedError, placeOf(event),
                   text::s6UncheckedPut(event.step, resource.id, event.creator), guard());
    else if (fails && event.mayHaveFailed)
        found.report(severityOfFailure(resource, *fails), uncheckedError, placeOf(event),
                     text::s6UncheckedError(event.step, resource.id, creator->function.symbol,
                                            describe(fails->claim), describeSource(*fails)),
                     guard());
    else if (creator && event.mayBeSkipped)
        found.report(blockUnless(resource.storage != Storage::Object), uncheckedSkip,
                     placeOf(event), text::s6UncheckedSkip(event.step, resource.id, event.creator),
                     guard());
}

} // namespace

Verdict checkErrorHandling(const Subject& subject)
{
    Checked found;
    for (std::size_t number = 0; number < subject.plan.resources.size(); ++number) {
        for (const LifeEvent& event : subject.lifetimes.resources[number].events)
            checkUse(subject, subject.plan.resources[number], event, found);
    }
    if (subject.index.isOnJvm())
        checkJavaExceptions(subject.index, found);
    else
        checkJumps(subject.index, found);
    const auto& calls = subject.index.calls();
    const auto canFail = [](const CallSite& site) {
        return !site.call.binds.empty() && site.function.contract.failure();
    };
    const auto isGuarded = [](const CallSite& site) { return !site.call.guards.empty(); };
    found.evidence = {
        counted("fallible_creations", text::figureFallible(),
                std::ranges::count_if(calls, canFail)),
        counted("guarded_calls", text::figureGuarded(), std::ranges::count_if(calls, isGuarded))};
    return found;
}

} // namespace assay
