#include "model/plan/plan.h"

namespace assay {
namespace {

template <class Item>
const Item* withId(const std::vector<Item>& items, std::string_view id)
{
    const auto found = std::ranges::find(items, id, &Item::id);
    return found == items.end() ? nullptr : &*found;
}

const Step* stepIn(const Sequence& sequence, std::string_view id)
{
    for (const Step& step : sequence) {
        if (step.id == id)
            return &step;
        for (const Sequence* child : childrenOf(step)) {
            if (const Step* found = stepIn(*child, id))
                return found;
        }
    }
    return nullptr;
}

bool carriesInputBytes(const Plan& plan, const Value& value)
{
    const Slice* slice = nullptr;
    if (const auto* input = std::get_if<value::Input>(&value))
        slice = plan.slice(input->slice);
    if (const std::string* id = scratchOf(value)) {
        const Scratch* lent = plan.scratchNamed(*id);
        if (lent && lent->kind != ScratchKind::Bytes && lent->kind != ScratchKind::Size)
            slice = plan.slice(lent->startsFrom);
    }
    if (const std::string* id = stubOf(value); id && plan.stub(*id))
        slice = plan.slice(plan.stub(*id)->source);
    return slice != nullptr && !slice->fixedWidth() && slice->origin != SliceOrigin::Sample;
}

} // namespace

std::optional<std::size_t> Slice::fixedWidth() const
{
    switch (kind.known().value_or(SliceKind::Bytes)) {
    case SliceKind::U8:
        return 1;
    case SliceKind::U16:
        return 2;
    case SliceKind::U32:
        return 4;
    case SliceKind::U64:
        return 8;
    case SliceKind::Bytes:
    case SliceKind::CString:
        break;
    }
    return std::nullopt;
}

const Function* Plan::function(std::string_view key) const
{
    const auto found = functions.find(key);
    return found == functions.end() ? nullptr : &found->second;
}

const Slice* Plan::slice(std::string_view id) const
{
    return withId(slices, id);
}

const Resource* Plan::resource(std::string_view id) const
{
    return withId(resources, id);
}

const Scratch* Plan::scratchNamed(std::string_view id) const
{
    return withId(scratch, id);
}

const Stub* Plan::stub(std::string_view id) const
{
    return withId(stubs, id);
}

const Step* Plan::step(std::string_view id) const
{
    return stepIn(body, id);
}

std::vector<const Step*> Plan::calls() const
{
    std::vector<const Step*> steps = allSteps(body);
    std::erase_if(steps, [](const Step* step) { return step->call() == nullptr; });
    return steps;
}

const Step* Plan::entryCall() const
{
    bool fedThroughField = false;
    for (const Step* step : allSteps(body)) {
        const bool fed = std::ranges::any_of(
            valuesOf(*step), [&](const Value* value) { return carriesInputBytes(*this, *value); });
        if (step->call() && (fed || fedThroughField))
            return step;
        fedThroughField = fedThroughField || (fed && std::holds_alternative<Assign>(step->action));
    }
    return nullptr;
}

std::string Plan::freshId(const std::string& wanted) const
{
    std::string id = wanted;
    for (int number = 2; slice(id) || resource(id) || scratchNamed(id) || stub(id) || step(id);
         ++number)
        id = wanted + "_" + std::to_string(number);
    return id;
}

} // namespace assay
