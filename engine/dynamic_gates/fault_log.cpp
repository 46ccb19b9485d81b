#include "engine/dynamic_gates/fault_log.h"

#include "engine/dynamic_gates/blame.h"
#include "engine/dynamic_gates/trial.h"
#include "model/message/texts/dynamic_gates.def"

#include <algorithm>

namespace assay {
namespace {

// The harness's own fault must not hide behind a library's that looks the same, nor the reverse.
bool isSame(const Fault& left, const Fault& right)
{
    return left.kind == right.kind && left.topFrame == right.topFrame &&
           left.harnessAtFault.has_value() == right.harnessAtFault.has_value();
}

} // namespace

FaultLog::FaultLog(const Plan& plan, const BuiltHarness& built, const Toolchain& toolchain,
                   Keep keep, std::vector<Fault> earlier)
    : m_plan(plan),
      m_emitted(built.emitted),
      m_toolchain(toolchain),
      m_keep(std::move(keep)),
      m_names(toolchain, built.program),
      m_faults(std::move(earlier))
{
}

std::vector<Fault> FaultLog::record(std::span<const Report> reports, const std::stop_token& stop)
{
    return record(reports, m_names, stop);
}

std::vector<Fault> FaultLog::record(std::span<const Report> reports, const Program& program,
                                    const std::stop_token& stop)
{
    StackNames names(m_toolchain, program);
    return record(reports, names, stop);
}

std::vector<Fault> FaultLog::all() const
{
    const std::scoped_lock lock(m_mutex);
    return m_faults;
}

std::vector<Fault> FaultLog::record(std::span<const Report> reports, StackNames& names,
                                    const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    names.learn(reports, stop);
    std::vector<Fault> faults;
    for (const Report& report : reports)
        faults.push_back(record(report, names));
    return faults;
}

const Fault& FaultLog::record(const Report& report, const StackNames& names)
{
    Fault fault = names.faultOf(report, m_emitted);
    fault.harnessAtFault = whyHarnessAtFault({.plan = m_plan,
                                              .emitted = m_emitted,
                                              .report = report,
                                              .stack = names.named(report.stack),
                                              .freedBy = names.named(report.freedBy),
                                              .allocatedBy = names.named(report.allocatedBy)});
    const auto known =
        std::ranges::find_if(m_faults, [&](const Fault& each) { return isSame(each, fault); });
    Fault& logged = known == m_faults.end() ? m_faults.emplace_back(std::move(fault)) : *known;
    if (logged.input.empty() && report.input)
        logged.input = m_keep(*report.input);
    return logged;
}

Place placeOf(const Fault& fault)
{
    return fault.step.empty() ? Place() : Place{PlaceKind::Step, fault.step};
}

Message describe(const Fault& fault)
{
    return fault.topFrame.empty() ? verbatim(fault.kind)
                                  : text::faultInFunction(fault.kind, fault.topFrame);
}

} // namespace assay
