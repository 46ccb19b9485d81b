#include "engine/edit/declare.h"

#include "engine/api/stub_answer.h"
#include "engine/edit/draws.h"
#include "engine/edit/identifiers.h"

namespace assay {
namespace {

// Short, since it is cut from the front of every input.
constexpr std::uint64_t boundedSliceLength = 16;

// The input's own bytes, and a new slice of them if the plan has none but `other`.
std::string inputSliceOf(Plan& plan, const std::string& other)
{
    for (const Slice& slice : plan.slices) {
        const bool isInput = slice.origin == SliceOrigin::Whole ||
                             (slice.origin == SliceOrigin::Front && slice.remainder);
        if (isInput && !slice.fixedWidth() && slice.id != other)
            return slice.id;
    }
    Edited added = addSlice(std::move(plan), SliceKind::Bytes);
    plan = std::move(added.plan);
    return added.made.id;
}

} // namespace

Plan emptyPlan(const Target& target)
{
    return {.name = idFor({}, target.name, "new") + "_plan", .target = target};
}

Plan duplicatePlan(Plan plan, const std::vector<std::string>& takenNames)
{
    const std::string stem = plan.name + "_copy";
    plan.name = stem;
    for (int number = 2; std::ranges::count(takenNames, plan.name) > 0; ++number)
        plan.name = stem + "_" + std::to_string(number);
    plan.producer = Plan().producer;
    return plan;
}

Edited addSlice(Plan plan, SliceKind kind, const std::string& id)
{
    Slice slice{.kind = kind};
    slice.id = idFor(plan, id, slice.fixedWidth() ? "number" : "input");
    const auto remainder = std::ranges::find_if(
        plan.slices, [](const Slice& each) { return each.remainder && !each.fixedWidth(); });
    if (!slice.fixedWidth() && remainder == plan.slices.end())
        slice.remainder = true;
    else if (!slice.fixedWidth())
        slice.maxLength = boundedSliceLength;
    plan.slices.insert(remainder, slice);
    return {std::move(plan), {PlaceKind::Slice, slice.id}};
}

Edited addScratch(Plan plan, Scratch scratch)
{
    scratch.id = idFor(plan, scratch.id, "buffer");
    plan.scratch.push_back(scratch);
    return {std::move(plan), {PlaceKind::Scratch, scratch.id}};
}

Edited addResource(Plan plan, Resource resource)
{
    resource.id = idFor(plan, resource.id, "object");
    plan.resources.push_back(resource);
    return {std::move(plan), {PlaceKind::Resource, resource.id}};
}

Edited addStub(Plan plan, Stub stub)
{
    stub.id = idFor(plan, stub.id, "on_call");
    plan.stubs.push_back(stub);
    return {setStubUse(std::move(plan), stub.id, stub.use), {PlaceKind::Stub, stub.id}};
}

Plan setStubUse(Plan plan, const std::string& stub, CallbackUse use)
{
    if (!plan.stub(stub))
        return plan;
    Stub changed{stub, use, plan.stub(stub)->signature};
    if (use == CallbackUse::Supply)
        changed.source = inputSliceOf(plan, {});
    if (use == CallbackUse::Supply || use == CallbackUse::Observe)
        setAnswer(changed);
    return applyEdits(std::move(plan), {edit::Declare{changed}});
}

Plan setOrigin(Plan plan, const std::string& slice, SliceOrigin origin)
{
    using enum SliceOrigin;
    const Slice* old = plan.slice(slice);
    if (!old || old->origin == origin)
        return plan;
    Slice changed{.id = slice, .kind = old->kind, .origin = origin};
    if (origin == Hash || origin == Turn || origin == Window || origin == Sample)
        changed.salt = old->salt != 0 ? old->salt : freshSalt(plan);
    changed.sparse = old->sparse && (origin == Hash || origin == Turn);
    if (origin == Sample)
        changed.samples = {"sample"};
    if (origin == Front && !changed.fixedWidth()) {
        changed.remainder = std::ranges::none_of(plan.slices, &Slice::remainder);
        changed.maxLength = changed.remainder ? 0 : boundedSliceLength;
    }
    plan = applyEdits(std::move(plan), {edit::Declare{changed}});
    if (origin == Piece)
        changed.source = inputSliceOf(plan, slice);
    return applyEdits(std::move(plan), {edit::Declare{changed}});
}

bool suits(SliceOrigin origin, const Slice& slice)
{
    const bool isNumber = origin == SliceOrigin::Hash || origin == SliceOrigin::Turn;
    return origin == SliceOrigin::Front || isNumber == slice.fixedWidth().has_value();
}

} // namespace assay
