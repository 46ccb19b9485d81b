#include "engine/detectors/jvm_detectors.h"

#include "engine/certify/builds.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/planter.h"
#include "model/message/texts/detectors.def"
#include "model/message/texts/jvm_gates.def"
#include "model/verdict/wording.h"

namespace assay {
namespace {

struct JvmCanary {
    Detector detector;
    std::string_view input;
    FaultClass reportedAs;
    Sentence<0> defect;
};

constexpr std::array jvmCanaries{
    JvmCanary{Detector::JvmChecks, "i", FaultClass::Exception, text::canaryIndex},
    JvmCanary{Detector::JazzerSanitizers, "r", FaultClass::Sink, text::canaryPattern}};

DetectorCheck tryJvmCanary(const JvmCanary& canary, const Program& program, HarnessTrial& trial)
{
    const Runnable runnable{*trial.backends.device, program.file, trial.plan.knobs,
                            program.file.parent_path()};
    const std::array input{std::string(canary.input)};
    const ReplayRun run =
        trial.backends.fuzzer->replay(runnable, input, trial.replayLimit(), trial.job.stop);
    for (const Report& report : run.reports) {
        if (report.faultClass() == canary.reportedAs)
            return {canary.detector, Outcome::Pass,
                    text::canaryReported(canary.defect(), report.kind)};
    }
    return {canary.detector, Outcome::Fail,
            text::canaryMissed(wording::of(canary.detector), canary.defect())};
}

std::vector<Exhibit> nativeCodeIn(const CodeMap& code)
{
    std::vector<Exhibit> exhibits;
    for (const std::string& file : code.nativeFiles)
        exhibits.push_back({text::nativeFileBundled(file)});
    for (const NativeLoad& load : code.nativeLoads()) {
        const MappedMethod& method = code.methods.at(static_cast<std::size_t>(load.method));
        exhibits.push_back({.what = load.library.empty() ? text::nativeLoadOfSome()
                                                         : text::nativeLoadOf(load.library),
                            .function = method.displayName(),
                            .location = SourceLocation{method.sourceFile, load.line}});
    }
    for (const MappedMethod& method : code.methods) {
        if (method.isNative)
            exhibits.push_back({.what = text::nativeMethod(), .function = method.displayName()});
    }
    return exhibits;
}

LibrarySight sightOnJvm(const HarnessTrial& trial)
{
    const Target& target = trial.plan.target;
    LibrarySight sight{.nativeCode = nativeCodeIn(
                           *trial.backends.jvm->classReader->readCode(target, trial.job.stop))};
    for (const std::string& dependency : target.linkLibs)
        sight.unchecked.push_back({verbatim(dependency)});
    return sight;
}

} // namespace

void checkJvmDetectors(HarnessTrial& trial)
{
    trial.detectors.clear();
    for (const JvmCanary& canary : jvmCanaries)
        trial.detectors.push_back({canary.detector, Outcome::NotRun,
                                   text::detectorOutOfTime(wording::of(canary.detector))});
    trial.job.stage(text::provingDetectors(trial.plan.name));
    trial.sight = sightOnJvm(trial);
    const Emitted canaries{trial.backends.jvm->planter->canaries()};
    for (std::size_t index = 0; index < jvmCanaries.size(); ++index) {
        try {
            const BuiltHarness& built =
                trial.builds.harness(trial.built.library, canaries, trial.job);
            trial.detectors[index] = tryJvmCanary(jvmCanaries[index], built.program, trial);
        } catch (const Error& error) {
            trial.detectors[index].account = error.message();
        }
    }
}

} // namespace assay
