#include "engine/static_gates/input_origin.h"

namespace assay {
namespace {

// Scratch may start from scratch, even in a circle.
const Scratch* rootOf(const Plan& plan, const Scratch* scratch)
{
    for (std::size_t hops = 0; scratch && hops < plan.scratch.size(); ++hops) {
        const Scratch* from = plan.scratchNamed(scratch->startsFrom);
        if (!from || scratch->kind == ScratchKind::Bytes || plan.slice(scratch->startsFrom))
            break;
        scratch = from;
    }
    return scratch;
}

bool passes(const Plan& plan, const Value& value, ScratchKind kind)
{
    const Scratch* scratch = scratchPassed(plan, value);
    return scratch && scratch->kind == kind;
}

} // namespace

const Scratch* scratchPassed(const Plan& plan, const Value& value)
{
    const std::string* id = scratchOf(value);
    return id && !std::holds_alternative<value::CapacityOf>(value) ? plan.scratchNamed(*id)
                                                                   : nullptr;
}

const Slice* sliceBehind(const Plan& plan, const Value& value)
{
    if (const std::string* id = sliceOf(value))
        return plan.slice(*id);
    const Scratch* root = rootOf(plan, scratchPassed(plan, value));
    return root && root->kind != ScratchKind::Bytes && !root->owns ? plan.slice(root->startsFrom)
                                                                   : nullptr;
}

const Slice* bytesBehind(const Plan& plan, const Value& value)
{
    const bool points =
        std::holds_alternative<value::Input>(value) || passes(plan, value, ScratchKind::Pointer);
    return points ? sliceBehind(plan, value) : nullptr;
}

const Slice* lengthBehind(const Plan& plan, const Value& value)
{
    const bool counts =
        std::holds_alternative<value::LengthOf>(value) || passes(plan, value, ScratchKind::Size);
    return counts ? sliceBehind(plan, value) : nullptr;
}

const Scratch* arrayBehind(const Plan& plan, const Value& value)
{
    const Scratch* root = rootOf(plan, scratchPassed(plan, value));
    const bool points = root && root->kind == ScratchKind::Bytes;
    return points && !passes(plan, value, ScratchKind::Size) ? root : nullptr;
}

} // namespace assay
