// Turns the reports of one program, or of one log, into crash records.
#pragma once

#include "engine/run/stack_names.h"
#include "model/finding/crash_record.h"

#include <mutex>

namespace assay {

// The report that a run is known by: the one that ended it, or else its first. Null if none.
const Report* mainReport(std::span<const Report> reports);

// It remembers every address, so only new ones cost a run of the symbolizer. Several threads may
// use it at once.
class CrashNamer {
public:
    // `emitted` is null unless the program is a plan's, and outlives this object.
    CrashNamer(const Toolchain& toolchain, const Program& program, const Emitted* emitted);

    CrashRecord recordOf(const Report& report, const std::stop_token& stop);

    // In one run of the symbolizer for each module.
    std::vector<CrashRecord> recordsOf(std::span<const Report> reports,
                                       const std::stop_token& stop);

private:
    CrashRecord named(const Report& report) const;

    const Emitted* m_emitted;
    bool m_knowsHarness;
    std::mutex m_mutex;
    StackNames m_names;
};

} // namespace assay
