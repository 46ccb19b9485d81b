// S2: a length, capacity or end belongs to its buffer.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/teardown.h"
#include "engine/static_gates/sizes.h"
#include "model/match.h"
#include "model/message/texts/harness_lift.def"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code cStringToLengthApi{"S2.CSTRING_TO_LEN_API"};
constexpr Code lengthSource{"S2.LEN_SOURCE"};
constexpr Code lengthMismatch{"S2.LEN_MISMATCH"};
constexpr Code capacity{"S2.CAPACITY"};
constexpr Code endMismatch{"S2.END_MISMATCH"};
constexpr Code notSized{"S2.NOT_SIZED"};
constexpr Code badPair{"S2.BAD_PAIR"};
constexpr Code unset{"S2.UNSET"};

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

// A pair at one call, with what its two arguments hold there.
struct Passed {
    const PlanIndex& index;
    const CallSite& site;
    const Pair& pair;
    const Value& buffer;
    const Value& size;

    bool isAtMost(std::uint64_t room) const
    {
        const auto most = largestAt(index, site.step, size);
        return most && *most <= room;
    }
};

// In the elements that the size counts. One that is no byte is at least two.
std::optional<std::uint64_t> roomOf(const Passed& at)
{
    const Parameter* declared = at.site.function.parameter(at.pair.buffer);
    const bool countsBytes = declared && declared->type.isBytePointer();
    if (const Scratch* array = arrayBehind(at.index, at.buffer)) {
        const bool isWider = declared && !countsBytes && declared->type.indirection == 1 &&
                             !isUnresolved(declared->type) && array->element.empty() &&
                             !at.index.isOnJvm();
        return isWider ? array->capacity / 2 : array->capacity;
    }
    if (const auto* literal = std::get_if<value::Text>(&at.buffer); literal && countsBytes)
        return literal->text.size() + 1;
    if (std::holds_alternative<value::Out>(at.buffer) && declared &&
        declared->type.indirection == 1)
        return 1;
    const auto allocation = allocationOf(at.index, at.buffer);
    return allocation ? bytesAllocated(*allocation) : std::nullopt;
}

void reportStranger(const Passed& at, Checked& found)
{
    const Scratch* array = arrayBehind(at.index, at.buffer);
    found.report(severityOf(at.pair.fact), lengthSource, at.site.place(at.pair.size),
                 text::s2SizeOfAnother(at.pair.size, at.site.function.symbol, at.pair.buffer,
                                       describeSource(at.pair.fact)),
                 array ? passSize(at.index.plan(), at.site, at.pair.size,
                                  value::CapacityOf{array->id}, array->id)
                       : Fix{text::mendPassSize(at.pair.buffer, at.pair.size)});
}

// A size that is passed by address is read first, whatever the call then leaves in it.
bool isReported(const Passed& at)
{
    const auto writer = scratchOf(at.size) ? producerOf(at.index, at.size) : std::nullopt;
    return !(writer && &writer->step == &at.site.step) &&
           belongsToBuffer(at.index, at.size, at.buffer);
}

void checkRoom(const Passed& at, std::uint64_t room, Checked& found)
{
    const auto& [index, site, pair, buffer, size] = at;
    if (at.isAtMost(room) || isReported(at))
        return;
    if (!largestAt(index, site.step, size)) {
        if (stepOf(size) || resourceOf(size))
            reportStranger(at, found);
        return;
    }
    const Scratch* array = arrayBehind(index, buffer);
    const std::string exact =
        std::to_string(std::holds_alternative<value::Text>(buffer) ? room - 1 : room);
    found.report(
        severityOf(pair.fact), capacity, site.place(pair.size),
        text::s2Capacity(pair.size, site.function.symbol, pair.buffer, room),
        array && array->capacity == room
            ? passSize(index.plan(), site, pair.size, value::CapacityOf{array->id}, array->id)
            : passInstead(site, pair.size, value::Number{exact}, text::mendPass(exact, pair.size)));
}

