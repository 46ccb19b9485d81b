// D1: each call into the library must still be there after the optimiser has run.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/dynamic_gates/planned_call.h"
#include "engine/run/lines.h"
#include "model/message/texts/dynamic_gates.def"

namespace assay {
namespace {

constexpr Code callElided{"D1.CALL_ELIDED"};

// The compiler may drop a free() together with the allocation that it knows to be unused.
bool leavesNoSymbol(const Function& function)
{
    return function.isInline || function.symbol == "free";
}

// A header's macro or asm label may decorate the name: `open` to `open64`, `f` to `lib_f` or
// `f_v2`. A C++ compiler mangles it. None of these is the name of another call in the plan.
bool survives(const std::string& function, const std::vector<Symbol>& symbols, const Plan& plan)
{
    return std::ranges::any_of(symbols, [&](const Symbol& symbol) {
        const bool ofDetector = startsWithAny(
            symbol.name, words("__asan", "__msan", "__tsan", "__ubsan", "__sanitizer"));
        return symbol.name == function ||
               (!symbol.address && !ofDetector && contains(symbol.name, function) &&
                !plan.function(symbol.name));
    });
}

} // namespace

Verdict checkLiveness(HarnessTrial& trial)
{
    const Plan& plan = trial.plan;
    std::map<std::string, Place> expected;
    for (const Step* step : plan.calls()) {
        const std::optional<PlannedCall> call = PlannedCall::at(plan, step->id);
        if (call && !leavesNoSymbol(call->function))
            expected.emplace(call->function.symbol, Place{PlaceKind::Step, step->id});
    }
    if (plan.appEntry)
        expected.emplace(plan.appEntry->symbol, Place());
    if (expected.empty())
        return NotApplicable{text::livenessAllInline()};

    const std::vector<Symbol> symbols =
        trial.backends.toolchain->symbols(trial.built.program.harnessObject, trial.job.stop);
    Checked found;
    for (const auto& [function, place] : expected) {
        if (!survives(function, symbols, plan))
            found.block(callElided, place, text::livenessElided(function),
                        {text::livenessElidedFix()});
    }
    found.evidence = {
        {"functions_called", text::measuredFunctionsCalled(), std::ssize(expected)},
        {"functions_elided", text::measuredFunctionsElided(), std::ssize(found.violations)}};
    return found;
}

} // namespace assay
