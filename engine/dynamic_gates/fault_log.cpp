#include "engine/dynamic_gates/fault_log.h"

#include "engine/dynamic_gates/trial.h"
#include "engine/static_gates/static_gates.h"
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
                   Keep keep, std::vector<LoggedFault> earlier,
                   std::optional<GateResults> staticResults)
    : m_plan(plan),
      m_emitted(built.emitted),
      m_toolchain(toolchain),
      m_keep(std::move(keep)),
      m_names(toolchain, built.program),
      m_staticResults(std::move(staticResults)),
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
    std::vector<Fault> faults;
    for (LoggedFault& logged : entries()) {
        if (logged.attribution.culprit != Culprit::Nobody)
            faults.push_back(std::move(logged.fault));
    }
    return faults;
}

std::vector<LoggedFault> FaultLog::entries() const
{
    const std::scoped_lock lock(m_mutex);
    return m_faults;
}

bool FaultLog::convicts(const Fault& fault) const
{
    return culpritOf(fault) == Culprit::Harness;
}

Culprit FaultLog::culpritOf(const Fault& fault) const
{
    const std::scoped_lock lock(m_mutex);
    const auto logged = std::ranges::find_if(
        m_faults, [&](const LoggedFault& each) { return isSame(each.fault, fault); });
    return logged == m_faults.end() ? Culprit::Unknown : logged->attribution.culprit;
}

std::vector<Fault> FaultLog::record(std::span<const Report> reports, StackNames& names,
                                    const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    const auto recordAll = [&](const std::optional<Message>& whyUnnamed) {
        const std::size_t known = m_faults.size();
        std::vector<Fault> faults;
        for (const Report& report : reports)
            faults.push_back(record(report, names));
        for (std::size_t index = known; index < m_faults.size(); ++index)
            m_faults[index].whyUnnamed = whyUnnamed;
        return faults;
    };
    try {
        names.learn(reports, stop);
    } catch (const Error& error) {
        recordAll(error.message());
        throw;
    } catch (const Cancelled&) {
        recordAll(text::gateOutOfTime());
        throw;
    }
    return recordAll(std::nullopt);
}

const Fault& FaultLog::record(const Report& report, const StackNames& names)
{
    if (!m_staticResults)
        m_staticResults = validate(m_plan);
    LoggedFault made{names.faultOf(report, m_emitted),
                     attribute({.plan = m_plan,
                                .emitted = m_emitted,
                                .report = report,
                                .stack = names.named(report.stack),
                                .freedBy = names.named(report.freedBy),
                                .allocatedBy = names.named(report.allocatedBy),
                                .staticResults = &*m_staticResults})};
    const Culprit culprit = made.attribution.culprit;
    if (culprit == Culprit::Harness || culprit == Culprit::MaybeHarness)
        made.fault.harnessAtFault = made.attribution.why;

    const auto known = std::ranges::find_if(
        m_faults, [&](const LoggedFault& each) { return isSame(each.fault, made.fault); });
    LoggedFault& logged = known == m_faults.end() ? m_faults.emplace_back(made) : *known;
    if (culprit == Culprit::Harness && logged.attribution.culprit != culprit)
        logged = std::move(made);
    if (logged.fault.input.empty() && report.input) {
        logged.fault.input = m_keep(*report.input);
        const bool showsInOneRun =
            report.endedRun() && report.harm != Harm::Leak && report.harm != Harm::Exhaustion &&
            report.faultClass() != FaultClass::Sink; // which needs Jazzer's hooks to show
        if (showsInOneRun && &names == &m_names)
            logged.input = report.input;
    }
    return logged.fault;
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
