// What a search's runs have shown: the facts that they confirmed, and the crashes that they met.
#pragma once

#include "engine/search/crash.h"

namespace assay::search {

class Lessons {
public:
    void confirm(const std::vector<Assumption>& assumptions);
    void retract(const std::vector<Assumption>& assumptions);
    bool forget(const std::string& function); // false if nothing was measured of it
    bool contradicts(const std::vector<Assumption>& assumptions) const;

    void record(Crash crash);
    const std::vector<Crash>& crashes() const { return m_crashes; }
    bool isKnownFinding(const Report& report) const;
    int timesHeldBack(const std::string& topic) const;

    void applyTo(Plan& plan) const;

    // Adds what the wrong calls showed, too. `sound` are the plans that are known to run clean.
    void teach(Api& api, std::span<const Plan> sound) const;

private:
    std::map<std::string, Contract, std::less<>> m_measured; // by Function::key
    std::vector<Crash> m_crashes;
    std::map<std::string, int> m_heldBack;
};

} // namespace assay::search
