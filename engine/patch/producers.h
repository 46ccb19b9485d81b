// Where the harnesses of a patch check come from. None of these decides anything.
#pragma once

#include "engine/patch/candidate.h"
#include "engine/patch/stand.h"

namespace assay::patch {

// A harness's source, or a plan. One that cannot be graded is tried all the same, with a remark.
PatchCandidate usersHarness(const Path& file, const TestStand& stand, int jobs, const Job& job,
                            std::vector<Message>& remarks);

// What `assay propose` would give, and the openings of a search.
std::vector<PatchCandidate> proposedPlans(const Library& library);

// Runs the search with only the region counted as worth reaching. It gives the plans that crashed,
// and the wide ones, which go on to call the library with what the input made.
std::vector<PatchCandidate> searchedPlans(const TestStand& stand, Seconds time, int workers,
                                          const Job& job);

} // namespace assay::patch
