// Puts into a trial's folder what its fuzzer starts from.
#pragma once

#include "engine/fuzzers/build.h"
#include "engine/fuzzers/trial_folder.h"

namespace assay {

// Quicker than writeFile, for the many files of a folder that is made again if it is cut short.
void writePlainly(const Path& file, std::string_view bytes);

// Links the programs in, and makes the output folder, with the seeds if the fuzzer wants them
// there.
void readyFolder(const BuiltFuzzer& fuzzer, const TrialFolder& trial);

// For a fuzzer that has found nothing, and will not start because every seed crashes. False if that
// has been tried.
bool restockWithPlainSeed(const BuiltFuzzer& fuzzer, const TrialFolder& trial);

} // namespace assay
