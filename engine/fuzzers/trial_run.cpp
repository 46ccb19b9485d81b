#include "engine/fuzzers/trial_run.h"

#include "engine/fuzzers/layout.h"
#include "engine/fuzzers/stock.h"
#include "engine/run/report.h"
#include "model/message/texts/fuzzers.def"

#include <set>

namespace assay {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int maxFruitlessStarts = 3;
constexpr int maxFilesOfOneFault = 16;
constexpr std::size_t framesOfOneFault = 8;
constexpr std::size_t lastWordsBytes = 4096;
constexpr Seconds enoughToStart{10};

void removeFile(const Path& file)
{
    std::error_code gone;
    std::filesystem::remove(file, gone);
}

std::vector<OutputFile> newFaults(const FuzzerOutput& before, const FuzzerOutput& after)
{
    std::set<std::pair<Path, std::filesystem::file_time_type>> known;
    for (const auto* list : {&before.crashes, &before.hangs}) {
        for (const OutputFile& file : *list)
            known.emplace(file.path, file.written);
    }
    std::vector<OutputFile> fresh;
    for (const auto* list : {&after.crashes, &after.hangs}) {
        std::ranges::copy_if(*list, std::back_inserter(fresh), [&](const OutputFile& file) {
            return file.path.parent_path().filename() != TrialFolder().faults() &&
                   !known.contains({file.path, file.written});
        });
    }
    return fresh;
}

// The same input gets the same name, so a file that was written again may be a fault's only one.
bool wasKept(const OutputFile& fault, const FuzzerOutput& before)
{
    return std::ranges::count(before.crashes, fault.path, &OutputFile::path) > 0 ||
           std::ranges::count(before.hangs, fault.path, &OutputFile::path) > 0;
}

// Or the next process would end on it again, before it had fuzzed at all.
bool dropFromCorpus(const OutputFile& fault, const std::vector<OutputFile>& corpus)
{
    const auto content = contentOf(fault.path);
    bool dropped = false;
    for (const OutputFile& input : corpus) {
        if (input.bytes == fault.bytes && contentOf(input.path) == content) {
            removeFile(input.path);
            dropped = true;
        }
    }
    return dropped;
}

// A shallow bug ends the fuzzer several times a second, for as long as the trial lasts.
class FaultTally {
public:
    bool hasEnoughOf(std::string_view errors)
    {
        const std::vector<Report> reports = parseReports(errors);
        const auto fatal = std::ranges::find_if(reports, &Report::endedRun);
        if (fatal == reports.end())
            return false;
        RawStack top = fatal->stack;
        top.resize(std::min(top.size(), framesOfOneFault));
        return ++m_seen[{fatal->kind, top}] > maxFilesOfOneFault;
    }

private:
    std::map<std::pair<std::string, RawStack>, int> m_seen;
};

bool madeProgress(const Snapshot& before, const Snapshot& after)
{
    if (after.generated)
        return after.generated > before.generated;
    return after.corpusFiles > before.corpusFiles || after.crashes > before.crashes ||
           after.hangs > before.hangs;
}

bool hasOnlySeeds(const FuzzerOutput& output, const TrialFolder& trial)
{
    return !output.figures.generated && output.hangs.empty() &&
           output.crashes.size() == outputFilesIn(trial.faults()).size() &&
           output.corpus.size() <= outputFilesIn(trial.seeds()).size();
}

// A library that calls exit(0) ends its fuzzer with the same code.
bool endedOfItsOwnAccord(const BuiltFuzzer& fuzzer, const RunResult& result,
                         const std::optional<TrialCounts>& counts)
{
    return result.succeeded() && !(fuzzer.definition.endsAtFault && counts && counts->inHarness);
}

std::string withoutColours(std::string_view text)
{
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\x1b')
            at = std::min(text.size(), text.find_first_of("mhlB", at));
        else if (text[at] != '\x0f')
            plain += text[at];
    }
    return plain;
}

Error failure(const Message& why, const Command& command, const RunResult& result)
{
    const auto lastWords = [](std::string_view said) {
        return withoutColours(said.substr(said.size() - std::min(said.size(), lastWordsBytes)));
    };
    return {ErrorKind::CannotRun,
            why,
            {command.arguments, lastWords(result.output) + lastWords(result.errors)}};
}

} // namespace

void runStint(const BuiltFuzzer& fuzzer, const Stint& stint, const Device& device,
              const std::stop_token& stop)
{
    const FuzzerDefinition& definition = fuzzer.definition;
    const TrialFolder trial{stint.folder};
    const Clock::time_point started = Clock::now();
    FaultTally tally;
    int fruitless = 0;
    for (Stint rest = stint; rest.time > Seconds();
         rest.time = stint.time - (Clock::now() - started)) {
        const Command command = trialCommand(fuzzer, rest);
        const FuzzerOutput before = readTrial(definition, trial.root);
        const RunResult result = device.run(command, stop);
        const std::optional<TrialCounts> counts = readCounts(trial);
        if (result.ending == Ending::TimedOut && counts && counts->executions == 0 &&
            rest.time >= enoughToStart)
            throw failure(text::fuzzerRanNothing(definition.title), command, result);
        if (result.ending == Ending::TimedOut || endedOfItsOwnAccord(fuzzer, result, counts))
            return;

        const FuzzerOutput after = readTrial(definition, trial.root);
        bool goesOn = madeProgress(before.figures, after.figures);
        if (definition.endsAtFault) {
            const bool hasEnough = tally.hasEnoughOf(result.errors);
            for (const OutputFile& fault : newFaults(before, after)) {
                goesOn = dropFromCorpus(fault, after.corpus) || goesOn;
                if (hasEnough && !wasKept(fault, before))
                    removeFile(fault.path);
            }
        } else if (counts && counts->executions > 0 && hasOnlySeeds(after, trial)) {
            goesOn = restockWithPlainSeed(fuzzer, trial);
        }
        fruitless = goesOn ? 0 : fruitless + 1;
        if (fruitless == maxFruitlessStarts) {
            throw failure(result.ending == Ending::OutOfMemory
                              ? text::fuzzerOutOfMemory(definition.title)
                              : text::fuzzerCannotGoOn(definition.title, maxFruitlessStarts),
                          command, result);
        }
    }
}

} // namespace assay
