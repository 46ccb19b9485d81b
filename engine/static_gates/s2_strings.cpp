// S2: what is read up to a NUL has one.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "engine/static_gates/sizes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code cString{"S2.CSTRING"};
constexpr Code cStringSource{"S2.CSTRING_SOURCE"};

// An earlier call was given the array to write a string into.
bool holdsString(const PlanIndex& index, const Scratch& array, const Step& reader)
{
    return std::ranges::any_of(index.usersOfScratch(array.id), [&](const Step* user) {
        const auto site = index.site(user);
        if (!site || index.orderOf(*user) >= index.orderOf(reader))
            return false;
        return std::ranges::any_of(
            site->function.contract.all<claim::Capacity>(), [&](const claim::Capacity& room) {
                const Value* buffer = site->valueOf(room.buffer);
                return buffer && arrayBehind(index, *buffer) == &array &&
                       site->function.contract.has(room.buffer, Property::NulTerminated);
            });
    });
}

// A `char *` that a call returned, or wrote through a parameter.
bool isLibraryString(const PlanIndex& index, const Value& value)
{
    const auto source = producerOf(index, value);
    if (!source)
        return false;
    if (const auto* written = std::get_if<value::WrittenBy>(&value)) {
        const Parameter* parameter = source->function.parameter(written->parameter);
        return parameter && pointeeOf(parameter->type).isText();
    }
    const Resource* resource = resourceOf(value) ? index.resource(*resourceOf(value)) : nullptr;
    if (resource && resource->storage == Storage::OutParam)
        return resource->type.isText();
    return !scratchOf(value) && source->function.returns.isText();
}

bool isTerminated(const PlanIndex& index, const Step& step, const Value& value)
{
    if (const Scratch* array = arrayBehind(index, value))
        return holdsString(index, *array, step);
    return isNullLiteral(value) || std::holds_alternative<value::Text>(value) ||
           std::holds_alternative<value::Constant>(value) ||
           std::holds_alternative<value::Default>(value) ||
           passesScratch(index, value, ScratchKind::Path) || isLibraryString(index, value);
}

bool isWritten(const Contract& contract, const std::string& name)
{
    return std::ranges::any_of(contract.facts, [&](const Fact& fact) {
        const auto* room = std::get_if<claim::Capacity>(&fact.claim);
        return room && room->buffer == name;
    });
}

} // namespace

void checkTerminator(const PlanIndex& index, const CallSite& site, const Fact& fact, Checked& found)
{
    const std::string name = subjectOf(fact.claim);
    const Value* passed = site.valueOf(name);
    if (!passed)
        return;
    const Value& value = valueAt(index, site.step, *passed);
    const Slice* slice = bytesBehind(index, value);
    if (slice && slice->kind != SliceKind::CString)
        found.report(severityOf(fact), cString, site.place(name),
                     text::s2CString(site.function.symbol, name, describeSource(fact), slice->id),
                     changeKind(*slice, SliceKind::CString, text::mendMakeCString(slice->id)));
    if (slice || sliceOf(value) || isWritten(site.function.contract, name) ||
        isTerminated(index, site.step, value))
        return;
    const bool hasNone = passesScratch(index, value, ScratchKind::Filled);
    found.report(hasNone ? severityOf(fact) : Severity::Warn, cStringSource, site.place(name),
                 text::s2CStringSource(site.function.symbol, name),
                 passInstead(site, name, value::Text{}, text::mendPass("\"\"", name)));
}

} // namespace assay
