// S5: the input can be cut as the slices say, and some of it reaches a call into the library.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_flow.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/teardown.h"
#include "model/message/texts/harness_lift.def"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code unusedSlice{"S5.UNUSED_SLICE"};
constexpr Code badSliceKind{"S5.BAD_SLICE_KIND"};
constexpr Code multipleRemainders{"S5.MULTIPLE_REMAINDERS"};
constexpr Code badLength{"S5.BAD_LENGTH"};
constexpr Code starvedSlice{"S5.STARVED_SLICE"};
constexpr Code badSelector{"S5.BAD_SELECTOR"};
constexpr Code noInput{"S5.NO_INPUT"};
constexpr Code inputNotConsumed{"S5.INPUT_NOT_CONSUMED"};
constexpr Code inputDrained{"S5.INPUT_DRAINED"};
constexpr Code appChannel{"S5.APP_CHANNEL"};

constexpr std::uint64_t usualBound = 256;

Fix bound(Slice slice)
{
    slice.remainder = false;
    slice.maxLength =
        std::max(slice.minLength, slice.maxLength == 0 ? usualBound : slice.maxLength);
    return {text::mendBoundSlice(slice.id, slice.maxLength), {edit::Declare{slice}}};
}

Fix cutLast(const Slice& remainder)
{
    return {text::mendCutLast(remainder.id),
            {edit::Remove{{PlaceKind::Slice, remainder.id}}, edit::Declare{remainder}}};
}

void checkCutting(const Plan& plan, Checked& found)
{
    const Slice* remainder = nullptr;
    for (const Slice& slice : plan.slices) {
        const Place place{PlaceKind::Slice, slice.id};
        if (!slice.kind.known()) {
            Slice bytes = slice;
            bytes.kind = SliceKind::Bytes;
            found.block(badSliceKind, place, text::s5BadSliceKind(slice.id, slice.kind.word()),
                        {text::mendMakeBytes(slice.id), {edit::Declare{bytes}}});
        }
        if (slice.fixedWidth() || slice.origin != SliceOrigin::Front)
            continue;
        if (slice.remainder && remainder)
            found.block(multipleRemainders, place,
                        text::s5MultipleRemainders(remainder->id, slice.id), bound(*remainder));
        else if (!slice.remainder && slice.maxLength < std::max<std::uint64_t>(slice.minLength, 1))
            found.block(badLength, place, text::s5BadLength(slice.id, slice.maxLength),
                        bound(slice));
        else if (remainder)
            found.warn(starvedSlice, place, text::s5StarvedSlice(slice.id, remainder->id),
                       cutLast(*remainder));
        if (slice.remainder)
            remainder = &slice;
    }
}

std::optional<Message> faultOfSelector(const PlanIndex& index, const Value& value)
{
    const Slice* slice = sliceOf(value) ? index.slice(*sliceOf(value)) : nullptr;
    if (!slice || std::holds_alternative<value::Input>(value))
        return std::nullopt;
    if (std::holds_alternative<value::LengthOf>(value) ||
        std::holds_alternative<value::EndOf>(value))
        return slice->fixedWidth() ? std::optional(text::s5LengthOfNumber(slice->id))
                                   : std::nullopt;
    if (!slice->fixedWidth())
        return text::s5SelectorNotNumber(slice->id);
    const auto* oneOf = std::get_if<value::OneOf>(&value);
    const auto* flags = std::get_if<value::Flags>(&value);
    const auto* bounded = std::get_if<value::Bounded>(&value);
    if ((oneOf && oneOf->options.empty()) || (bounded && bounded->min > bounded->max))
        return text::s5NothingToSelect(slice->id);
    if (flags && flags->flags.size() > 8 * *slice->fixedWidth())
        return text::s5TooManyFlags(slice->id, flags->flags.size());
    return std::nullopt;
}

void checkSelectors(const Subject& subject, const Step& step, Checked& found)
{
    const std::vector<const Value*> values = valuesOf(step);
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (const auto fault = faultOfSelector(subject.index, *values[at])) {
            const std::string parameter = step.call() ? step.call()->arguments[at].parameter : "";
            found.block(badSelector, {PlaceKind::Step, step.id, parameter}, *fault,
                        dropValue(subject.index, step, parameter));
        }
    }
}

// Gives the first slice that fits to the first argument that is a constant string or NULL.
Fix feedACall(const Subject& subject)
{
    for (const CallSite& site : subject.index.calls()) {
        for (const Parameter& parameter : site.function.parameters) {
            const Value* value = site.valueOf(parameter.name);
            if (!value || !parameter.type.isBytePointer() || !parameter.type.isConst ||
                !(std::holds_alternative<value::Text>(*value) ||
                  std::holds_alternative<value::Null>(*value)))
                continue;
            const auto& slices = subject.plan.slices;
            const auto slice = std::ranges::find_if(slices, [](const Slice& each) {
                return !each.fixedWidth() && each.origin != SliceOrigin::Sample;
            });
            const Slice input = slice != slices.end() ? *slice
                                                      : Slice{subject.plan.freshId("input"),
                                                              SliceKind::CString, true};
            Fix fix = passInstead(site, parameter.name, value::Input{input.id},
                                  text::mendPass(input.id, parameter.name));
            fix.edits.emplace_back(edit::Declare{input});
            return fix;
        }
    }
    return {text::mendAddInputCall()};
}

} // namespace

Verdict checkInputFlow(const Subject& subject)
{
    const Plan& plan = subject.plan;
    const InputFlow flow = inputFlowOf(subject.index);
    Checked found;
    for (const Slice& slice : plan.slices) {
        const Place place{PlaceKind::Slice, slice.id};
        if (!flow.slicesRead.contains(subject.index.slice(slice.id)))
            found.warn(unusedSlice, place, text::s5UnusedSlice(slice.id), removeDeclaration(place));
    }
    checkCutting(plan, found);
    checkOrigins(subject.index, found);
    for (const Step* step : subject.index.steps())
        checkSelectors(subject, *step, found);
    for (const CallSite& site : subject.index.calls()) {
        if (markerOf(site.call, mark::drained))
            found.warn(inputDrained, site.place(), text::s5Drained(site.step.id),
                       {text::adviseConsumeLast()});
    }
    if (plan.appEntry)
        found.note(appChannel, {}, text::s5AppChannel(wordFor(plan.appEntry->channel)),
                   {text::mendNothing()});
    else if (plan.slices.empty())
        found.block(noInput, {}, text::s5NoInput(), feedACall(subject));
    else if (flow.callsFed == 0)
        found.block(inputNotConsumed, {}, text::s5InputNotConsumed(), feedACall(subject));
    found.evidence = {counted("slices", text::figureSlices(), plan.slices.size()),
                      counted("calls_fed", text::figureCallsFed(), flow.callsFed)};
    return found;
}

} // namespace assay
