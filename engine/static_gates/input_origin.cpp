#include "engine/static_gates/input_origin.h"

namespace assay {
namespace {

bool isCursor(const Scratch& scratch)
{
    return scratch.kind == ScratchKind::Size || scratch.kind == ScratchKind::Pointer;
}

// Scratch may start from scratch, even in a circle.
const Scratch* rootOf(const PlanIndex& index, const Scratch* scratch)
{
    for (std::size_t hops = 0; scratch && hops < index.plan().scratch.size(); ++hops) {
        const Scratch* from = index.scratch(scratch->startsFrom);
        if (!from || !isCursor(*scratch) || index.slice(scratch->startsFrom))
            break;
        scratch = from;
    }
    return scratch;
}

// The last Put before the step, unless a call has bound the handle since.
const Step* lastPut(const PlanIndex& index, const Step& step, const Value& value)
{
    const Scratch* scratch = scratchPassed(index, value);
    const auto* whole = std::get_if<value::Resource>(&value);
    if (!scratch && !whole)
        return nullptr;
    const Value target = scratch ? Value(value::Scratch{scratch->id}) : value;
    const std::size_t limit = index.orderOf(step);
    const Step* last = nullptr;
    for (const Step* user :
         scratch ? index.usersOfScratch(scratch->id) : index.usersOfResource(whole->resource)) {
        const auto* put = std::get_if<Put>(&user->action);
        const bool binds = whole && user->call() && user->call()->binds == whole->resource;
        if ((binds || (put && put->target == target)) && index.orderOf(*user) < limit)
            last = binds ? nullptr : user;
    }
    return last;
}

} // namespace

const Value& valueAt(const PlanIndex& index, const Step& step, const Value& value)
{
    const Value* held = &value;
    for (const Step* at = lastPut(index, step, *held); at; at = lastPut(index, *at, *held))
        held = &std::get<Put>(at->action).value;
    return *held;
}

const Scratch* scratchPassed(const PlanIndex& index, const Value& value)
{
    const std::string* id = scratchOf(value);
    return id && !std::holds_alternative<value::CapacityOf>(value) ? index.scratch(*id) : nullptr;
}

bool passesScratch(const PlanIndex& index, const Value& value, ScratchKind kind)
{
    const Scratch* scratch = scratchPassed(index, value);
    return scratch && scratch->kind == kind;
}

const Slice* sliceBehind(const PlanIndex& index, const Value& value)
{
    if (const std::string* id = sliceOf(value))
        return index.slice(*id);
    const Scratch* root = rootOf(index, scratchPassed(index, value));
    return root && root->kind != ScratchKind::Bytes && !root->owns ? index.slice(root->startsFrom)
                                                                   : nullptr;
}

const Slice* bytesBehind(const PlanIndex& index, const Value& value)
{
    const bool points =
        std::holds_alternative<value::Input>(value) ||
        (passesScratch(index, value, ScratchKind::Pointer) && !arrayBehind(index, value));
    return points ? sliceBehind(index, value) : nullptr;
}

const Slice* bytesBehind(const Plan& plan, const Value& value)
{
    return bytesBehind(PlanIndex(plan), value);
}

const Slice* lengthBehind(const PlanIndex& index, const Value& value)
{
    const bool counts = std::holds_alternative<value::LengthOf>(value) ||
                        (passesScratch(index, value, ScratchKind::Size) &&
                         isCursor(*rootOf(index, scratchPassed(index, value))));
    return counts ? sliceBehind(index, value) : nullptr;
}

const Slice* lengthBehind(const Plan& plan, const Value& value)
{
    return lengthBehind(PlanIndex(plan), value);
}

const Scratch* arrayBehind(const PlanIndex& index, const Value& value)
{
    const Scratch* root = rootOf(index, scratchPassed(index, value));
    const bool points =
        root && (root->kind == ScratchKind::Bytes || root->kind == ScratchKind::Filled);
    return points && !passesScratch(index, value, ScratchKind::Size) ? root : nullptr;
}

bool isFromFuzzer(const PlanIndex& index, const Slice* slice)
{
    for (std::size_t hops = 0; slice && hops < index.plan().slices.size(); ++hops) {
        if (slice->origin != SliceOrigin::Piece)
            return slice->origin != SliceOrigin::Sample;
        slice = index.slice(slice->source);
    }
    return false;
}

} // namespace assay
