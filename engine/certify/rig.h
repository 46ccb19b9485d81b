// What all plans of one target share: the library, built once, and the inputs and dictionary that
// were mined from it.
#pragma once

#include "engine/backends.h"
#include "engine/dynamic_gates/edges.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "engine/project/project.h"
#include "engine/run/command.h"

namespace assay {

struct AuthoredHarness;
struct BuiltLibrary;
struct MinedInputs;

struct CertifyOptions {
    double campaignSeconds = 8; // 0: D8 does not run
    std::vector<std::string> platforms;
    bool force = false;
    std::vector<std::string> startingInputs; // beside the seeds: the corpus of an earlier campaign
    std::optional<std::string> dictionary;   // in place of the one that was mined
    bool positiveControl = true;
    std::vector<Detector> profiles;
    bool costlyGates = true;          // false: D2, D4, D10 and D11 do not run
    std::optional<Seconds> timeLimit; // a gate that it has no room for does not run
    int workers = 1;
    const AuthoredHarness* authored = nullptr; // is run in place of the plan, which is its lift
};

struct Certified {
    Certificate certificate;
    std::vector<std::string> corpus; // what the campaign kept, or would have started from
    EdgeSet edges;
    std::vector<std::string> crashingInputs;
    std::optional<Error>
        obstacle; // the first that kept a gate from running, such as a missing tool
};

class Rig {
public:
    // Builds the library as `knobs` ask. Throws as certify() does.
    Rig(const Target& target, const Knobs& knobs, const std::vector<std::string>& validInputs,
        const RunOptions& options, const Backends& backends, Project& project, const Job& job);
    ~Rig();
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    // Runs every gate, and stores nothing but faulting inputs. Several threads may call
    // it at once. A plan that comes again reuses its build, and keeps the faults already found.
    Certified certify(const Plan& plan, const CertifyOptions& options, const Job& job) const;

    // Builds the copy of the library that D2 and D4 share among all plans, so that they need not.
    void prepareCostlyGates(const Plan& plan, int workers, const Job& job) const;

    // Adds the costly gates to what certify() made without them. Its campaign is not run again.
    Certified complete(const Plan& plan, const Certified& measured, const CertifyOptions& options,
                       const Job& job) const;

    const BuiltLibrary& library(const Knobs& knobs, const Job& job) const;
    const std::vector<std::string>& validInputs() const;
    const MinedInputs& mined() const;

    // For a library that came with none. No certification may be running.
    void takeValidInputsFrom(const Path& folder);

    // In libFuzzer's syntax; empty if nothing was mined.
    const std::string& dictionary() const;

private:
    struct Shared;
    std::unique_ptr<Shared> m_shared;
};

} // namespace assay
