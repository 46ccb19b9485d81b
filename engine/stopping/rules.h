// When more fuzzing is likely to be wasted: pure rules over a trial's snapshots.
#pragma once

#include "model/campaign/snapshot.h"
#include "model/campaign/spec.h"

#include <span>

namespace assay {

inline constexpr double secondsAnHour = 3600;

double benfordShare(int digit); // from 1 to 9

// The mean over the nine digits of the distance between a digit's share and Benford's. None if no
// input was counted.
std::optional<double> madOf(const DigitCounts& counts);
std::optional<double> madOf(const Snapshot& snapshot);

// The chance that one more input takes a new edge. It is never zero.
std::optional<double> residualRiskOf(const Snapshot& snapshot);

double thresholdOf(const StoppingChoice& choice); // its own, or the rule's usual one

// Whether the snapshots hold what the rule reads. A rule that cannot be applied never holds.
bool canApply(StoppingRule rule, std::span<const Snapshot> snapshots);

// The first sample from the end of the warm-up on at which the rule holds.
std::optional<std::size_t> firstStop(const StoppingChoice& choice,
                                     std::span<const Snapshot> snapshots);

// The same for several thresholds in one pass. They are in the order in which they can be met, and
// there is a sample for each that is.
std::vector<std::size_t> firstStops(StoppingRule rule, std::span<const double> thresholds,
                                    double warmUpSeconds, std::span<const Snapshot> snapshots);

// Each way in which this use differs from the published one; empty within it. `fuzzer` is a name
// of the catalogue, and empty if it is not known.
std::vector<Message> departuresFromPublished(const StoppingChoice& choice, std::string_view fuzzer);

// For a trial so far. It takes one pass over the snapshots.
StoppingRecord applyStoppingRule(const StoppingChoice& choice, std::span<const Snapshot> snapshots,
                                 std::string_view fuzzer);

Message titleOf(StoppingRule rule);
Message conditionOf(StoppingRule rule, double threshold); // "MAD at most 0.012"

} // namespace assay
