// What the size and shape of the inputs, and the limits on one run, exclude.
#include "engine/certify/blind_spots/subjects.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/blind_spots.def"
#include "model/message/texts/certificate.def"
#include "model/message/texts/jvm_gates.def"

#include <algorithm>

namespace assay::blind {
namespace {

// No remedy goes past these, where a campaign would crawl or the machine run short.
constexpr std::uint64_t longestInput = std::uint64_t{16} << 20;
constexpr int largestMemoryMb = 16384;
constexpr int longestWorkSeconds = 3600;

std::optional<Remedy> longerInputs(Knobs knobs)
{
    if (knobs.maxLength >= longestInput)
        return std::nullopt;
    knobs.maxLength = std::clamp(knobs.maxLength * 16, Knobs().maxLength, longestInput);
    return Remedy{text::remedyLongerInputs(knobs.maxLength), knobs};
}

Remedy shortInputs(Knobs knobs)
{
    knobs.minLength = 0;
    return {text::remedyShortInputs(), knobs};
}

std::optional<Remedy> largerAllocations(Knobs knobs)
{
    if (largestAllocationMb(knobs) >= largestMemoryMb)
        return std::nullopt;
    const int wanted =
        std::clamp(largestAllocationMb(knobs) * 2, Knobs().rssLimitMb, largestMemoryMb);
    knobs.mallocLimitMb = wanted;
    if (knobs.rssLimitMb > 0)
        knobs.rssLimitMb = std::max(knobs.rssLimitMb, wanted);
    return Remedy{text::remedyLargerAllocations(wanted), knobs};
}

std::optional<Remedy> longerWork(Knobs knobs)
{
    if (knobs.timeoutSeconds >= longestWorkSeconds)
        return std::nullopt;
    knobs.timeoutSeconds =
        std::clamp(knobs.timeoutSeconds * 4, Knobs().timeoutSeconds, longestWorkSeconds);
    return Remedy{text::remedyLongerWork(knobs.timeoutSeconds), knobs};
}

void addSizes(const Knobs& knobs, Spots& spots)
{
    if (knobs.maxLength > 0)
        spots.push_back({.id = "input_size",
                         .text = text::blindToLongInputs(knobs.maxLength),
                         .remedy = longerInputs(knobs)});
    else
        spots.push_back({"generated_size", text::blindToUngeneratedInputs(fuzzersOwnMaxLength)});
    if (knobs.minLength > 0)
        spots.push_back({.id = "input_min_size",
                         .text = text::blindToShortInputs(knobs.minLength),
                         .remedy = shortInputs(knobs)});
}

// A wide plan has dozens of short texts, which would bury the list.
bool isMainInput(const Slice& slice)
{
    return slice.origin != SliceOrigin::Window && slice.origin != SliceOrigin::Sample;
}

bool isCutShort(const Slice& slice, const Knobs& knobs)
{
    const bool isBounded = !slice.fixedWidth() && !slice.remainder && slice.maxLength > 0;
    return isBounded && (knobs.maxLength == 0 || slice.maxLength < knobs.maxLength);
}

void addSlices(const Grounds& grounds, Spots& spots)
{
    const Plan& plan = grounds.plan;
    const bool hidesReads = !grounds.isOnJvm(); // there each use gets an array of the exact size
    std::vector<Exhibit> bounded;
    for (const Slice& slice : plan.slices) {
        if (hidesReads && slice.kind == SliceKind::CString && isMainInput(slice))
            spots.push_back(
                {"terminated_input." + slice.id, text::blindBehindTerminator(slice.id)});
        if (isCutShort(slice, plan.knobs))
            bounded.push_back({.what = text::heldBytes(slice.id, slice.maxLength),
                               .place = {PlaceKind::Slice, slice.id}});
    }
    addListed(spots, "slice_size", text::blindPastSlices, std::move(bounded));

    const auto isPart = [](const Slice& slice) {
        return slice.origin == SliceOrigin::Window || slice.origin == SliceOrigin::Piece;
    };
    if (hidesReads && std::ranges::any_of(plan.slices, isPart))
        spots.push_back({"partial_inputs", text::blindPastParts()});
}

void addFormat(const FormatModel& format, Spots& spots)
{
    if (format.maxNesting > 0)
        spots.push_back({"nesting", text::blindToNesting(format.maxNesting)});
    if (format.requiresChecksum)
        spots.push_back({"checksum", text::blindBehindChecksum()});
    if (format.requiresCompression)
        spots.push_back({"compression", text::blindBehindCompression()});
}

std::optional<Remedy> largerHeap(Knobs knobs)
{
    const int heap = jvmHeapMb(knobs);
    knobs.rssLimitMb = std::min(4 * heap, largestMemoryMb);
    if (jvmHeapMb(knobs) <= heap)
        return std::nullopt;
    return Remedy{text::remedyLargerHeap(jvmHeapMb(knobs)), knobs};
}

void addRunLimits(const Grounds& grounds, Spots& spots)
{
    const Knobs& knobs = grounds.plan.knobs;
    if (grounds.isOnJvm())
        spots.push_back({.id = "allocation_size",
                         .text = text::blindPastHeap(jvmHeapMb(knobs)),
                         .remedy = largerHeap(knobs)});
    else if (largestAllocationMb(knobs) > 0)
        spots.push_back({.id = "allocation_size",
                         .text = text::blindToAllocations(largestAllocationMb(knobs)),
                         .remedy = largerAllocations(knobs)});
    if (knobs.timeoutSeconds > 0)
        spots.push_back({.id = "time",
                         .text = text::blindToLongWork(knobs.timeoutSeconds),
                         .remedy = longerWork(knobs)});
}

} // namespace

void addInputLimits(const Grounds& grounds, Spots& spots)
{
    const Plan& plan = grounds.plan;
    addSizes(plan.knobs, spots);
    if (!grounds.isAuthored())
        addSlices(grounds, spots);
    if (plan.format)
        addFormat(*plan.format, spots);
    addRunLimits(grounds, spots);
}

} // namespace assay::blind