// Memory from a call or in a field, whose size the plan does not show.
void checkLentMemory(const Passed& at, Checked& found)
{
    const Parameter* declared = at.site.function.parameter(at.pair.buffer);
    const Resource* whole = std::holds_alternative<value::Resource>(at.buffer)
                                ? at.index.resource(*resourceOf(at.buffer))
                                : nullptr;
    const bool isLent = whole ? !isHeldInPlace(*whole) : resourceOf(at.buffer) || stepOf(at.buffer);
    const bool isFilled = whole && whole->id == at.site.call.binds;
    const bool isNamed = std::holds_alternative<value::Constant>(at.size) ||
                         std::holds_alternative<value::Default>(at.size) ||
                         std::holds_alternative<value::Out>(at.size);
    if (!isLent || isFilled || isNamed || !declared || declared->type.indirection != 1)
        return;
    const bool isArrayField = !whole && resourceOf(at.buffer) && integerIn(at.size);
    if (!isArrayField && !at.isAtMost(1) && !belongsToBuffer(at.index, at.size, at.buffer))
        reportStranger(at, found);
}

std::uint64_t shortest(const Slice& slice)
{
    if (slice.origin != SliceOrigin::Sample || slice.samples.empty())
        return slice.origin == SliceOrigin::Front ? slice.minLength : 0;
    return std::ranges::min_element(slice.samples, {}, &std::string::size)->size();
}

void checkLength(const Passed& at, const Slice& slice, Checked& found)
{
    const auto& [index, site, pair, buffer, size] = at;
    const std::string& symbol = site.function.symbol;
    const Slice* measured = lengthBehind(index, size);
    const bool isRight = measured == &slice ||
                         (shortest(slice) > 0 && at.isAtMost(shortest(slice))) ||
                         (stepOf(size) && belongsToBuffer(index, size, buffer));
    if (!isRight)
        found.report(severityOf(pair.fact), measured ? lengthMismatch : lengthSource,
                     site.place(pair.size),
                     measured ? text::s2LengthMismatch(symbol, slice.id, measured->id)
                              : text::s2LengthSource(pair.size, symbol, pair.buffer,
                                                     describeSource(pair.fact), slice.id),
                     passSize(index.plan(), site, pair.size, value::LengthOf{slice.id}, slice.id));
    if (slice.kind == SliceKind::CString && !index.isOnJvm() &&
        !site.function.contract.has(pair.buffer, Property::NulTerminated))
        found.note(cStringToLengthApi, site.place(pair.buffer),
                   text::s2CStringToLengthApi(slice.id, symbol),
                   changeKind(slice, SliceKind::Bytes, text::mendMakeBytes(slice.id)));
}

// Source code works with sizes that no value of a plan can say, so its lifter marks them.
void checkLiftedPair(const CallSite& site, const Pair& pair, Checked& found)
{
    const Message source = describeSource(pair.fact);
    if (hasMarker(site.call, mark::exceeds, pair.size + " " + pair.buffer))
        found.report(severityOf(pair.fact), capacity, site.place(pair.size),
                     text::s2Exceeds(site.step.id, pair.buffer, pair.size, source),
                     {text::adviseBound()});
    if (hasMarker(site.call, mark::unsetSize, pair.size))
        found.report(severityOf(pair.fact), unset, site.place(pair.size),
                     text::s2UnsetSize(site.step.id, pair.size, pair.buffer, source),
                     {text::adviseSet()});
}

void checkPair(const PlanIndex& index, const CallSite& site, const Pair& pair, Checked& found)
{
    if (markerOf(site.call, mark::lifted))
        return checkLiftedPair(site, pair, found);
    const Value* buffer = site.valueOf(pair.buffer);
    const Value* size = site.valueOf(pair.size);
    if (!buffer || !size)
        return;
    const Passed at{index, site, pair, valueAt(index, site.step, *buffer),
                    valueAt(index, site.step, *size)};
    const Slice* slice = bytesBehind(index, at.buffer);
    const bool isRead = std::holds_alternative<claim::Length>(pair.fact.claim) ||
                        (slice && site.function.contract.has(pair.buffer, Property::Overwritten));
    if (slice && !slice->fixedWidth() && isRead)
        checkLength(at, *slice, found);
    else if (const auto room = roomOf(at))
        checkRoom(at, *room, found);
    else
        checkLentMemory(at, found);
}

