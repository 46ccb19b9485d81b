#include "engine/triage/crash_namer.h"

#include <algorithm>

namespace assay {
namespace {

// Of a program that Assay did not build, the harness is the file that has the entry point.
void markHarness(CrashRecord& crash)
{
    const auto stacks = {&crash.stack, &crash.freedBy, &crash.allocatedBy};
    std::string file;
    for (const OwnedFrames* stack : stacks) {
        if (!stack->empty() && stack->back().frame.function == entryPoint &&
            stack->back().frame.location)
            file = stack->back().frame.location->file;
    }
    for (OwnedFrames* stack : stacks) {
        for (auto& [frame, owner] : *stack) {
            if (owner == Owner::Library && frame.location && frame.location->file == file)
                owner = Owner::Harness;
        }
    }
}

// libFuzzer says only "deadly signal", and the stack tells which.
bool passesThroughAbort(const OwnedFrames& stack)
{
    return std::ranges::any_of(stack, [](const OwnedFrame& each) {
        return each.owner == Owner::Runtime && each.frame.function.ends_with("abort");
    });
}

} // namespace

const Report* mainReport(std::span<const Report> reports)
{
    const auto fatal = std::ranges::find_if(reports, &Report::endedRun);
    if (fatal != reports.end())
        return &*fatal;
    return reports.empty() ? nullptr : &reports.front();
}

CrashNamer::CrashNamer(const Toolchain& toolchain, const Program& program, const Emitted* emitted)
    : m_emitted(emitted),
      m_knowsHarness(!program.harnessSource.empty()),
      m_names(toolchain, program)
{
}

CrashRecord CrashNamer::recordOf(const Report& report, const std::stop_token& stop)
{
    return std::move(recordsOf({&report, 1}, stop).front());
}

std::vector<CrashRecord> CrashNamer::recordsOf(std::span<const Report> reports,
                                               const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    m_names.learn(reports, stop);
    std::vector<CrashRecord> records;
    for (const Report& report : reports)
        records.push_back(named(report));
    return records;
}

CrashRecord CrashNamer::named(const Report& report) const
{
    Stack stack = m_names.named(report.stack);
    if (m_emitted != nullptr)
        stack = stack.pastStub(*m_emitted);
    CrashRecord crash{.kind = report.kind,
                      .faultClass = report.faultClass(),
                      .reporter = report.reporter,
                      .detail = report.detail,
                      .access = report.access,
                      .stack = stack.frames,
                      .freedBy = m_names.named(report.freedBy).frames,
                      .allocatedBy = m_names.named(report.allocatedBy).frames,
                      .definedIn = report.definedIn,
                      .report = m_names.textWithNames(report.text)};
    if (const OwnedFrame* top = stack.top())
        crash.topFrame = top->frame.function;
    if (const auto place = m_emitted != nullptr ? stack.placeIn(*m_emitted) : std::nullopt;
        place && place->kind == PlaceKind::Step)
        crash.step = place->id;
    if (!m_knowsHarness)
        markHarness(crash);
    if (crash.faultClass == FaultClass::Other && passesThroughAbort(crash.stack))
        crash.faultClass = FaultClass::Assertion;
    return crash;
}

} // namespace assay
