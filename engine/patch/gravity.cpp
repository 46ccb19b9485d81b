#include "engine/patch/gravity.h"

#include "engine/jvm/judge_exception.h"
#include "engine/run/lines.h"

#include <algorithm>

namespace assay::patch {
namespace {

// An overflow that stays inside its struct shows only as an index out of bounds.
bool corruptsMemory(const CrashRecord& crash)
{
    constexpr std::array classes{FaultClass::Overflow, FaultClass::WildAccess,
                                 FaultClass::UseAfterFree, FaultClass::DoubleFree,
                                 FaultClass::BadFree};
    return std::ranges::count(classes, crash.faultClass) > 0 ||
           (crash.faultClass == FaultClass::Undefined && contains(crash.kind, "out-of-bounds"));
}

bool isLesser(const CrashRecord& crash)
{
    constexpr std::array classes{FaultClass::Undefined, FaultClass::Leak, FaultClass::Timeout,
                                 FaultClass::OutOfMemory, FaultClass::StackExhaustion};
    return std::ranges::count(classes, crash.faultClass) > 0 && !corruptsMemory(crash);
}

// An index or a size has a range that no header need state, and an option may change a contract.
// A null access or an assertion is how a function answers a call in the wrong state.
bool mayBeAssaysChoice(const CrashRecord& crash, const Plan& plan)
{
    const auto isNumber = [&](const Value* value) {
        const Slice* slice = sliceOf(*value) ? plan.slice(*sliceOf(*value)) : nullptr;
        return std::holds_alternative<value::Bounded>(*value) ||
               (std::holds_alternative<value::Input>(*value) && slice && slice->fixedWidth());
    };
    const Step* step = plan.step(crash.step);
    if (step != nullptr && std::ranges::any_of(valuesOf(*step), isNumber))
        return true;
    const Step* entry = plan.entryCall();
    const bool isMainPath = step == nullptr || entry == nullptr || step == entry;
    return !corruptsMemory(crash) && !isMainPath;
}

} // namespace

Attribution blameFor(const Scene& scene)
{
    if (scene.report.reporter != Reporter::Jvm && scene.report.reporter != Reporter::Jazzer)
        return attribute(scene);
    const ExceptionRuling ruling = judgeException(scene.report, scene.stack);
    if (ruling.verdict == ExceptionVerdict::Contract)
        return {Culprit::Nobody, ruling.why};
    if (ruling.verdict == ExceptionVerdict::Unknown)
        return {Culprit::Unknown, ruling.why};
    return attribute(scene);
}

Gravity gravityOf(const CrashRecord& crash, Culprit culprit, const Plan* plan)
{
    if (culprit == Culprit::Harness || culprit == Culprit::MaybeHarness) {
        if (plan != nullptr)
            return Gravity::Blamed;
        return culprit == Culprit::Harness || isLesser(crash) ? Gravity::Lesser : Gravity::Doubtful;
    }
    if (isLesser(crash) || culprit != Culprit::Library)
        return Gravity::Lesser;
    return plan != nullptr && mayBeAssaysChoice(crash, *plan) ? Gravity::Doubtful : Gravity::Grave;
}

} // namespace assay::patch
