#include "engine/fuzzers/minimal_corpus.h"

#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/layout.h"
#include "engine/fuzzers/stock.h"
#include "engine/fuzzers/trial_run.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "model/file/digest.h"
#include "model/message/texts/fuzzers.def"

#include <set>

namespace assay {
namespace {

// Jazzer can start itself again only for -merge, and there it passes over exceptions by itself.
CampaignFuzzer mergerFor(const Target& target)
{
    if (isJvm(target))
        return {.parent = "jazzer",
                .arguments = {"-merge=1", "-merge_control_file=merge", "kept"},
                .environment = {{"ASSAY_FAULTS", ""}, {"ASSAY_SECONDS", "0"}}};
    return {.parent = "libfuzzer",
            .arguments = {"-set_cover_merge=1", "-merge_control_file=merge", "kept"},
            .environment = {{"ASSAY_EVERY_BLOCK", "1"}}}; // of a library with no source
}

} // namespace

std::vector<Path> minimalCorpus(const FuzzerSubject& subject, std::span<const Path> inputs,
                                const Path& cacheFolder, int workers, const Backends& backends,
                                const Job& job)
{
    if (inputs.empty())
        return {};
    const ScratchFolder scratch(cacheFolder / "scratch");
    const std::vector<FuzzerDefinition> fuzzers = backends.fuzzerCatalogue->fuzzers({});
    // libFuzzer's merge starts a new process after each input that ends one. A leak is no reason
    // to lose an input's coverage.
    FuzzerSubject whole = subject;
    whole.knobs.maxLength = 0;
    whole.knobs.detectLeaks = false;
    const CampaignFuzzer merger = mergerFor(subject.target);
    const BuiltFuzzer built =
        buildForFuzzer(requireFuzzer(fuzzers, merger.base()), merger, whole,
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
    std::vector<Path> kept;
    for (const std::size_t index : indices)
        kept.push_back(inputs[index]);
    return kept;
}

} // namespace assay
