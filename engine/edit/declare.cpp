#include "engine/edit/declare.h"

#include "engine/edit/identifiers.h"

namespace assay {
namespace {

// Short, since it is cut from the front of every input.
constexpr std::uint64_t boundedSliceLength = 16;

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

} // namespace assay
