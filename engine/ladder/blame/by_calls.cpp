// Blame from the arguments of the call that faulted, held against that function's contract.
#include "engine/ladder/blame/boundary.h"
#include "engine/ladder/blame/finding_blame.h"
#include "engine/ladder/fault_sites.h"
#include "engine/run/lines.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

using MaybeBlame = std::optional<FindingBlame>;

// More calls than a harness makes for a small input, unless the loop is its own.
constexpr std::size_t endlessCalls = 1000;

// A guess can raise a doubt, and cannot convict.
FindingBlame breach(const Fact& fact, const Message& why)
{
    return fact.isGuess() ? FindingBlame{Party::Unknown, text::blameByGuess(why)}
                          : FindingBlame{Party::Harness, why};
}

bool hasLength(const Contract& contract, const std::string& name)
{
    return std::ranges::any_of(contract.all<claim::Length>(),
                               [&](const claim::Length& each) { return each.buffer == name; });
}

// Whether objects of the type come from a function of the library's.
bool hasMaker(const CallTrace& trace, const Type& type)
{
    return std::ranges::any_of(trace.declared, [&](const Function* each) {
        const auto isFilled = [&](const Parameter& parameter) {
            return sameBase(parameter.type, type) &&
                   each->contract.has(parameter.name, Property::Filled);
        };
        return (each->returns.isPointer() && sameBase(each->returns, type)) ||
               std::ranges::any_of(each->parameters, isFilled);
    });
}

// The object that the call works on is the harness's memory, and no call has set it up.
MaybeBlame objectNeverSetUp(const CallTrace& trace, const HarnessCall& call)
{
    const Function& function = *call.function;
    if (call.arguments.empty() || function.form != CallForm::Free || function.role == Role::Create)
        return std::nullopt;
    const HandedValue& object = call.arguments.front();
    const Parameter& parameter = *object.parameter;
    const auto sawIt = [&](const HarnessCall& each) {
        return &each != &call &&
               (each.result == object.value ||
                std::ranges::count(each.arguments, object.value, &HandedValue::value) > 0);
    };
    if (parameter.type.base != BaseType::Record || parameter.type.indirection != 1 ||
        !object.isHarnessMemory || function.contract.has(parameter.name, Property::Filled) ||
        !hasMaker(trace, parameter.type) || std::ranges::any_of(trace.calls, sawIt))
        return std::nullopt;
    return FindingBlame{Party::Unknown, text::blameNeverSetUp(function.symbol, parameter.name)};
}

MaybeBlame bytesAsObject(const CallTrace& trace, const HarnessCall& call)
{
    for (const HandedValue& each : call.arguments) {
        const Type& type = each.parameter->type;
        const bool isInput = trace.isInInput(each.value) ||
                             (each.isCopyOfInput && each.isHarnessMemory && hasMaker(trace, type));
        if (type.base == BaseType::Record && type.isPointer() && isInput &&
            !hasLength(call.function->contract, each.parameter->name))
            return FindingBlame{Party::Harness, text::blameBytesAsObject(call.function->symbol,
                                                                         each.parameter->name)};
    }
    return std::nullopt;
}

// A range that the library enforces itself is recorded as a guess, and is no duty of the caller's.
MaybeBlame outOfRange(const HarnessCall& call)
{
    for (const Fact& fact : call.function->contract.facts) {
        const auto* range = std::get_if<claim::Range>(&fact.claim);
        const HandedValue* given = range ? call.argument(range->parameter) : nullptr;
        if (given == nullptr || fact.isGuess() || !given->parameter->type.isInteger())
            continue;
        const auto number = static_cast<std::int64_t>(given->value);
        if (number < range->min || number > range->max)
            return breach(fact, text::blameOutOfRange(call.function->symbol, range->parameter,
                                                      number, range->min, range->max));
    }
    return std::nullopt;
}

// A body that was read says which pointers it follows with no test. Where none was, any NULL may be
// the cause; and so may a NULL for the object that the call works on.
MaybeBlame nullArgument(const FindingTrial& trial, const HarnessCall& call)
{
    const Contract& contract = call.function->contract;
    const bool hasSources = !trial.rig.subject().origin().target.sources.empty();
    for (const HandedValue& each : call.arguments) {
        const std::string& name = each.parameter->name;
        if (!each.parameter->type.isPointer() || each.value != 0)
            continue;
        const Message why = text::blameNullArgument(call.function->symbol, name);
        if (const Fact* fact = contract.find(name, Property::NonNull))
            return breach(*fact, why);
        const bool mayMatter = !hasSources || &each == &call.arguments.front();
        if (mayMatter && !contract.has(name, Property::Nullable))
            return FindingBlame{Party::Unknown, text::blameByGuess(why)};
    }
    return std::nullopt;
}

bool pointsIntoFreedBlock(const HandedValue& each, const MemoryAccess& access)
{
    if (!each.parameter->type.isPointer() || each.extent > 0 || !access.address)
        return false;
    const MemoryBlock block = access.block.value_or(MemoryBlock());
    const std::uint64_t start = *access.address - static_cast<std::uint64_t>(block.offset);
    return each.value - start < std::max<std::uint64_t>(block.size, 1);
}

// Destroying an object that the harness holds by value frees only what it points to.
bool wasDestroyedBefore(const CallTrace& trace, const HarnessCall& call, const Function* destroyer)
{
    return destroyer != nullptr && destroyer->role == Role::Destroy &&
           std::ranges::any_of(trace.calls, [&](const HarnessCall& each) {
               return &each != &call && each.function == destroyer && each.arguments.size() == 1 &&
                      std::ranges::count(call.arguments, each.arguments.front().value,
                                         &HandedValue::value) > 0;
           });
}

