// Reads what a fuzzer has left in a folder, from the files alone. It may still be running.
#pragma once

#include "engine/fuzzers/definition.h"
#include "engine/run/command.h"
#include "model/campaign/snapshot.h"

#include <span>

namespace assay {

// A running fuzzer may rewrite, rename or remove it, so know inputs by their content.
struct OutputFile {
    Path path;
    std::int64_t bytes = 0;
    std::filesystem::file_time_type written;
    Seconds foundAfter{}; // since the fuzzer's start; only readOutputFolder fills it in
};

struct FuzzerOutput {
    std::vector<OutputFile> corpus; // with the seeds. Each list has the oldest first
    std::vector<OutputFile> crashes;
    std::vector<OutputFile> hangs;

    // Executions, edges, corpus, memory, disk, crashes, hangs, generated, digits and rarity, as far
    // as this fuzzer gives them. All are since the trial began, over every stint.
    Snapshot figures;
    FuzzerMetrics metrics;
};

FuzzerOutput readTrial(const FuzzerDefinition& fuzzer, const Path& folder);

// One that the fuzzer wrote without Assay, or its corpus folder alone. Throws Error(BadInput) if it
// holds no input. It writes nothing there.
FuzzerOutput readOutputFolder(const FuzzerDefinition& fuzzer, const Path& folder);

// The fuzzer whose names the files bear; libFuzzer for a plain folder of inputs.
const FuzzerDefinition& fuzzerThatWrote(std::span<const FuzzerDefinition> fuzzers,
                                        const Path& folder);

// None if it has gone, or is no plain file of at most 64 MiB.
std::optional<std::string> contentOf(const Path& outputFile);

} // namespace assay
