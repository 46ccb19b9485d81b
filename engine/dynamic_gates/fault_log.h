// The distinct faults of one harness: one for each kind and top frame.
#pragma once

#include "engine/run/stack_names.h"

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

    const std::vector<Fault>& all() const { return m_faults; }

private:
    const Fault& record(const Report& report);

    const Plan& m_plan;
    const Emitted& m_emitted;
    StackNames m_names;
    Keep m_keep;
    std::vector<Fault> m_faults;
};

// Where a violation about it points.
Place placeOf(const Fault& fault);

// "heap-buffer-overflow in parse_string"
Message describe(const Fault& fault);

} // namespace assay
