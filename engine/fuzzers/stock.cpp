#include "engine/fuzzers/stock.h"

#include "engine/fuzzers/layout.h"
#include "engine/fuzzers/trial_run.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/fuzzers.def"

#include <fstream>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxWarmUpSeeds = 8;

void require(const std::error_code& problem, const Path& path)
{
    if (problem)
        throw Error(ErrorKind::CannotRun, text::trialFolderUnwritable(path, problem.message()));
}

// The folder is there whole, or not at all.
void makeWhole(const Path& folder, const std::function<void(const Path&)>& fill)
{
    if (isThere(folder))
        return;
    const Path unfinished = folder.string() + ".new";
    std::error_code problem;
    fs::remove_all(unfinished, problem);
    makeFolder(unfinished);
    fill(unfinished);
    fs::rename(unfinished, folder, problem);
    require(problem, folder);
}

void copySeeds(const TrialFolder& trial, const Path& into)
{
    makeFolder(into);
    for (const OutputFile& seed : outputFilesIn(trial.seeds()))
        writePlainly(into / seed.path.filename(), contentOf(seed.path).value_or(""));
}

void linkPrograms(const BuiltFuzzer& fuzzer, const Path& folder)
{
    makeFolder(folder / "bin");
    for (const auto& [name, file] : fuzzer.files) {
        const Path linked = folder / "bin" / name;
        std::error_code problem;
        if (fs::equivalent(file, linked, problem))
            continue;
        fs::remove(linked, problem);
        fs::create_hard_link(file, linked, problem);
        if (problem)
            fs::copy_file(file, linked, problem);
        require(problem, linked);
    }
}

std::string plainSeed(const Knobs& knobs)
{
    const std::size_t length = std::clamp<std::size_t>(knobs.minLength, 1, mebibyte);
    return std::string(length, '0');
}

} // namespace

void writePlainly(const Path& file, std::string_view bytes)
{
    std::ofstream out(file, std::ios::binary);
    if (!(out << bytes).flush())
        require({errno, std::generic_category()}, file);
}

void stockTrial(const BuiltFuzzer& fuzzer, const StartingInputs& inputs, const Path& folder)
{
    const TrialFolder trial{folder};
    if (isThere(trial.seeds()))
        return;
    std::vector<StartingInput> seeds;
    for (const StartingInput& seed : inputs.seeds) {
        const std::uint64_t longest = fuzzer.knobs.maxLength;
        if (!seed.bytes.empty())
            seeds.push_back({longest > 0 ? seed.bytes.substr(0, longest) : seed.bytes});
    }
    if (seeds.empty())
        seeds.push_back({plainSeed(fuzzer.knobs)});

    std::string dictionary;
    for (const StartingInput& entry : inputs.entries)
        dictionary += '"' + escapedEntry(entry.bytes) + "\"\n";
    if (!dictionary.empty())
        writeFile(trial.dictionary(), dictionary);

    // One that is long enough for any plan, whatever the seeds are.
    std::uint64_t length = std::max(fuzzer.knobs.minLength, fuzzersOwnMaxLength);
    if (fuzzer.knobs.maxLength > 0)
        length = std::min(length, fuzzer.knobs.maxLength);
    writeFile(trial.warmUp() / "0", std::string(std::min<std::size_t>(length, mebibyte), '\0'));
    const std::size_t count = std::min(seeds.size(), maxWarmUpSeeds);
    for (std::size_t index = 0; index < count; ++index)
        writePlainly(trial.warmUp() / std::to_string(index + 1),
                     seeds[index * seeds.size() / count].bytes);

    makeWhole(trial.seeds(), [&](const Path& into) {
        for (const StartingInput& seed : seeds)
            writePlainly(into / seed.id(), seed.bytes);
    });
}

void readyFolder(const BuiltFuzzer& fuzzer, const TrialFolder& trial)
{
    makeFolder(trial.faults());
    makeWhole(trial.output(), [&](const Path& into) {
        if (const Path wanted = trial.root / fuzzer.definition.seedFolder; wanted != trial.seeds())
            copySeeds(trial, into / wanted.lexically_relative(trial.output()));
    });
    linkPrograms(fuzzer, trial.root);
}

bool restockWithPlainSeed(const BuiltFuzzer& fuzzer, const TrialFolder& trial)
{
    const StartingInput seed{plainSeed(fuzzer.knobs)};
    if (isThere(trial.seeds() / seed.id()))
        return false;
    writeFile(trial.seeds() / seed.id(), seed.bytes);
    std::error_code problem;
    fs::remove_all(trial.output(), problem);
    return !problem;
}

} // namespace assay
