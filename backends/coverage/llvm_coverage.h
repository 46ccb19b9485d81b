// Clang's source-based coverage, read with the llvm-profdata and llvm-cov of the same release.
#pragma once

#include "engine/coverage/coverage_meter.h"

namespace assay {

class LlvmCoverage : public CoverageMeter {
public:
    Driver driver(const BuiltLibrary& library) const override;
    Replay replay(const Device& device, const Program& program, std::span<const Path> inputs,
                  const Path& folder, Seconds timeEach, const std::stop_token& stop) const override;
    Counts read(const BuiltLibrary& library, std::span<const Replay> replays,
                const std::stop_token& stop) const override;
};

} // namespace assay
