// The words and phrases of a library's input, for the fuzzer to splice in. A dictionary is in
// libFuzzer's syntax: one entry a line.
#pragma once

#include "engine/seeds/mined_inputs.h"

namespace assay {

struct Library;
struct Plan;

// For any harness of the library.
std::string dictionaryOf(const MinedInputs& mined);

// For one harness. What tests pass where the plan passes its input takes the place of the less
// telling fragments.
std::string dictionaryFor(const Plan& plan, const Library& library, const MinedInputs& mined);

// Those texts, which are also seeds for the plan.
std::vector<std::string> precedentInputs(const Plan& plan, const Library& library);

} // namespace assay
