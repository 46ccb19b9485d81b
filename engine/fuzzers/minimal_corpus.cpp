#include "engine/fuzzers/minimal_corpus.h"

#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/layout.h"
#include "engine/fuzzers/stock.h"
#include "engine/fuzzers/trial_run.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/ordering.h"
#include "engine/run/fuzzer.h"
#include "engine/run/lines.h"
#include "model/file/digest.h"
#include "model/message/texts/fuzzers.def"

#include <numeric>
#include <set>

namespace assay {
namespace {

std::vector<Path> inputsAt(const std::set<std::size_t>& indices, std::span<const Path> inputs)
{
    std::vector<Path> kept;
    kept.reserve(indices.size());
    for (const std::size_t index : indices)
        kept.push_back(inputs[index]);
    return kept;
}

// Jazzer's own merge starts itself through a shell, and loses every input in a folder with a space.
// So each input is kept that takes an edge which no shorter one does.
std::vector<Path> minimalJvmCorpus(const FuzzerSubject& subject, std::span<const Path> inputs,
                                   const FuzzerBuildPlace& place, const Backends& backends,
                                   const Job& job)
{
    job.stage(text::minimisingCorpus(inputs.size()));
    const BuiltLibrary library =
        backends.toolchain->buildLibrary(subject.target, {}, place.cacheFolder, place.workers, job);
    const Program program = backends.toolchain->buildProgram(
        library, subject.harness, backends.fuzzer->driver(), place.folder, job.stop);
    const Runnable runnable{*backends.device, program.file, subject.knobs, place.folder};

    std::vector<std::string> bytes;
    for (const Path& input : inputs)
        bytes.push_back(readBytes(input));
    std::vector<std::size_t> left(inputs.size());
    std::iota(left.begin(), left.end(), 0);
    sortStably(left, [&](std::size_t index) { return bytes[index].size(); });

    constexpr std::ptrdiff_t inputsAtOnce = 1000;
    std::set<CoveredEdge> covered;
    std::set<std::size_t> indices;
    for (auto next = left.begin(); next != left.end();) {
        const auto end = next + std::min(inputsAtOnce, left.end() - next);
        const Itinerary itinerary{bytes, {next, end}, Seconds(subject.knobs.timeoutSeconds)};
        for (const Footprint& each :
             backends.fuzzer->track(runnable, itinerary, job.stop).footprints) {
            const std::size_t before = covered.size();
            covered.insert(each.edges.begin(), each.edges.end());
            if (covered.size() > before)
                indices.insert(*next);
            ++next;
        }
        if (next != end) // that one ended the run
            ++next;
    }
    return inputsAt(indices, inputs);
}

} // namespace

std::vector<Path> minimalCorpus(const FuzzerSubject& subject, std::span<const Path> inputs,
                                const Path& cacheFolder, int workers, const Backends& backends,
                                const Job& job)
{
    if (inputs.empty())
        return {};
    const ScratchFolder scratch(cacheFolder / "scratch");
    if (isJvm(subject.target))
        return minimalJvmCorpus(subject, inputs, {scratch / "build", cacheFolder, workers},
                                backendsFor(backends, subject.target), job);
    const std::vector<FuzzerDefinition> fuzzers = backends.fuzzerCatalogue->fuzzers({});
    // libFuzzer's merge starts a new process after each input that ends one. A leak is no reason
    // to lose an input's coverage.
    FuzzerSubject whole = subject;
    whole.knobs.maxLength = 0;
    whole.knobs.detectLeaks = false;
    const CampaignFuzzer merger{
        .arguments = {"-set_cover_merge=1", "-merge_control_file=merge", "kept"},
        .environment = {{"ASSAY_EVERY_BLOCK", "1"}}}; // of a library with no source
    const BuiltFuzzer built =
        buildForFuzzer(requireFuzzer(fuzzers, "libfuzzer"), merger, whole,
                       {scratch / "build", cacheFolder, workers}, backends, job);

    job.stage(text::minimisingCorpus(inputs.size()));
    const Seconds time(static_cast<double>(inputs.size() + 1) *
                       std::max(subject.knobs.timeoutSeconds, Knobs().timeoutSeconds));
    const Path folder = scratch / "run";
    const Command command = trialCommand(built, {folder, time});
    makeFolder(folder / "kept");
    std::map<std::string, std::size_t> byDigest;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        job.throwIfCancelled();
        const std::string bytes = readBytes(inputs[index]);
        const auto [entry, isNew] = byDigest.emplace(sha256(bytes), index);
        if (isNew)
            writePlainly(folder / built.definition.seedFolder / entry->first, bytes);
    }

    const RunResult result = backends.device->run(command, job.stop);
    if (!result.succeeded() || !contains(result.errors, "new files with"))
        throw Error(ErrorKind::CannotRun, text::corpusNotMinimised(),
                    {command.arguments, result.errors});
    std::set<std::size_t> indices;
    for (const OutputFile& file : outputFilesIn(folder / "kept")) {
        const auto found = byDigest.find(sha256(contentOf(file.path).value_or("")));
        if (found != byDigest.end())
            indices.insert(found->second);
    }
    return inputsAt(indices, inputs);
}

} // namespace assay
