// The evidence that a plan is ranked by: one row of the ranking table. A figure that was not
// measured is absent, never zero.
#pragma once

#include "model/certificate/certificate.h"

namespace assay {

struct Standing {
    std::int64_t id = 0; // the plan's row in its project
    std::string name;
    std::string producer;
    std::string entry; // the function that is handed the input
    int calls = 0;
    std::array<Outcome, wordsOf(Gate{}).size()> outcomes{}; // indexed by Gate
    int blocks = 0;
    int warnings = 0;
    std::optional<std::int64_t> edges;
    std::optional<bool> coverageGrew;
    std::optional<double> executionsPerSecond;
    std::optional<double> killRate;
    std::optional<double> sinkFraction;
    std::optional<int> faults;
    std::optional<CertificateVerdict> verdict; // of its latest certificate, stale or not
    bool stale = false;                        // that certificate is for another version of it
    bool shipped = false;

    Outcome outcome(Gate gate) const { return outcomes.at(static_cast<std::size_t>(gate)); }
    int gatesNotRun() const;
    bool measured() const; // one of D2, D3, D5, D6 and D8 ran

    bool operator==(const Standing&) const = default;
};

// A stale certificate lends the row its verdict, marked as stale, and no outcome or figure.
Standing standingOf(const Plan& plan, const GateResults& staticResults,
                    const Certificate* latest = nullptr);

} // namespace assay
