// D1 on the JVM: each call of the plan must be in the harness's bytecode, and be of the overload
// that the plan names.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/planter.h"
#include "model/api/java_types.h"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/jvm_gates.def"

#include <set>

namespace assay {
namespace {

constexpr Code callAbsent{"D1.CALL_ABSENT"};

std::string_view parametersIn(const JavaMember& member)
{
    return std::string_view(member.descriptor).substr(0, member.descriptor.find(')') + 1);
}

// Bytecode names a method under the class of the variable that it is called on. That may be a
// subclass, which may narrow the parameters of a generic method.
bool isCallOf(const JavaMember& called, const Function& function)
{
    const bool constructs = function.form == CallForm::Constructor;
    const std::size_t dot = function.symbol.rfind('.');
    const bool isOwn = javaSourceName(called.owner) == function.symbol.substr(0, dot);
    if (constructs ? called.name != "<init>" || !isOwn
                   : called.name != function.symbol.substr(dot + 1))
        return false;
    const std::optional<JavaMember> planned = javaMemberOf(function.linkName);
    return !planned || !isOwn || parametersIn(called) == parametersIn(*planned);
}

} // namespace

Verdict checkBytecodeLiveness(HarnessTrial& trial)
{
    std::vector<JavaMember> called;
    for (const std::string& name :
         trial.backends.jvm->planter->callsOf(trial.built.program, trial.job.stop)) {
        if (std::optional<JavaMember> member = javaMemberOf(name))
            called.push_back(std::move(*member));
    }

    std::set<std::string> expected;
    Checked found;
    for (const Step* step : trial.plan.calls()) {
        const Function* function = trial.plan.function(step->call()->function);
        const auto isIt = [&](const JavaMember& member) { return isCallOf(member, *function); };
        if (function && expected.insert(function->key()).second &&
            std::ranges::none_of(called, isIt))
            found.block(callAbsent, {PlaceKind::Step, step->id},
                        text::livenessAbsent(function->key()), {text::livenessAbsentFix()});
    }
    found.evidence = {
        {"functions_called", text::measuredFunctionsCalled(), std::ssize(expected)},
        {"functions_elided", text::measuredMethodsAbsent(), std::ssize(found.violations)}};
    return found;
}

} // namespace assay
