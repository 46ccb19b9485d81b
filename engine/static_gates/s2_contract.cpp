// S2: each argument is there, refers to something, has the right type and meets the contract.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code unguardedNonNull{"S2.UNGUARDED_NONNULL"};
constexpr Code doubleFreeOwnership{"S2.DOUBLE_FREE_OWNERSHIP"};

void checkNonNull(const Subject& subject, const std::string& resource, const LifeEvent& event,
                  Checked& found)
{
    if (!event.mayHaveFailed || event.kind == LifeEventKind::Born)
        return;
    const auto site = subject.index.site(event.step);
    const auto creator = subject.index.site(event.creator);
    if (!site || !creator || subject.index.resource(resource)->storage == Storage::Inline)
        return;
    const Fact* nonNull = site->function.contract.find(event.parameter, Property::NonNull);
    const Fact* fails = creator->function.contract.first<claim::FailsWith>();
    if (nonNull && fails)
        found.report(
            blockUnless(nonNull->isGuess() || fails->isGuess()), unguardedNonNull, placeOf(event),
            text::s2UnguardedNonNull(event.parameter, site->function.symbol,
                                     describeSource(*nonNull), resource, creator->function.symbol),
            addGuard(subject.plan, site->step, resource));
}

// A call that hands it over makes a guarded release right, whether or not the callee took it.
Fix mendSecondRelease(const Subject& subject, const std::string& resource, const LifeEvent& event)
{
    const auto release = subject.index.site(event.step);
    const auto taker = subject.index.site(event.ender);
    const Argument* taken = taker ? taker->passing(resource) : nullptr;
    if (!release || !taken ||
        !taker->function.contract.has(taken->parameter, Property::TakenOnSuccess))
        return removeStep(event.step);
    if (std::ranges::count(taker->call.handsOver, resource) > 0)
        return addGuard(subject.plan, release->step, resource);
    return {text::mendHandOver(taker->step.id, resource),
            {changedCall(taker->step, [&](Call& call) { call.handsOver.push_back(resource); })}};
}

void checkResourceArguments(const Subject& subject, const Lifetime& lifetime, Checked& found)
{
    for (const LifeEvent& event : lifetime.events) {
        if (event.kind == LifeEventKind::DestroyedAfterHandOver && !subject.index.isOnJvm())
            found.report(blockUnless(event.restsOnGuess), doubleFreeOwnership, placeOf(event),
                         text::s2DoubleFreeOwnership(event.step, lifetime.resource),
                         mendSecondRelease(subject, lifetime.resource, event));
        else if (!isFault(event.kind))
            checkNonNull(subject, lifetime.resource, event, found);
    }
}

std::vector<Measurement> evidenceOf(const Subject& subject)
{
    std::size_t arguments = 0;
    std::size_t facts = 0;
    std::ptrdiff_t guesses = 0;
    for (const CallSite& site : subject.index.calls())
        arguments += site.call.arguments.size();
    for (const auto& [symbol, function] : subject.plan.functions) {
        facts += function.contract.facts.size();
        guesses += std::ranges::count_if(function.contract.facts, &Fact::isGuess);
    }
    return {counted("arguments", text::figureArguments(), arguments),
            counted("facts", text::figureFacts(), facts),
            counted("guessed_facts", text::figureGuesses(), guesses)};
}

} // namespace

Verdict checkContract(const Subject& subject)
{
    Checked found;
    checkReferences(subject, found);
    for (const CallSite& site : subject.index.calls()) {
        if (subject.index.isOnJvm())
            checkJavaArguments(subject, site, found);
        else
            checkTypes(subject, site, found);
        checkBuffers(subject, site, found);
        checkValues(subject, site, found);
        checkChoices(subject.index, site, found);
        checkCallbacks(subject.index, site, found);
    }
    checkStubs(subject.index, found);
    checkFiles(subject.index, found);
    for (const Lifetime& lifetime : subject.lifetimes.resources)
        checkResourceArguments(subject, lifetime, found);
    found.evidence = evidenceOf(subject);
    return found;
}

} // namespace assay