FindingBlame blameStalePointer(const CallTrace& trace, const HarnessCall& call)
{
    const CrashRecord& crash = trace.crash;
    const std::string& user = call.function->symbol;
    const std::optional<Boundary> freer = boundaryOf(crash.freedBy);
    if (!freer)
        return crash.freedBy.empty() && actorIn(crash.allocatedBy) == Owner::Library
                   ? FindingBlame{Party::Library, text::blameOwnMemory(crash.topFrame)}
                   : FindingBlame{Party::Unknown, text::blameNoStack()};
    const std::string& name = freer->called.function;
    const Function* function = trace.functionAt(freer->called);
    const bool wasAsked =
        (function && releasesSomething(*function)) || soundsLikeRelease(freer->called);
    const bool wasHandedStale = std::ranges::any_of(call.arguments, [&](const HandedValue& each) {
        return pointsIntoFreedBlock(each, crash.access);
    });
    if ((wasHandedStale && wasAsked) || wasDestroyedBefore(trace, call, function))
        return {Party::Harness, text::blameUsesReleased(name, user)};

    const bool isOnlyCall = function == call.function &&
                            std::ranges::count(trace.calls, function, &HarnessCall::function) == 1;
    if (wasHandedStale || (wasAsked && !isOnlyCall))
        return {Party::Unknown, text::blameFreedEarlier(name, user)};
    return {Party::Library,
            isOnlyCall ? text::blameFreesAndUses(user) : text::blameKeepsStale(name, user)};
}

MaybeBlame blameBadFree(const CallTrace& trace, const HarnessCall& call)
{
    for (const HandedValue& each : call.arguments) {
        if (each.parameter->type.isPointer() && each.value == trace.crash.access.address)
            return FindingBlame{releasesSomething(*call.function) ? Party::Harness : Party::Unknown,
                                text::blameNotItsToFree(call.function->symbol)};
    }
    return std::nullopt;
}

// An exception with which the function refuses its input is for the harness to catch. One of a
// derived class cannot be told from a stray one, and without sources the list is only a guess.
MaybeBlame uncaughtException(const FindingTrial& trial, const CallTrace& trace,
                             const Function& function)
{
    const auto rest = textAfter(trace.crash.detail, "after throwing an instance of '");
    const std::string thrown(rest ? rest->substr(0, rest->find('\'')) : "");
    if (thrown.empty() || function.declaredExceptions.empty())
        return std::nullopt;
    const Message why = text::blameUncaught(function.symbol, thrown);
    const bool isKnown = std::ranges::count(function.declaredExceptions, thrown) > 0 &&
                         !trial.rig.subject().origin().target.sources.empty();
    return isKnown ? FindingBlame{Party::Harness, why}
                   : FindingBlame{Party::Unknown, text::blameByGuess(why)};
}

MaybeBlame breachAt(const FindingTrial& trial, const CallTrace& trace, const HarnessCall& call)
{
    if (MaybeBlame found = bytesAsObject(trace, call))
        return found;
    if (MaybeBlame found = outOfRange(call))
        return found;
    if (MaybeBlame found = uncaughtException(trial, trace, *call.function))
        return found;
    switch (trace.crash.faultClass) {
    case FaultClass::Overflow:
    case FaultClass::WildAccess:
        return blameOverflow(trial, trace);
    case FaultClass::UseAfterFree:
    case FaultClass::DoubleFree:
        return blameStalePointer(trace, call);
    case FaultClass::BadFree:
        return blameBadFree(trace, call);
    case FaultClass::NullAccess:
    case FaultClass::Assertion:
    case FaultClass::Undefined:
        return nullArgument(trial, call);
    default:
        return std::nullopt;
    }
}

} // namespace

bool releasesSomething(const Function& function)
{
    return function.role == Role::Destroy ||
           std::ranges::any_of(function.contract.all<claim::Has>(), [](const claim::Has& has) {
               return has.property == Property::Released || has.property == Property::TakenOver ||
                      has.property == Property::TakenOnSuccess;
           });
}

std::optional<FindingBlame> blameByCalls(const FindingTrial& trial, const CallTrace& trace)
{
    const CrashRecord& crash = trace.crash;
    if (crash.faultClass == FaultClass::Leak)
        return blameLeak(trace);
    if (crash.faultClass == FaultClass::Timeout &&
        (!trace.isWhole || trace.calls.size() > endlessCalls))
        return FindingBlame{Party::Unknown, text::blameKeepsCalling()};

    // A very deep stack is cut short, and a jump loses a frame, so there the trace alone says.
    const HarnessCall* call = trace.running();
    const std::optional<Boundary> boundary = boundaryOf(crash.stack);
    if (call == nullptr || call->arguments.size() != call->function->parameters.size() ||
        (boundary && !isWildJump(crash) &&
         (boundary->isInCallback || !isFrameOf(boundary->called, *call->function))))
        return std::nullopt;
    const FindingBlame blame =
        breachAt(trial, trace, *call)
            .value_or(
                FindingBlame{Party::Library, text::blameContractKept(call->function->symbol)});
    return blame.party == Party::Library ? objectNeverSetUp(trace, *call).value_or(blame) : blame;
}

} // namespace assay
