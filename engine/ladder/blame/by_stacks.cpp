// Blame from a report's three stacks, which is all that a log or a built fuzzer gives.
#include "engine/ladder/blame/boundary.h"
#include "engine/ladder/blame/finding_blame.h"
#include "engine/ladder/fault_sites.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

// The harness may only be using what the library returned, or showed to a callback.
FindingBlame blameFaultInHarness(const CrashRecord& crash)
{
    const std::optional<Boundary> freer = boundaryOf(crash.freedBy);
    const std::optional<Owner> maker = actorIn(crash.allocatedBy);
    const bool overrunsGift = crash.faultClass == FaultClass::Overflow && maker == Owner::Library;
    const bool usesLostGift =
        crash.faultClass == FaultClass::UseAfterFree && freer && !soundsLikeRelease(freer->called);
    const bool isInCallback =
        boundaryOf(crash.stack) && crash.access.kind && maker != Owner::Harness;
    if (overrunsGift || usesLostGift || isInCallback)
        return {Party::Unknown, text::blameUsesGift(crash.topFrame)};
    if (crash.faultClass == FaultClass::Assertion)
        return {Party::Unknown, text::blameHarnessCheck(crash.topFrame)};
    return {Party::Harness, text::blameOwnCode(crash.topFrame)};
}

FindingBlame blameStalePointer(const CrashRecord& crash)
{
    const std::optional<Boundary> user = boundaryOf(crash.stack);
    const std::optional<Boundary> freer = boundaryOf(crash.freedBy);
    if (!user || !freer)
        return {Party::Unknown, text::blameArgumentsUnseen(crash.topFrame)};
    const std::string& name = freer->called.function;
    const bool isOneCall = user->caller == freer->caller;
    const bool wasAsked = soundsLikeRelease(freer->called);
    if (isOneCall && !wasAsked)
        return {Party::Library, text::blameFreesAndUses(name)};
    if (!isOneCall && wasAsked && user->called.function == name)
        return {Party::Harness, text::blameUsesReleased(name, name)};
    return {Party::Unknown, text::blameFreedEarlier(name, user->called.function)};
}

// An allocator that the harness gives the library only does as it is asked.
bool isOnLibrarysBehalf(const CrashRecord& crash)
{
    using enum FaultClass;
    const FaultClass fault = crash.faultClass;
    return (fault == Leak || fault == OutOfMemory || fault == StackExhaustion ||
            fault == DoubleFree || fault == BadFree) &&
           actorIn(crash.stack) == Owner::Library;
}

} // namespace

std::optional<bool> isLentMemory(const CrashRecord& crash, const std::string& harnessName)
{
    if (!crash.definedIn.empty()) {
        const Path file = Path(crash.definedIn).filename();
        return file == Path(harnessName).filename() || file.stem() == "harness";
    }
    const std::optional<Owner> maker = actorIn(crash.allocatedBy);
    return maker ? std::optional(maker == Owner::Harness) : std::nullopt;
}

std::optional<FindingBlame> blameOfHarnessCode(const CrashRecord& crash)
{
    if (crash.faultClass == FaultClass::InputOverwritten)
        return FindingBlame{Party::Harness, text::blameLentInput()};

    // The stack of a hang or a jump shows only where the run happened to be.
    const OwnedFrame* top = ownFrameOf(crash.stack);
    if (top == nullptr || crash.faultClass == FaultClass::Timeout || isWildJump(crash))
        return std::nullopt;
    if (top->owner == Owner::Harness && !isOnLibrarysBehalf(crash))
        return blameFaultInHarness(crash);

    const bool outlivedLoan = crash.faultClass == FaultClass::UseAfterFree &&
                              crash.freedBy.empty() && actorIn(crash.allocatedBy) == Owner::Harness;
    const bool freedIt =
        hasFrameOf(crash.freedBy, Owner::Harness) && actorIn(crash.freedBy) == Owner::Harness;
    if (outlivedLoan || freedIt)
        return FindingBlame{Party::Harness, text::blameHarnessFreed(crash.topFrame)};
    return std::nullopt;
}

FindingBlame blameByStacks(const CrashRecord& crash, const std::string& harnessName)
{
    if (ownFrameOf(crash.stack) == nullptr)
        return {Party::Unknown, text::blameNoStack()};
    switch (crash.faultClass) {
    case FaultClass::Overflow:
    case FaultClass::Uninitialised:
        if (!isLentMemory(crash, harnessName).value_or(true))
            return {Party::Library, text::blameOwnMemory(crash.topFrame)};
        break;
    case FaultClass::UseAfterFree:
    case FaultClass::DoubleFree:
        return blameStalePointer(crash);
    case FaultClass::StackExhaustion:
    case FaultClass::OutOfMemory:
        return {Party::Library, text::blameExhausts(crash.topFrame)};
    default:
        break;
    }
    return {Party::Unknown, text::blameArgumentsUnseen(crash.topFrame)};
}

} // namespace assay
