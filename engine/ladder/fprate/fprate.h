// Assay's own false-positive rate. It breaks sound plans on purpose, so every crash that follows is
// the harness's, and counts those that triage takes for the library's.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/judgement.h"

namespace assay {

struct FprateRequest {
    TargetRequest target;
    RunOptions options;
    double seconds = 20;   // of fuzzing, for all the plans together
    int plansEach = 2;     // at most this many are broken in each way
    bool asSource = false; // triage gets only the emitted source, as of a hand-written harness

    bool operator==(const FprateRequest&) const = default;
};

enum class Breakage {
    BytesAsStruct,
    UnterminatedString,
    WrongLength,
    UncheckedHandle,
    UseAfterDestroy,
    DoubleDestroy,
    MissingDestroy,
};
constexpr auto wordsOf(Breakage)
{
    return words("bytes_as_struct", "unterminated_string", "wrong_length", "unchecked_handle",
                 "use_after_destroy", "double_destroy", "missing_destroy");
}

Message nameOf(Breakage breakage);

// The first crash of a broken plan that its sound original does not have.
struct ProvokedCrash {
    std::string kind;
    std::string topFrame;
    FindingBlame blame;
    int rung = 1;

    bool escaped() const { return blame.party == Party::Library || rung >= 3; }
};

struct BrokenPlanTrial {
    Breakage breakage{};
    std::string plan;                       // the name of the sound one
    std::string function;                   // whose call was broken
    std::vector<std::string> interceptedBy; // codes of the static gates that block it
    std::optional<ProvokedCrash> crash;
    Message whyNoCrash;
};

struct FprateResult {
    std::string target;
    bool asSource = false;
    std::vector<BrokenPlanTrial> trials;
    std::vector<Breakage> inapplicable; // no sound plan has a place for these
    Path file;                          // fprate.json, in the project

    int intercepted() const;
    int crashed() const;
    int escaped() const;
    std::optional<double> rate() const; // escaped of crashed; none if nothing crashed
};

// The project gains fprate.json and cached builds, but no plan and no finding.
FprateResult measureFalsePositives(const FprateRequest& request, const Backends& backends,
                                   const Job& job);

std::string fprateToJson(const FprateResult& result);
std::vector<std::string> commandFor(const FprateRequest& request);

} // namespace assay
