// What a library's own tree tells about its input. No fuzz harness or fuzzer's dictionary is used.
#pragma once

#include "engine/seeds/lexicon.h"
#include "model/file/files.h"
#include "model/target/target.h"

namespace assay {

struct BuiltLibrary;

struct MinedInputs {
    Lexicon lexicon;
    std::vector<std::string> fragments; // of tests and specifications, the most telling first
    std::vector<std::string> seeds;     // sample files, then texts from tests; none twice
};

// The files that it was compiled from, with its headers.
std::vector<Path> sourceFilesOf(const BuiltLibrary& library);

// The target's seed folders play no part. The same files always give the same result.
MinedInputs mineInputs(const Target& target, const std::vector<Path>& sources);

} // namespace assay
