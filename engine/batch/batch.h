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
    std::vector<Path> files; // all that was written for it, the harness first
};

struct HeldBack {
    std::string name;
    Path plan;
    Message reason;
    std::optional<Path> certificate;
    std::vector<Fault> faults;
};

struct BatchResult {
    TargetId targetId = 0;
    Path project;
    Path report; // the ranking and the suite, as text
    Ranking ranking;
    std::vector<ShippedHarness> shipped;  // best first
    std::vector<HeldBack> refused;        // blocked, in doubt, or covering next to nothing
    std::vector<HeldBack> redundant;      // sound, but the suite already covers what they do
    std::vector<HeldBack> unmeasured;     // the budget ran out before their campaign
    std::optional<Path> suiteCertificate; // none if nothing was shipped
};

// Where a shipped plan's harness, build script, corpus and certificate are.
Path shippedFolder(const Path& project, std::string_view target, std::string_view plan);

// Each result is in the project as soon as it is known.
BatchResult batch(const BatchRequest& request, const Backends& backends, const Job& job);

} // namespace assay
