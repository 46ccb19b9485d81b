// LLVM's libFuzzer, with resources/runtime/probe.c between it and the harness.
#pragma once

#include "engine/run/fuzzer.h"

namespace assay {

class LibFuzzer : public Fuzzer {
public:
    std::string name() const override;
    Driver driver() const override;
    FuzzRun fuzz(const Runnable& runnable, const FuzzRequest& request,
                 const std::stop_token& stop) const override;
    ReplayRun replay(const Runnable& runnable, std::span<const std::string> inputs,
                     Seconds timeEach, const std::stop_token& stop) const override;
    TrackedRun track(const Runnable& runnable, const Itinerary& itinerary,
                     const std::stop_token& stop) const override;
};

} // namespace assay
