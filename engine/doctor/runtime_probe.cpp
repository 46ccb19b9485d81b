#include "engine/doctor/runtime_probe.h"

#include "engine/detectors/canary.h"
#include "engine/detectors/profile.h"
#include "engine/run/memory_checker.h"
#include "model/message/texts/detectors.def"
#include "model/message/texts/doctor.def"
#include "model/verdict/wording.h"

namespace assay {
namespace {

constexpr const char* idleHarness =
    "int LLVMFuzzerTestOneInput(const unsigned char *data, __SIZE_TYPE__ size) { return 0; }\n";
constexpr const char* runtimesPackage = "libclang-rt-19-dev";

// A program with nothing in it but the canaries.
class Probe {
public:
    Probe(const Flavour& flavour, const Driver& driver, const Backends& backends, const Job& job)
        : m_backends(backends), m_stop(job.stop)
    {
        try {
            const BuiltLibrary nothing =
                backends.toolchain->buildLibrary({}, flavour, m_folder.path(), 1, job);
            m_program = backends.toolchain->buildProgram(nothing, {"harness.c", idleHarness},
                                                         driver, m_folder.path(), job.stop);
        } catch (const Error& error) {
            job.report(progress::Note{error.message()});
        }
    }

    bool runsCleanly() const
    {
        if (!m_program)
            return false;
        try {
            const std::array input{std::string("-")};
            const ReplayRun run =
                m_backends.fuzzer->replay(runnable(false), input, Seconds(20), m_stop);
            return run.times.size() == 1 && run.reports.empty();
        } catch (const Error&) {
            return false;
        }
    }

    bool shows(Detector detector) const
    {
        return m_program &&
               tryCanary(detector, runnable(detector == Detector::Leak), m_backends, m_stop)
                       .outcome == Outcome::Pass;
    }

private:
    Runnable runnable(bool detectLeaks) const
    {
        return {*m_backends.device, m_program->file, {.detectLeaks = detectLeaks}, m_folder.path()};
    }

    const Backends& m_backends;
    std::stop_token m_stop;
    ScratchFolder m_folder;
    std::optional<Program> m_program;
};

ToolStatus valgrindStatus(const Backends& backends, const Job& job)
{
    const MemoryChecker& checker = *backends.memoryChecker;
    ToolStatus status = checker.tool(job.stop);
    status.present =
        status.present &&
        Probe(checker.flavour(), checker.driver(), backends, job).shows(Detector::Valgrind);
    return status;
}

} // namespace

std::vector<ToolStatus> probeRuntimes(const Backends& backends, const Job& job)
{
    const Driver driver = backends.fuzzer->driver();
    const Probe usual(Flavour::of({}), driver, backends, job);
    const Probe memory(flavourFor(Detector::Memory, {}, backends, job.stop), driver, backends,
                       {job.stop});
    const auto statusOf = [](const Probe& probe, Detector detector, Message cost) {
        return ToolStatus{.name = inWords(wording::of(detector)),
                          .present = probe.shows(detector),
                          .required = detector != Detector::Memory,
                          .package = runtimesPackage,
                          .costIfAbsent = std::move(cost)};
    };

    std::vector<ToolStatus> statuses{
        {.name = backends.fuzzer->name(),
         .present = usual.runsCleanly(),
         .required = true,
         .package = runtimesPackage,
         .costIfAbsent = text::withoutFuzzer()},
        statusOf(usual, Detector::Address, text::withoutAddressSanitizer()),
        statusOf(usual, Detector::Undefined, text::withoutUndefinedSanitizer()),
        statusOf(usual, Detector::Leak, text::withoutLeakSanitizer()),
        statusOf(memory, Detector::Memory, text::withoutMemorySanitizer())};
    if (backends.memoryChecker)
        statuses.push_back(valgrindStatus(backends, job));
    return statuses;
}

} // namespace assay
