// The distinct faults of one harness: one for each kind and top frame. Several threads may use
// it at once.
#pragma once

#include "engine/run/stack_names.h"

#include <mutex>

namespace assay {

struct BuiltHarness;

class FaultLog {
public:
    // Stores an input, and gives the path that a fault records.
    using Keep = std::function<Path(std::string_view input)>;

    FaultLog(const Plan& plan, const BuiltHarness& built, const Toolchain& toolchain, Keep keep,
             std::vector<Fault> earlier);

    // Returns the logged fault for each report, in order.
    std::vector<Fault> record(std::span<const Report> reports, const std::stop_token& stop);

    // Of another build of the same harness.
    std::vector<Fault> record(std::span<const Report> reports, const Program& program,
                              const std::stop_token& stop);

    std::vector<Fault> all() const;

private:
    std::vector<Fault> record(std::span<const Report> reports, StackNames& names,
                              const std::stop_token& stop);
    const Fault& record(const Report& report, const StackNames& names);

    const Plan& m_plan;
    const Emitted& m_emitted;
    const Toolchain& m_toolchain;
    Keep m_keep;

    mutable std::mutex m_mutex; // over all below
    StackNames m_names;
    std::vector<Fault> m_faults;
};

// Where a violation about it points.
Place placeOf(const Fault& fault);

// "heap-buffer-overflow in parse_string"
Message describe(const Fault& fault);

} // namespace assay
