// Plans that write the input with one of the library's output streams, and read back what it wrote.
// They get past checksums and headers that no fuzzer would guess, and what they write is a seed.
#pragma once

#include "engine/propose/composer.h"
#include "engine/propose/jvm/java_entries.h"

namespace assay {

// One for each class of writer, the largest first.
std::vector<Rivals<Opening>> javaRoundTrips(const JavaCatalogue& catalogue,
                                            const std::vector<JavaEntry>& entries);

} // namespace assay
