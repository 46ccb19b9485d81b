// S6 on the JVM: the harness catches the exceptions with which the library refuses an input, and
// none that would show a defect.
#include "engine/jvm/judge_exception.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/jvm/java_calls.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/jumps.h"
#include "engine/static_gates/paths/teardown.h"
#include "model/api/java_types.h"
#include "model/message/texts/jvm_gates.def"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code refusalUncaught{"S6.UNCAUGHT_EXCEPTION"};
constexpr Code swallowsEverything{"S6.SWALLOWS_EVERYTHING"};
constexpr Code swallowsDefect{"S6.SWALLOWS_DEFECT"};
constexpr Code swallowsExhaustion{"S6.SWALLOWS_EXHAUSTION"};

constexpr auto exhaustionErrors = words(
    "java.lang.StackOverflowError", "java.lang.OutOfMemoryError", "java.lang.VirtualMachineError");

// Javadoc names NullPointerException for a null argument, which is no reason to catch every one.
std::vector<claim::Throws> refusalsOf(const Function& function)
{
    std::vector<claim::Throws> refusals = javaExceptionsOf(function);
    std::erase_if(refusals, [&](const claim::Throws& thrown) {
        const auto namesIt = [&](const std::string& name) {
            return isSameJavaClass(name, thrown.exception);
        };
        return isCatchAll(thrown.exception) || isDefectClass(thrown.exception) ||
               std::ranges::none_of(function.declaredExceptions, namesIt);
    });
    return refusals;
}

// An author may know that a call cannot throw as it is made. Of the library's checked exceptions
// that is seldom so.
bool mayBeDeliberate(const CallSite& site, const claim::Throws& thrown)
{
    return markerOf(site.call, mark::lifted) &&
           (!isChecked(thrown) || isJdkClass(site.function.symbol) || !site.call.destroys.empty());
}

void checkRefusals(const PlanIndex& index, const CallSite& site, Checked& found)
{
    std::vector<std::string> loose;
    const claim::Throws* gravest = nullptr;
    const std::vector<claim::Throws> refusals = refusalsOf(site.function);
    for (const claim::Throws& thrown : refusals) {
        if (landingOfJavaException(index, site.step, thrown))
            continue;
        loose.push_back(thrown.exception);
        if (!gravest || mayBeDeliberate(site, *gravest))
            gravest = &thrown;
    }
    if (gravest)
        found.report(blockUnless(mayBeDeliberate(site, *gravest)), refusalUncaught, site.place(),
                     text::s6RefusalUncaught(site.function.symbol, gravest->exception),
                     putInAttempt(index.plan(), site.step, loose));
}

// The calls are in source order, so those inside a step are side by side.
auto callsInside(const PlanIndex& index, const Step& outer)
{
    const auto orderOf = [&](const CallSite& site) { return index.orderOf(site.step); };
    const std::vector<CallSite>& calls = index.calls();
    return std::span(std::ranges::lower_bound(calls, index.orderOf(outer), {}, orderOf),
                     std::ranges::lower_bound(calls, index.endOf(outer), {}, orderOf));
}

bool promisesToThrow(const Function& function, const std::string& name)
{
    return std::ranges::count(function.declaredExceptions, name) > 0 ||
           std::ranges::any_of(function.contract.facts, [&](const Fact& fact) {
               const auto* thrown = std::get_if<claim::Throws>(&fact.claim);
               return thrown && thrown->exception == name && !fact.isGuess() &&
                      fact.source != FactSource::Inferred;
           });
}

Fix catchOnlyRefusals(const PlanIndex& index, const Step& step, const std::string& caught)
{
    Attempt attempt = std::get<Attempt>(step.action);
    std::erase(attempt.catches, caught);
    for (const CallSite& site : callsInside(index, step)) {
        for (const claim::Throws& thrown : refusalsOf(site.function)) {
            if (std::ranges::none_of(attempt.catches, [&](const std::string& each) {
                    return isCaughtBy(thrown, each);
                }))
                attempt.catches.push_back(thrown.exception);
        }
    }
    return {text::mendCatchRefusals(caught),
            {edit::ReplaceStep{{step.id, std::move(attempt), step.location}}}};
}

void checkCatch(const PlanIndex& index, const Step& step, const std::string& caught, Checked& found)
{
    const auto report = [&](Severity severity, Code code, Message message) {
        found.report(severity, code, {PlaceKind::Step, step.id}, std::move(message),
                     catchOnlyRefusals(index, step, caught));
    };
    if (std::ranges::count(exhaustionErrors, caught) > 0)
        return report(Severity::Warn, swallowsExhaustion, text::s6SwallowsExhaustion(caught));
    const bool isEverything = isCatchAll(caught);
    if (!isEverything && !isDefectClass(caught))
        return;
    const Code code = isEverything ? swallowsEverything : swallowsDefect;
    const auto calls = callsInside(index, step);
    const auto promising = std::ranges::find_if(
        calls, [&](const CallSite& site) { return promisesToThrow(site.function, caught); });
    if (promising != calls.end())
        report(Severity::Warn, code, text::s6SwallowsDeclared(caught, promising->function.symbol));
    else if (std::ranges::any_of(
                 calls, [&](const CallSite& site) { return entersJavaLibrary(index, site); }))
        report(Severity::Block, code,
               isEverything ? text::s6SwallowsEverything(caught) : text::s6SwallowsDefect(caught));
}

} // namespace

void checkJavaExceptions(const PlanIndex& index, Checked& found)
{
    for (const CallSite& site : index.calls())
        checkRefusals(index, site, found);
    for (const Step* step : index.steps()) {
        if (const auto* attempt = std::get_if<Attempt>(&step->action)) {
            for (const std::string& caught : attempt->catches)
                checkCatch(index, *step, caught, found);
        }
    }
}

} // namespace assay
