// D1: each call into the library must still be there after the optimiser has run.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/dynamic_gates/planned_call.h"
#include "engine/run/lines.h"
#include "model/message/texts/dynamic_gates.def"

#include <set>

namespace assay {
namespace {

constexpr Code callElided{"D1.CALL_ELIDED"};

// The compiler knows the C library's functions, and may fold, rename or drop them.
bool leavesNoSymbol(const Function& function)
{
    return function.isInline || function.symbol == "free" ||
           isAnyOf(function.header, words("stdio.h", "stdlib.h", "string.h"));
}

// A virtual call names no symbol, and a plan does not say which calls are virtual.
bool mayBeVirtual(const Function& function)
{
    return function.form == CallForm::Method || function.form == CallForm::Destructor;
}

// What its symbol must hold, even as another variant of a constructor: `T` for `ns::T<int>`.
std::string nameInSymbol(const Function& function)
{
    if (!function.linkName.empty() && function.form != CallForm::Constructor)
        return function.linkName;
    const std::string name = function.symbol.substr(0, function.symbol.find('<'));
    return name.substr(name.find_last_of(":~") + 1);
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
    const std::vector<Symbol> symbols =
        trial.backends.toolchain->symbols(trial.built.program.harnessObject, trial.job.stop);
    std::set<std::string> expected;
    Checked found;
    const auto expect = [&](const Function& function, const Place& place) {
        const std::string name = nameInSymbol(function);
        const bool isThere = survives(name, symbols, plan);
        if ((isThere || !mayBeVirtual(function)) && expected.insert(name).second && !isThere)
            found.block(callElided, place, text::livenessElided(function.symbol),
                        {text::livenessElidedFix()});
    };
    for (const Step* step : plan.calls()) {
        const std::optional<PlannedCall> call = PlannedCall::at(plan, step->id);
        if (call && !leavesNoSymbol(call->function))
            expect(call->function, {PlaceKind::Step, step->id});
    }
    if (plan.appEntry)
        expect({.symbol = plan.appEntry->symbol}, {});
    if (expected.empty())
        return NotApplicable{text::livenessAllInline()};

    found.evidence = {
        {"functions_called", text::measuredFunctionsCalled(), std::ssize(expected)},
        {"functions_elided", text::measuredFunctionsElided(), std::ssize(found.violations)}};
    return found;
}

} // namespace assay
