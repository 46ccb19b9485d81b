#include "engine/emit/slicing.h"

#include "engine/emit/emitter.h"
#include "model/message/texts/emit.def"

#include <limits>

namespace assay {
namespace {

constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

std::uint64_t cappedSum(std::uint64_t left, std::uint64_t right)
{
    return left + std::min(right, endless - left);
}

} // namespace

std::vector<const Slice*> cuttingOrder(const Plan& plan)
{
    std::vector<const Slice*> order;
    order.reserve(plan.slices.size());
    for (const bool fixed : {true, false}) {
        for (const Slice& slice : plan.slices) {
            if (slice.fixedWidth().has_value() == fixed)
                order.push_back(&slice);
        }
    }
    return order;
}

bool isHashed(const Slice& slice)
{
    return slice.fixedWidth() && slice.origin == SliceOrigin::Hash;
}

bool isCutFromFront(const Slice& slice)
{
    return slice.origin == SliceOrigin::Front ||
           (slice.origin == SliceOrigin::Hash && !slice.fixedWidth());
}

bool isDrawnInOrder(const Slice& slice)
{
    return isHashed(slice) && slice.salt == 0 && !slice.sparse;
}

Appetite appetiteOf(const Slice& slice)
{
    if (!isCutFromFront(slice))
        return {};
    if (const auto width = slice.fixedWidth())
        return {*width, *width};
    return {slice.minLength, slice.remainder ? endless : slice.maxLength};
}

std::uint64_t bytesNeededBySlices(const Plan& plan)
{
    std::uint64_t needed = 0;
    std::uint64_t taken = 0; // by the slices so far, each of which takes all that it can
    for (const Slice* slice : cuttingOrder(plan)) {
        const auto [least, most] = appetiteOf(*slice);
        if (least > 0)
            needed = cappedSum(taken, least);
        if (least > most || needed == endless)
            throw EmitRefused(text::emitSliceNeverFilled(slice->id, least),
                              {PlaceKind::Slice, slice->id});
        taken = cappedSum(taken, most);
    }
    return needed;
}

} // namespace assay
