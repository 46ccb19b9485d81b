// Chooses what to ship from the plans that were measured, by the edges that each one adds.
#pragma once

#include "engine/batch/trial.h"

namespace assay {

// Why a blocked or measured plan cannot be shipped; none if it can.
std::optional<Message> whyRefused(const Trial& trial, std::span<const Trial> all, int minEdges);

// Indices into `trials`, the most valuable first.
std::vector<std::size_t> chooseSuite(std::span<const Trial> trials, int minEdges);

} // namespace assay
