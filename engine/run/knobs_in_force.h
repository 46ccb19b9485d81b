// What a plan's knobs come to once the fuzzer and the sanitizers have read them.
#pragma once

#include "model/plan/knobs.h"

#include <map>
#include <string_view>

namespace assay {

// Given no limit, libFuzzer makes no input longer than this, or than its longest seed.
inline constexpr std::uint64_t fuzzersOwnMaxLength = 4096;

bool usesSanitizer(const Knobs& knobs, std::string_view sanitizer);
bool detectsLeaks(const Knobs& knobs);       // the knob alone does nothing without a runtime for it
int largestAllocationMb(const Knobs& knobs); // 0: no limit

// The checks of `undefined` that are off, as a list for -fno-sanitize=. Beside AddressSanitizer
// those on every pointer add little and make a compile up to four times as long, so each is on only
// if the knobs name it.
std::string undefinedChecksLeftOut(const Knobs& knobs);

// The environment under which the sanitizers do as the knobs say, and print what parseReports
// reads.
std::map<std::string, std::string> detectorEnvironment(const Knobs& knobs);

} // namespace assay
