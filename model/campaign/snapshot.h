// One sample of a trial. Every count is since the trial began, across pauses, and a figure that
// was not measured has no value.
#pragma once

#include "model/certificate/certificate.h"

#include <array>

namespace assay {

// Of the library's own sources, on a source-based build. Each way of a condition is one branch.
struct CoverageCounts {
    std::int64_t branches = 0;
    std::int64_t regions = 0;
    std::int64_t lines = 0;
    std::int64_t functions = 0;

    bool operator==(const CoverageCounts&) const = default;
};

// How many generated inputs had a count of mutated bytes that starts with 1, with 2, ... with 9.
using DigitCounts = std::array<std::int64_t, 9>;

struct Snapshot {
    double seconds = 0; // of fuzzing; the sample at 0 is of the seeds
    std::optional<CoverageCounts> coverage;
    std::optional<std::int64_t> edges; // by the fuzzer's own count
    std::optional<std::int64_t> corpusFiles;
    std::optional<std::int64_t> corpusBytes;
    std::optional<std::int64_t> executions;
    std::optional<std::int64_t> memoryBytes;
    std::optional<std::int64_t> diskBytes;
    std::optional<std::int64_t> crashes; // files, however many share a cause
    std::optional<std::int64_t> hangs;
    std::optional<std::int64_t> bugs;      // distinct, as triage had grouped them by then
    std::optional<std::int64_t> generated; // inputs, those with no byte mutated included
    std::optional<DigitCounts> digits;
    std::optional<Rarity> rarity;

    bool operator==(const Snapshot&) const = default;
};

// A fuzzer's own figures at one sample, under its own names. They are stored apart from snapshots.
using FuzzerMetrics = std::map<std::string, double>;

struct MetricPoint {
    double seconds = 0;
    double value = 0;

    bool operator==(const MetricPoint&) const = default;
};

} // namespace assay
