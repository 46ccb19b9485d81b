// Checks a certificate, of one harness or of a suite, with nothing but the file and the sources.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/certificate/suite.h"

namespace assay {

struct VerifyRequest {
    Path certificate;   // or its envelope
    Path root;          // a checkout that stands in for the library's folder; empty: none
    Path publicKey;     // empty: the signer is not checked
    bool rerun = false; // nothing else builds or runs anything
    bool trust = false; // rerun even a plan that could run code outside the sandbox
    int jobs = 0;

    bool operator==(const VerifyRequest&) const = default;
};

enum class Aspect { Seal, Signature, Sources, Shipped, Rerun };
constexpr auto wordsOf(Aspect)
{
    return words("seal", "signature", "sources", "shipped", "rerun");
}

Message titleOf(Aspect aspect);

struct AspectCheck {
    Aspect aspect{};
    Outcome outcome = Outcome::NotRun;
    Message account; // what the outcome does and does not show
};

struct VerifyProblem {
    Aspect aspect{};
    std::string subject; // a JSON pointer, a file or a gate
    Message message;
};

struct Verification {
    std::vector<AspectCheck> checks; // every aspect, in order
    std::vector<VerifyProblem> problems;
    std::vector<Message> notes;
    std::optional<AnyCertificate> certificate; // none if it can no longer be read

    bool valid() const { return problems.empty(); }
    Outcome outcome(Aspect aspect) const;
};

// Throws Error if the file is no certificate at all, or the key or the root cannot be used.
Verification verify(const VerifyRequest& request, const Backends& backends, const Job& job);

std::vector<std::string> commandFor(const VerifyRequest& request);

} // namespace assay
