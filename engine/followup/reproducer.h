// What a maintainer needs to see a finding for themselves, with no fuzzer and no Assay.
#pragma once

#include "engine/emit/emitter.h"
#include "engine/followup/retrial.h"

namespace assay {

inline constexpr std::size_t maxEmbeddedInputBytes = mebibyte;

struct Reproducer {
    std::string input;
    std::optional<SourceFile> source; // the calls, the input and a main; none for a built program
    Path folder;                      // that the command runs in; may be empty
    std::string command;              // for a shell in which $here is the folder of the files
};

// A plan loses the optional steps that the input does not take, if the fault then stays.
// Throws Error if the finding has no input, or one that is too large to put into source.
Reproducer reproducerOf(const Finding& finding, const Retrial& retrial, const RunOptions& options,
                        const Backends& backends, const Job& job);

// A C file whose main gives that input to that harness.
std::string mainRunning(std::string_view input, const SourceFile& harness);

// Of a program that the user built.
std::vector<std::string> programWordsFor(const FindingOrigin& origin, const std::string& inputFile);
bool readsStandardInput(const FindingOrigin& origin);

} // namespace assay
