// Measures with JaCoCo, which tells whether code ran and not how often. A region is the code of one
// method on one line. An input that throws is counted, and is not cut short.
#pragma once

#include "engine/coverage/coverage_meter.h"

namespace assay {

class JacocoCoverage : public CoverageMeter {
public:
    Driver driver(const BuiltLibrary& library) const override;
    Replay replay(const Device& device, const Program& program, std::span<const Path> inputs,
                  const Path& folder, Seconds timeEach, const std::stop_token& stop) const override;
    Counts read(const BuiltLibrary& library, std::span<const Replay> replays,
                const std::stop_token& stop) const override;
};

} // namespace assay
