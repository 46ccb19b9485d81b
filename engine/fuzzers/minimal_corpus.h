// Chooses, from a corpus, few inputs that cover what all of them do.
#pragma once

#include "engine/fuzzers/build.h"

#include <span>

namespace assay {

// By the edges of the harness and the library, and how often each is taken, whichever fuzzer found
// the inputs. One that crashes or hangs is left out, and costs no other. Gives those that are kept,
// in their order, and changes none. Throws as buildForFuzzer does.
std::vector<Path> minimalCorpus(const FuzzerSubject& subject, std::span<const Path> inputs,
                                const Path& cacheFolder, int workers, const Backends& backends,
                                const Job& job);

} // namespace assay
