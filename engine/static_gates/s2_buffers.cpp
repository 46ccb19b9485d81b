// S2: strings are terminated, and a length or capacity belongs to its buffer.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "model/match.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code cString{"S2.CSTRING"};
constexpr Code cStringSource{"S2.CSTRING_SOURCE"};
constexpr Code cStringToLengthApi{"S2.CSTRING_TO_LEN_API"};
constexpr Code lengthSource{"S2.LEN_SOURCE"};
constexpr Code lengthMismatch{"S2.LEN_MISMATCH"};
constexpr Code capacity{"S2.CAPACITY"};
constexpr Code badPair{"S2.BAD_PAIR"};

Fix changeKind(Slice slice, SliceKind kind, Message advice)
{
    slice.kind = kind;
    slice.remainder = slice.remainder || slice.maxLength == 0;
    return {std::move(advice), {edit::Declare{std::move(slice)}}};
}

// A literal, or a string that the library itself is known to have made.
bool isTerminated(const Subject& subject, const Value& value)
{
    const auto* whole = std::get_if<value::Resource>(&value);
    const auto* result = std::get_if<value::ResultOf>(&value);
    if (!whole && !result)
        return isNullLiteral(value) || std::holds_alternative<value::Text>(value) ||
               std::holds_alternative<value::Constant>(value) ||
               std::holds_alternative<value::OneOf>(value);
    const auto source = subject.index.site(whole ? subject.index.binderOf(whole->resource)
                                                 : subject.index.step(result->step));
    return source && source->function.returns.isText() &&
           (result || source->ownership() ||
            source->function.contract.first<claim::ReturnsBorrowed>());
}

void checkTerminator(const Subject& subject, const CallSite& site, const Fact& fact, Checked& found)
{
    const std::string name = subjectOf(fact.claim);
    const Value* value = site.valueOf(name);
    const Slice* slice = value ? bytesBehind(subject.plan, *value) : nullptr;
    if (slice && slice->kind != SliceKind::CString)
        found.report(severityOf(fact), cString, site.place(name),
                     text::s2CString(site.function.symbol, name, describeSource(fact), slice->id),
                     changeKind(*slice, SliceKind::CString, text::mendMakeCString(slice->id)));
    else if (value && !slice && !sliceOf(*value) && !isTerminated(subject, *value))
        found.warn(cStringSource, site.place(name),
                   text::s2CStringSource(site.function.symbol, name),
                   passInstead(site, name, value::Text{}, text::mendPass("\"\"", name)));
}

// The most that a value can be, where the plan shows it.
std::optional<std::uint64_t> largest(const Plan& plan, const Value& value)
{
    constexpr auto unlimited = std::numeric_limits<std::uint64_t>::max();
    if (const Slice* slice = lengthBehind(plan, value)) {
        const std::uint64_t whole = plan.knobs.maxLength == 0 ? unlimited : plan.knobs.maxLength;
        return slice->remainder ? whole : std::min(whole, slice->maxLength);
    }
    if (const auto* bounded = std::get_if<value::Bounded>(&value))
        return static_cast<std::uint64_t>(bounded->max);
    if (const Slice* slice = bytesBehind(plan, value); slice && slice->fixedWidth())
        return unlimited >> (64 - 8 * *slice->fixedWidth());
    if (const Scratch* scratch =
            scratchOf(value) ? plan.scratchNamed(*scratchOf(value)) : nullptr) {
        const Scratch* from = plan.scratchNamed(scratch->startsFrom);
        return (from && scratch->kind == ScratchKind::Size ? from : scratch)->capacity;
    }
    const auto number = integerIn(value);
    return number && *number >= 0 ? std::optional<std::uint64_t>(*number) : std::nullopt;
}

// A size that is passed by address needs a variable, which then starts from the buffer.
Fix passSize(const Plan& plan, const CallSite& site, const std::string& name, Value size,
             const std::string& buffer)
{
    const Message advice = text::mendPassSize(buffer, name);
    const Parameter* parameter = site.function.parameter(name);
    if (!parameter || !parameter->type.isPointer())
        return passInstead(site, name, std::move(size), advice);
    const Scratch variable{.id = plan.freshId(buffer + "_size"),
                           .kind = ScratchKind::Size,
                           .cType = pointeeOf(parameter->type).name,
                           .startsFrom = buffer};
    Fix fix = passInstead(site, name, value::ScratchAddress{variable.id}, advice);
    fix.edits.emplace_back(edit::Declare{variable});
    return fix;
}

