// Blame for an access outside a buffer: was the library told the truth about where it ends?
#include "engine/ladder/blame/finding_blame.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

// A buffer as one call was handed it.
struct Loan {
    const HarnessCall& call;
    const HandedValue& buffer;

    const std::string& function() const { return call.function->symbol; }
    const std::string& name() const { return buffer.parameter->name; }
};

struct ToldSize {
    std::uint64_t count = 0;
    bool isGuess = false;
};

bool pointsInto(const HandedValue& each, const MemoryAccess& access)
{
    if (each.parameter == nullptr || !each.parameter->type.isPointer() || !access.block ||
        !access.address)
        return false;
    // For a range, the address is that of its first bad byte or of its start.
    const std::uint64_t start = *access.address - static_cast<std::uint64_t>(access.block->offset);
    return each.value - start <= access.block->size ||
           (each.value <= *access.address && *access.address <= each.value + each.extent);
}

// The latest: a buffer may be set in one call and read in another.
std::optional<Loan> loanOf(const CallTrace& trace)
{
    for (auto call = trace.calls.rbegin(); call != trace.calls.rend(); ++call) {
        for (const HandedValue& each : call->arguments) {
            if (pointsInto(each, trace.crash.access))
                return Loan{*call, each};
        }
    }
    return std::nullopt;
}

std::optional<ToldSize> sizeByContract(const Loan& loan)
{
    for (const Fact& fact : loan.call.function->contract.facts) {
        const auto* length = std::get_if<claim::Length>(&fact.claim);
        const auto* capacity = std::get_if<claim::Capacity>(&fact.claim);
        const auto* end = std::get_if<claim::End>(&fact.claim);
        if (end && end->buffer == loan.name() && loan.call.argument(end->end))
            return ToldSize{loan.call.argument(end->end)->value - loan.buffer.value,
                            fact.isGuess()};
        const HandedValue* size = nullptr;
        if (length && length->buffer == loan.name())
            size = loan.call.argument(length->length);
        else if (capacity && capacity->buffer == loan.name())
            size = loan.call.argument(capacity->capacity);
        if (size && size->parameter->type.isInteger())
            return ToldSize{size->value, fact.isGuess()};
    }
    return std::nullopt;
}

// With no fact to go by, the next argument is its length if it is exactly that.
std::optional<ToldSize> sizeTold(const Loan& loan)
{
    if (const std::optional<ToldSize> told = sizeByContract(loan))
        return told;
    const HandedValue* next = &loan.buffer + 1;
    if (&loan.buffer != &loan.call.arguments.back() && next->parameter->type.isInteger() &&
        next->value == loan.buffer.extent && next->value > 0)
        return ToldSize{next->value, true};
    return std::nullopt;
}

// That a body calls strlen on bytes that came with a length is the bug, and no contract.
FindingBlame blameSized(const Loan& loan, const ToldSize& told)
{
    const std::uint64_t extent = loan.buffer.extent;
    if (told.count > extent)
        return {Party::Harness,
                text::blameWrongLength(loan.function(), loan.name(),
                                       static_cast<std::int64_t>(told.count), extent)};
    const Fact* ends = loan.call.function->contract.find(loan.name(), Property::NulTerminated);
    if (ends && ends->source >= FactSource::Declared && !loan.buffer.isTerminated)
        return {Party::Harness, text::blameUnterminated(loan.function(), loan.name())};
    if (told.isGuess && told.count < extent && ends && !loan.buffer.isTerminated)
        return {Party::Unknown,
                text::blameByGuess(text::blameUnterminated(loan.function(), loan.name()))};
    if (!loan.buffer.parameter->type.isBytePointer())
        return {Party::Unknown, text::blameElementsUnknown(loan.function(), loan.name())};
    return {Party::Library, text::blameToldLength(loan.function(), loan.name())};
}

FindingBlame blameUnsized(const FindingTrial& trial, const Loan& loan, const MemoryAccess& access)
{
    const Type& type = loan.buffer.parameter->type;
    const Fact* ends = loan.call.function->contract.find(loan.name(), Property::NulTerminated);
    if (access.kind != AccessKind::Read || !type.isBytePointer())
        return {Party::Unknown, text::blameNoSizeTold(loan.function(), loan.name())};
    if (loan.buffer.isTerminated && ends)
        return {Party::Library, text::blamePastTerminator(loan.function(), loan.name())};
    if (!loan.buffer.isTerminated && ((ends && !ends->isGuess()) || isCuredByTerminator(trial)))
        return {Party::Harness, text::blameUnterminated(loan.function(), loan.name())};
    return {Party::Unknown, text::blameNoSizeTold(loan.function(), loan.name())};
}

// A length that is far too large may lead past the buffer's surroundings altogether.
std::optional<FindingBlame> anyWrongLength(const HarnessCall& call)
{
    for (const HandedValue& each : call.arguments) {
        const Loan loan{call, each};
        const std::optional<ToldSize> told = sizeByContract(loan);
        if (told && each.value != 0 && static_cast<std::int64_t>(told->count) > 0 &&
            told->count > each.extent) {
            FindingBlame blame = blameSized(loan, *told);
            return told->isGuess ? FindingBlame{Party::Unknown, text::blameByGuess(blame.why)}
                                 : blame;
        }
    }
    return std::nullopt;
}

} // namespace

FindingBlame blameOverflow(const FindingTrial& trial, const CallTrace& trace)
{
    const CrashRecord& crash = trace.crash;
    const HarnessCall& call = *trace.running();
    const bool isLent = isLentMemory(crash, trial.rig.subject().origin().name).value_or(false);
    if (!isLent)
        return anyWrongLength(call).value_or(
            FindingBlame{Party::Library, text::blameContractKept(call.function->symbol)});

    const std::optional<Loan> loan = loanOf(trace);
    if (!loan)
        return {Party::Unknown, text::blameLentUnseen(call.function->symbol)};
    const std::optional<ToldSize> told = sizeTold(*loan);
    // By custom, a length of -1 says to look for a NUL.
    if (told && static_cast<std::int64_t>(told->count) != -1)
        return blameSized(*loan, *told);
    return blameUnsized(trial, *loan, crash.access);
}

} // namespace assay
