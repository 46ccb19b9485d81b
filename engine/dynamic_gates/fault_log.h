// The distinct faults of one harness: one for each kind and top frame. Several threads may use it
// at once.
#pragma once

#include "engine/dynamic_gates/attribution.h"

#include <mutex>

namespace assay {

struct BuiltHarness;

struct LoggedFault {
    Fault fault;
    Attribution attribution;
    std::optional<std::string> input;  // that the harness's own build died of
    std::optional<Message> whyUnnamed; // why its stack could not be read
};

class FaultLog {
public:
    // Stores an input, and gives the path that a fault records.
    using Keep = std::function<Path(std::string_view input)>;

    FaultLog(const Plan& plan, const BuiltHarness& built, const Toolchain& toolchain, Keep keep,
             std::vector<LoggedFault> earlier, std::optional<GateResults> staticResults = {});

    // Returns the logged fault for each report, in order. With no symbolizer it logs them with no
    // names, and then throws.
    std::vector<Fault> record(std::span<const Report> reports, const std::stop_token& stop);

    // Of another build of the same harness.
    std::vector<Fault> record(std::span<const Report> reports, const Program& program,
                              const std::stop_token& stop);

    std::vector<Fault> all() const; // but the library's refusals of an input
    std::vector<LoggedFault> entries() const;

    // Whether it is the harness's doing on more than a guess.
    bool convicts(const Fault& fault) const;
    Culprit culpritOf(const Fault& fault) const;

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
    std::optional<GateResults> m_staticResults;
    std::vector<LoggedFault> m_faults;
};

// Where a violation about it points.
Place placeOf(const Fault& fault);

// "heap-buffer-overflow in parse_string"
Message describe(const Fault& fault);

} // namespace assay
