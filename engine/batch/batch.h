// The main job: propose, measure, certify and ship a suite, within a budget of time.
#pragma once

#include "engine/propose/propose.h"

namespace assay {

struct ShippedHarness {
    std::string name;
    Path plan;
    Path harness;
    Path certificate;
    std::optional<Path> dictionary;
    CertificateVerdict verdict{};
    std::vector<Fault> faults;
};

struct HeldBack {
    std::string name;
    Path plan;
    Message reason;
    std::optional<Path> certificate;
};

struct BatchResult {
    TargetId targetId = 0;
    Path project;
    Path report; // the ranking and the suite, as text
    Ranking ranking;
    std::vector<ShippedHarness> shipped; // best first
    std::vector<HeldBack> refused;       // blocked, or measured and not worth running
    std::vector<HeldBack> unmeasured;    // the budget ran out before their campaign
};

// Each result is in the project as soon as it is known.
BatchResult batch(const BatchRequest& request, const Backends& backends, const Job& job);

} // namespace assay
