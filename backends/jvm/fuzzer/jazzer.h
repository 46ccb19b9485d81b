// Jazzer, with its sink detectors on. Fuzzing goes on past an exception, so a run may have many
// reports. A replay has newly loaded classes, but perhaps not a new JVM.
#pragma once

#include "engine/run/fuzzer.h"

namespace assay {

class IdleServers;

class Jazzer : public Fuzzer {
public:
    explicit Jazzer(std::shared_ptr<IdleServers> idle) : m_idle(std::move(idle)) {}

    std::string name() const override { return "Jazzer"; }
    Driver driver() const override { return {}; }

    // The time starts with the first input.
    FuzzRun fuzz(const Runnable& runnable, const FuzzRequest& request,
                 const std::stop_token& stop) const override;
    ReplayRun replay(const Runnable& runnable, std::span<const std::string> inputs,
                     Seconds timeEach, const std::stop_token& stop) const override;

    // Footprints have times and edges only.
    TrackedRun track(const Runnable& runnable, const Itinerary& itinerary,
                     const std::stop_token& stop) const override;

private:
    std::shared_ptr<IdleServers> m_idle;
};

} // namespace assay
