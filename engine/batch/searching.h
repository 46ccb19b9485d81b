// Runs the search over plans within a batch's budget, and takes what it makes through the gates.
#pragma once

#include "engine/batch/rounds.h"
#include "engine/search/search.h"

namespace assay {

class Searching {
public:
    // Adds to `trials` each harness, and each crash that the search met, as they come.
    Searching(Rounds::Setting setting, TargetId target, const Knobs& knobs,
              const Backends& backends, std::vector<Trial>& trials);

    // For a library whose edges cannot be counted. Returns the API with what the runs showed.
    Api probe();

    void run();

    // For when the suite is known: keeps the findings that none of its certificates has.
    void keepFindingsMissingFrom(const std::vector<std::size_t>& suite);

private:
    void certifyUntilClean(std::vector<std::size_t> harnesses, double seconds);
    void certify(std::size_t harness, double seconds, const std::stop_token& stop);
    bool mend(std::size_t harness);
    bool addsNothingTo(std::size_t harness, const Certificate& certificate);
    double campaignThatFits(std::size_t harnesses, double longest) const;
    Api keepLessons();
    void keepAcceptedInputs();

    Rounds::Setting m_setting;
    TargetId m_target;
    search::Search m_search;
    std::vector<search::KeptCrash> m_findings;
    std::jthread m_preparing;

    std::mutex m_mutex; // over all below
    std::vector<Trial>& m_trials;
    std::map<std::size_t, std::size_t> m_trialOf; // by harness
    double m_overhead = 0; // the most that a certification took beyond its campaign
};

// The search's library is built once, for it and for the suite. One that would take much of the
// budget to compile gets AddressSanitizer alone.
Knobs knobsForSearch(const Target& target, const BatchRequest& request);

} // namespace assay
