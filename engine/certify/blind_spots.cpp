#include "engine/certify/blind_spots.h"

#include "engine/run/knobs_in_force.h"
#include "model/message/texts/certificate.def"

#include <algorithm>

namespace assay {
namespace {

using Spots = std::vector<BlindSpot>;

// A wide plan has dozens of short texts, which would bury the list.
bool isMainInput(const Slice& slice)
{
    return slice.origin != SliceOrigin::Window && slice.origin != SliceOrigin::Sample;
}

void addPartialInputs(const Plan& plan, Spots& spots)
{
    const auto isPart = [](const Slice& slice) {
        return slice.origin == SliceOrigin::Window || slice.origin == SliceOrigin::Piece;
    };
    if (std::ranges::any_of(plan.slices, isPart))
        spots.push_back({"partial_inputs", text::blindPastParts()});
    const auto optional = std::ranges::count_if(allSteps(plan.body),
                                                [](const Step* step) { return isOptional(*step); });
    if (optional > 0)
        spots.push_back({"optional_steps", text::blindInOptionalSteps(optional)});
}

void addInputLimits(const Plan& plan, Spots& spots)
{
    const Knobs& knobs = plan.knobs;
    if (knobs.maxLength > 0)
        spots.push_back({"input_size", text::blindToLongInputs(knobs.maxLength)});
    else
        spots.push_back({"generated_size", text::blindToUngeneratedInputs(fuzzersOwnMaxLength)});
    if (knobs.minLength > 0)
        spots.push_back({"input_min_size", text::blindToShortInputs(knobs.minLength)});
    for (const Slice& slice : plan.slices) {
        if (slice.kind == SliceKind::CString && isMainInput(slice))
            spots.push_back(
                {"terminated_input." + slice.id, text::blindBehindTerminator(slice.id)});
    }
    if (!plan.format)
        return;
    if (plan.format->maxNesting > 0)
        spots.push_back({"nesting", text::blindToNesting(plan.format->maxNesting)});
    if (plan.format->requiresChecksum)
        spots.push_back({"checksum", text::blindBehindChecksum()});
    if (plan.format->requiresCompression)
        spots.push_back({"compression", text::blindBehindCompression()});
}

void addRunLimits(const Knobs& knobs, Spots& spots)
{
    if (largestAllocationMb(knobs) > 0)
        spots.push_back({"allocation_size", text::blindToAllocations(largestAllocationMb(knobs))});
    if (knobs.timeoutSeconds > 0)
        spots.push_back({"time", text::blindToLongWork(knobs.timeoutSeconds)});
}

void addMissingDetectors(const Knobs& knobs, Spots& spots)
{
    if (!usesSanitizer(knobs, "address"))
        spots.push_back({"memory_errors", text::blindToMemoryErrors()});
    if (!detectsLeaks(knobs))
        spots.push_back({"leaks", text::blindToLeaks()});
    if (!usesSanitizer(knobs, "memory"))
        spots.push_back({"uninitialised_reads", text::blindToUninitialisedReads()});
    if (!usesSanitizer(knobs, "undefined"))
        spots.push_back({"undefined_behaviour", text::blindToUndefinedBehaviour()});
    if (const std::string leftOut = undefinedChecksLeftOut(knobs); !leftOut.empty())
        spots.push_back({"pointer_checks", text::blindToPointerChecks(leftOut)});
    if (!usesSanitizer(knobs, "thread"))
        spots.push_back({"data_races", text::blindToRaces()});
}

void addPlanLimits(const Plan& plan, const Certificate& certificate, Spots& spots)
{
    const std::vector<const Step*> calls = plan.calls();
    const bool resets = std::ranges::any_of(calls, [&](const Step* step) {
        const Function* function = plan.function(step->call()->function);
        return function && function->role == Role::Reset;
    });
    if (calls.size() <= 2 && !resets)
        spots.push_back({"call_sequences", text::blindToSequences()});
    for (const RawBlock& block : plan.rawBlocks)
        spots.push_back({"raw_block." + block.id, text::blindInRawBlock(block.id)});
    if (!certificate.guesses.empty())
        spots.push_back(
            {"guessed_contracts", text::blindToWrongGuesses(certificate.guesses.size())});
}

void addCoverageLimits(const Plan& plan, const Certificate& certificate, Spots& spots)
{
    if (plan.target.sources.empty())
        spots.push_back({"prebuilt_library", text::blindInPrebuilt()});
    const std::optional<CampaignFigures>& campaign = certificate.campaign;
    if (campaign && campaign->edges && campaign->coverageGrew == false)
        spots.push_back({"coverage_plateau", text::blindPastPlateau(*campaign->edges)});
}

void addWhatDidNotRun(const Certificate& certificate, Spots& spots)
{
    for (const PlatformRun& platform : certificate.platforms) {
        if (platform.outcome == Outcome::NotRun)
            spots.push_back(
                {"platform_not_run." + platform.id, text::blindOnPlatform(platform.id)});
    }
    for (const GateResult& result : certificate.gates) {
        const std::string gate(wordFor(result.gate));
        if (result.outcome() == Outcome::NotRun)
            spots.push_back({"gate_not_run." + gate,
                             text::blindWithoutGate(gate, titleOf(result.gate), *result.reason())});
    }
}

} // namespace

std::vector<BlindSpot> blindSpotsOf(const Plan& plan, const Certificate& certificate)
{
    Spots spots;
    addInputLimits(plan, spots);
    addPartialInputs(plan, spots);
    addRunLimits(plan.knobs, spots);
    addMissingDetectors(plan.knobs, spots);
    addPlanLimits(plan, certificate, spots);
    addCoverageLimits(plan, certificate, spots);
    addWhatDidNotRun(certificate, spots);
    return spots;
}

} // namespace assay