struct Pair {
    const Fact& fact;
    const std::string& buffer;
    const std::string& size;
};

void checkRoom(const Plan& plan, const CallSite& site, const Pair& pair, Checked& found)
{
    const Value* buffer = site.valueOf(pair.buffer);
    const Value* size = site.valueOf(pair.size);
    if (!buffer || !size)
        return;
    const Scratch* array = arrayBehind(plan, *buffer);
    const auto* literal = std::get_if<value::Text>(buffer);
    if (!array && !literal && !std::holds_alternative<value::Out>(*buffer))
        return;
    const Parameter* declared = site.function.parameter(pair.buffer);
    if (!array && !(declared && declared->type.isBytePointer()))
        return;
    const std::uint64_t room = array ? array->capacity : literal ? literal->text.size() + 1 : 1;
    if (largest(plan, *size).value_or(0) <= room)
        return;
    const std::string exact = std::to_string(literal ? room - 1 : room);
    found.report(severityOf(pair.fact), capacity, site.place(pair.size),
                 text::s2Capacity(pair.size, site.function.symbol, pair.buffer, room),
                 array ? passSize(plan, site, pair.size, value::CapacityOf{array->id}, array->id)
                       : passInstead(site, pair.size, value::Number{exact},
                                     text::mendPass(exact, pair.size)));
}

void checkLength(const Plan& plan, const CallSite& site, const Pair& pair, Checked& found)
{
    const Value* buffer = site.valueOf(pair.buffer);
    const Value* size = site.valueOf(pair.size);
    const Slice* slice = buffer && size ? bytesBehind(plan, *buffer) : nullptr;
    if (!slice || slice->fixedWidth())
        return checkRoom(plan, site, pair, found);
    const std::string& symbol = site.function.symbol;
    if (const Slice* measured = lengthBehind(plan, *size); measured != slice)
        found.report(severityOf(pair.fact), measured ? lengthMismatch : lengthSource,
                     site.place(pair.size),
                     measured ? text::s2LengthMismatch(symbol, slice->id, measured->id)
                              : text::s2LengthSource(pair.size, symbol, pair.buffer,
                                                     describeSource(pair.fact), slice->id),
                     passSize(plan, site, pair.size, value::LengthOf{slice->id}, slice->id));
    if (slice->kind == SliceKind::CString &&
        !site.function.contract.has(pair.buffer, Property::NulTerminated))
        found.note(cStringToLengthApi, site.place(pair.buffer),
                   text::s2CStringToLengthApi(slice->id, symbol),
                   changeKind(*slice, SliceKind::Bytes, text::mendMakeBytes(slice->id)));
}

void reportBadPair(const CallSite& site, const Fact& fact, std::size_t names, Checked& found)
{
    Function mended = site.function;
    std::erase(mended.contract.facts, fact);
    found.report(severityOf(fact), badPair, site.place(), text::s2BadPair(mended.symbol, names),
                 {text::mendDropPair(), {edit::Declare{mended}}});
}

} // namespace

void checkBuffers(const Subject& subject, const CallSite& site, Checked& found)
{
    for (const Fact& fact : site.function.contract.facts) {
        match(
            fact.claim,
            [&](const claim::Has& has) {
                if (has.property == Property::NulTerminated)
                    checkTerminator(subject, site, fact, found);
            },
            [&](const claim::Length& pair) {
                checkLength(subject.plan, site, {fact, pair.buffer, pair.length}, found);
            },
            [&](const claim::Capacity& pair) {
                checkRoom(subject.plan, site, {fact, pair.buffer, pair.capacity}, found);
            },
            [&](const claim::MalformedPair& pair) {
                reportBadPair(site, fact, pair.names.size(), found);
            },
            [](const auto&) {});
    }
}

} // namespace assay