void checkEnd(const PlanIndex& index, const CallSite& site, const Pair& pair, Checked& found)
{
    const Value* buffer = site.valueOf(pair.buffer);
    const Value* end = site.valueOf(pair.size);
    if (!buffer || !end)
        return;
    const Slice* slice = bytesBehind(index, valueAt(index, site.step, *buffer));
    const auto* endOf = std::get_if<value::EndOf>(&valueAt(index, site.step, *end));
    if (slice ? endOf && endOf->slice == slice->id : !endOf)
        return;
    const std::string& name = slice ? pair.size : pair.buffer;
    const std::string& id = slice ? slice->id : endOf->slice;
    found.report(severityOf(pair.fact), endMismatch, site.place(name),
                 text::s2EndMismatch(site.function.symbol, pair.buffer, pair.size,
                                     describeSource(pair.fact)),
                 slice ? passInstead(site, name, value::EndOf{id}, text::mendPassEnd(id, name))
                       : passInstead(site, name, value::Input{id}, text::mendPass(id, name)));
}

bool isSizedBy(const PlanIndex& index, const Step& step, const Value& buffer,
               const std::string& query)
{
    const Scratch* array = arrayBehind(index, buffer);
    const auto allocation = allocationOf(index, buffer);
    return std::ranges::any_of(index.calls(), [&](const CallSite& asked) {
        if (asked.call.function != query)
            return false;
        const Value answer = value::ResultOf{asked.step.id};
        if (allocation && !bytesAllocated(*allocation))
            return belongsToBuffer(index, answer, buffer);
        const auto most = largestAt(index, step, answer);
        return most && ((array && *most <= array->capacity) ||
                        (allocation && most <= bytesAllocated(*allocation)));
    });
}

void checkSizedBy(const PlanIndex& index, const CallSite& site, const Fact& fact, Checked& found)
{
    const auto& [name, query] = std::get<claim::SizedBy>(fact.claim);
    const Value* passed = site.valueOf(name);
    if (passed && !isNullLiteral(*passed) &&
        !isSizedBy(index, site.step, valueAt(index, site.step, *passed), query))
        found.report(severityOf(fact), notSized, site.place(name),
                     text::s2NotSized(name, site.function.symbol, query, describeSource(fact)),
                     {text::mendAllocateBy(name, query)});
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
    for (const Argument& argument : site.call.arguments) {
        if (hasMarker(site.call, mark::unset, argument.parameter))
            found.warn(unset, site.place(argument.parameter),
                       text::s2Unset(site.step.id, argument.parameter), {text::adviseSet()});
    }
    for (const Fact& fact : site.function.contract.facts) {
        match(
            fact.claim,
            [&](const claim::Has& has) {
                if (has.property == Property::NulTerminated && !subject.index.isOnJvm())
                    checkTerminator(subject.index, site, fact, found);
            },
            [&](const claim::Length& pair) {
                checkPair(subject.index, site, {fact, pair.buffer, pair.length}, found);
            },
            [&](const claim::Capacity& pair) {
                checkPair(subject.index, site, {fact, pair.buffer, pair.capacity}, found);
            },
            [&](const claim::End& pair) {
                checkEnd(subject.index, site, {fact, pair.buffer, pair.end}, found);
            },
            [&](const claim::SizedBy&) { checkSizedBy(subject.index, site, fact, found); },
            [&](const claim::MalformedPair& pair) {
                reportBadPair(site, fact, pair.names.size(), found);
            },
            [](const auto&) {});
    }
}

} // namespace assay
