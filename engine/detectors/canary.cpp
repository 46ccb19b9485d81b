#include "engine/detectors/canary.h"

#include "engine/run/knobs_in_force.h"
#include "engine/run/memory_checker.h"
#include "model/message/texts/detectors.def"
#include "model/verdict/wording.h"

namespace assay {
namespace {

constexpr Seconds timeForCanary{20};

struct Canary {
    char letter; // that picks the defect
    Sentence<0> defect;
};

// In the order of Detector.
constexpr std::array canaries{Canary{'o', text::canaryOverflow}, Canary{'s', text::canaryShift},
                              Canary{'l', text::canaryLeak}, Canary{'u', text::canaryUnwritten},
                              Canary{'o', text::canaryOverflow}};

const Canary& canaryOf(Detector detector)
{
    return canaries.at(static_cast<std::size_t>(detector));
}

// A death or a leak that something else caused proves nothing.
bool isOfCanary(const Report& report, Detector detector)
{
    switch (detector) {
    case Detector::Undefined:
        return report.harm == Harm::Undefined || report.kind == "ILL"; // -fsanitize-trap
    case Detector::Leak:
        return report.harm == Harm::Leak;
    case Detector::Memory:
        return report.kind == "use-of-uninitialized-value";
    default:
        return report.harm == Harm::Overflow;
    }
}

} // namespace

bool isAskedFor(Detector detector, const Knobs& knobs)
{
    if (detector == Detector::Leak)
        return detectsLeaks(knobs);
    return detector != Detector::Valgrind && usesSanitizer(knobs, wordFor(detector));
}

ReplayRun replayUnder(Detector detector, const Runnable& runnable,
                      std::span<const std::string> inputs, Seconds timeEach,
                      const Backends& backends, const std::stop_token& stop)
{
    if (detector == Detector::Valgrind)
        return backends.memoryChecker->replay(runnable, inputs, timeEach, stop);
    return backends.fuzzer->replay(runnable, inputs, timeEach, stop);
}

DetectorCheck tryCanary(Detector detector, const Runnable& runnable, const Backends& backends,
                        const std::stop_token& stop)
{
    const Canary& canary = canaryOf(detector);
    const std::array input{std::string("Assay asks for the canary ") + canary.letter};
    try {
        const ReplayRun run = replayUnder(detector, runnable, input, timeForCanary, backends, stop);
        for (const Report& report : run.reports) {
            if (isOfCanary(report, detector))
                return {detector, Outcome::Pass,
                        text::canaryReported(canary.defect(), report.kind)};
        }
        return {detector, Outcome::Fail,
                text::canaryMissed(wording::of(detector), canary.defect())};
    } catch (const Error& error) {
        return {detector, Outcome::NotRun, error.message()};
    }
}

} // namespace assay
