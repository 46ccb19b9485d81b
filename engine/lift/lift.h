// Learns from a library's own tests, examples and programs how it is used.
#pragma once

#include "engine/lift/usage_reader.h"
#include "engine/propose/producer.h"

namespace assay {

// Fills the library's precedents, variadic uses and lifted plans, and adds the facts that tests
// show. It parses nothing if the tree has no such files, and never one that has to do with fuzzing.
// A stop ends the reading early; what was read is still used, and nothing is thrown.
void learnFromUsage(Library& library, int jobs, const Backends& backends, const Job& job);

// Its two halves. With a `routine`, plans are lifted from that alone.
std::vector<usage::File> readUsage(const Target& target, const std::vector<Path>& paths, int jobs,
                                   const Backends& backends, const Job& job);
void learnFromFiles(Library& library, const std::vector<usage::File>& files,
                    std::string_view routine = {});

Production produceLifted(const Library& library);

} // namespace assay
