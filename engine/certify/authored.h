// A harness that somebody wrote, made ready to be certified as it is. Its lift stands in for a
// plan: the static gates judge that, and the dynamic ones run the file itself.
#pragma once

#include "engine/emit/emitter.h"
#include "engine/jobs/job.h"
#include "model/certificate/certificate.h"

namespace assay {

struct AuthoredHarness {
    FileDigest file;
    Plan lift;
    Emitted emitted; // the file, with the line of each call; no driver and no script
    GateResults staticGates;
    bool isFaithful = false; // its lift is of high fidelity

    // The dynamic gates that cannot judge such a file, and why.
    std::map<Gate, Verdict> gatesSettled() const;

    // Whose fault a crash is cannot be told from a lift that is not faithful.
    void withholdBlame(GateResults& gates) const;

    // A stack names the copy that was compiled, which is soon gone.
    void nameFileIn(std::vector<Fault>& faults, const Path& copy) const;
};

// Lifts `file` afresh. Of `settings` only the name, target, platforms and knobs count. Throws
// Error(BadInput) if the file cannot be graded.
AuthoredHarness readAuthoredHarness(const Path& file, const Plan& settings, int jobs,
                                    const Backends& backends, const Job& job);

// In place of emitting a certificate's plan: the file that it names, with a driver to replay it.
// Throws Error(BadInput) if the file is gone or has changed.
Emitted authoredSources(const FileDigest& file, const Target& target, const Backends& backends);

} // namespace assay
