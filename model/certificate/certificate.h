// The record of one harness: what was checked, what was not, and what it cannot find.
#pragma once

#include "model/certificate/fault.h"
#include "model/verdict/verdict.h"

namespace assay {

enum class CertificateVerdict { Certified, Provisional, Refused };
constexpr auto wordsOf(CertificateVerdict)
{
    return words("certified", "provisional", "refused");
}

// An entry of WHAT THIS HARNESS CANNOT FIND.
struct BlindSpot {
    std::string id; // `input_size`, `gate_not_run.D2`
    Message text;

    bool operator==(const BlindSpot&) const = default;
};

struct PlatformRun {
    std::string id;
    Outcome outcome = Outcome::NotRun;
    std::optional<std::int64_t> inputsRun;

    bool operator==(const PlatformRun&) const = default;
};

struct CampaignFigures {
    double seconds = 0;
    std::int64_t executions = 0;
    std::optional<std::int64_t> edges; // none when the library carries no instrumentation
    std::optional<bool> coverageGrew;

    bool operator==(const CampaignFigures&) const = default;
};

struct FileDigest {
    std::string path;
    std::string sha256;

    bool operator==(const FileDigest&) const = default;
};

// The build that the dynamic gates ran on.
struct BuildRecord {
    std::string compiler; // its version line
    std::vector<std::string> flags;
    std::vector<FileDigest> inputs; // the sources and the headers that they and the harness read
    std::string harnessSha256;
    std::string device;
    bool sandboxed = false;

    bool operator==(const BuildRecord&) const = default;
};

struct GuessedFact {
    std::string function;
    Message claim;

    bool operator==(const GuessedFact&) const = default;
};

struct Certificate {
    std::string plan; // its name
    std::string planSha256;
    std::string producer;
    std::string target;
    std::string evidenceKey; // of the plan, the sources, the flags and the toolchain
    std::string assayVersion;
    std::string issuedAt; // ISO 8601, UTC
    std::uint64_t seed = 0;
    Knobs knobs;
    std::optional<BuildRecord> build;
    GateResults gates; // every gate, in order
    std::optional<CampaignFigures> campaign;
    std::vector<Fault> faults;
    std::vector<GuessedFact> guesses;
    std::vector<BlindSpot> cannotFind;
    std::vector<PlatformRun> platforms;

    // Refused on any block; provisional while a gate that applies has not run.
    CertificateVerdict verdict() const;

    bool operator==(const Certificate&) const = default;
};

} // namespace assay
