#include "engine/ladder/oracles/second_oracles.h"

#include "engine/binary_library/binary_modules.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

std::vector<Oracle> oraclesFor(const CrashRecord& crash, const Target& target)
{
    // Guard pages are its first oracle, and no checks can be compiled into it.
    if (target.program || isBinaryLibrary(target))
        return {Oracle::Valgrind};
    const auto& block = crash.access.block;
    const bool isOffHeap =
        block ? block->area != MemoryArea::Heap
              : crash.kind.starts_with("stack-") || crash.kind.starts_with("global-");
    if (crash.faultClass == FaultClass::Uninitialised)
        return {Oracle::Valgrind};
    if (isOffHeap && crash.faultClass != FaultClass::BadFree)
        return {Oracle::BoundsChecks, Oracle::Valgrind};
    return {Oracle::GuardPages, Oracle::Valgrind};
}

FindingTrial::Search ask(Oracle oracle, const FindingTrial& trial)
{
    switch (oracle) {
    case Oracle::GuardPages:
        return askGuardPages(trial);
    case Oracle::BoundsChecks:
        return askBoundsChecks(trial);
    default:
        break;
    }
    return askValgrind(trial);
}

SecondOpinion opinionOf(Oracle oracle, const FindingTrial& trial)
{
    const Message name = nameOf(oracle);
    try {
        const auto [same, other] = ask(oracle, trial);
        if (same)
            return {oracle, Outcome::Pass, text::oracleAgrees(name, describe(same->crash)),
                    same->crash.report};
        if (other)
            return {oracle, Outcome::Fail, text::oracleSawOther(name, describe(other->crash)),
                    other->crash.report};
        return {oracle, Outcome::Fail, text::oracleSawNothing(name)};
    } catch (const Error& error) {
        return {oracle, Outcome::NotRun, text::oracleNotRun(name, error.message())};
    }
}

} // namespace

bool isSameViolation(FaultClass one, FaultClass other)
{
    const auto isStray = [](FaultClass each) {
        return each == FaultClass::Overflow || each == FaultClass::WildAccess;
    };
    return one == other || (isStray(one) && isStray(other));
}

std::vector<SecondOpinion> askSecondOracles(const FindingTrial& trial)
{
    std::vector<SecondOpinion> opinions;
    for (const Oracle oracle :
         oraclesFor(trial.finding.crash, trial.rig.subject().origin().target)) {
        opinions.push_back(opinionOf(oracle, trial));
        if (opinions.back().outcome == Outcome::Pass || !trial.rig.isBuiltByAssay())
            break;
    }
    return opinions;
}

} // namespace assay
