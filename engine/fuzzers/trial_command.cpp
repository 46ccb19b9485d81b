#include "engine/fuzzers/layout.h"
#include "engine/fuzzers/stock.h"
#include "engine/fuzzers/trial_run.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/knobs_in_force.h"
#include "model/file/shell_words.h"

#include <cmath>
#include <fmt/format.h>
#include <fstream>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr Seconds graceToFinish{3};
constexpr std::size_t maxLogBytes = mebibyte / 4;

// Clears what the last process left, and says how many came before this one.
std::int64_t beginProcess(const FuzzerDefinition& definition, const TrialFolder& trial,
                          const FuzzerOutput& output)
{
    TrialStarts starts = readStarts(trial);
    if (definition.metrics.file.empty())
        starts.earlierExecutions = output.figures.executions.value_or(0);
    std::error_code ignored;
    fs::remove(trial.olderLog(), ignored);
    fs::remove(trial.log(), ignored);
    // A kill can leave it empty, and AFL++ then refuses to resume.
    for (const OutputFile& file : outputFilesIn(trial.output())) {
        if (file.bytes == 0 && matchesPattern(file.path, definition.metrics.file))
            fs::remove(file.path, ignored);
    }
    writeStarts(trial, {starts.count + 1, starts.earlierExecutions});
    return starts.count;
}

// Another for each start, or the fuzzer would walk into the same crash again. 0 means any.
std::uint64_t seedFor(std::uint64_t trialSeed, std::int64_t start)
{
    constexpr std::uint64_t range = 0x7fffffff;
    constexpr std::uint64_t stride = 0x9e3779b1;
    return 1 + ((trialSeed % range + static_cast<std::uint64_t>(start) * stride) % range);
}

void addKnobs(PlaceholderValues& values, const BuiltFuzzer& fuzzer, const Knobs& knobs)
{
    constexpr int usualLengthControl = 100;
    const auto set = [&](const char* name, auto value) { values[name] = std::to_string(value); };
    if (knobs.maxLength > 0)
        set("max_length", knobs.maxLength);
    if (knobs.timeoutSeconds > 0) {
        set("timeout_seconds", knobs.timeoutSeconds);
        set("timeout_ms", std::int64_t{knobs.timeoutSeconds} * 1000);
    }
    set("length_control", fuzzer.startsLong ? 0 : usualLengthControl);
    set("memory_mb", knobs.rssLimitMb);
    set("allocation_mb", largestAllocationMb(knobs));
    set("heap_mb", jvmHeapMb(knobs));
    set("detect_leaks", int{knobs.detectLeaks});
    set("has_mutator", int{fuzzer.hasMutator});
    set("has_fix_up", int{fuzzer.hasFixUp});
}

// `-t` of `-t`, and `-timeout=` of `-timeout=5`.
std::string_view optionOf(std::string_view word)
{
    const std::size_t equals = word.find('=');
    return equals == std::string_view::npos ? word : word.substr(0, equals + 1);
}

// A variant's option takes the place of the definition's. What follows `--` is no option.
void addGroup(std::vector<std::string>& arguments, const ArgumentGroup& group,
              const PlaceholderValues& values, const CampaignFuzzer& variant)
{
    const std::span options(variant.arguments.begin(), std::ranges::find(variant.arguments, "--"));
    if (group.front().starts_with('-') &&
        std::ranges::count(options, optionOf(group.front()), optionOf) > 0)
        return;
    std::vector<std::string> filled;
    for (const std::string& word : group) {
        const auto value = filledIn(word, values);
        if (!value)
            return;
        filled.push_back(*value);
    }
    std::ranges::move(filled, std::back_inserter(arguments));
}

// A group that names `{module}` comes once for each.
void addGroups(std::vector<std::string>& arguments, const ArgumentGroup& group,
               PlaceholderValues values, const BuiltFuzzer& fuzzer)
{
    if (std::ranges::count(group, "{module}") == 0)
        return addGroup(arguments, group, values, fuzzer.variant);
    for (const Path module : fuzzer.modules) {
        values["module"] = module.filename();
        addGroup(arguments, group, values, fuzzer.variant);
    }
}

std::vector<std::string> argumentsFor(const BuiltFuzzer& fuzzer, const PlaceholderValues& values,
                                      bool resumes)
{
    const FuzzerCommand& run = fuzzer.definition.run;
    std::vector<std::string> arguments;
    for (const ArgumentGroup& group : run.arguments) {
        if (group != ArgumentGroup{"{arguments}"}) {
            addGroups(arguments, group, values, fuzzer);
            continue;
        }
        for (const ArgumentGroup& more : resumes ? run.whenResumed : run.whenNew)
            addGroup(arguments, more, values, fuzzer.variant);
        std::ranges::copy(fuzzer.variant.arguments, std::back_inserter(arguments));
    }
    return arguments;
}

std::map<std::string, std::string> environmentFor(const BuiltFuzzer& fuzzer, const Knobs& knobs,
                                                  const PlaceholderValues& values)
{
    std::map<std::string, std::string> environment = detectorEnvironment(knobs);
    const auto set = [&](const std::string& name, const std::string& value) {
        std::string& held = environment[name];
        held = name.ends_with("SAN_OPTIONS") && !held.empty() ? held + ":" + value : value;
    };
    // The freed memory that AddressSanitizer holds back would alone break a small limit.
    constexpr int usualQuarantineMb = 256;
    if (knobs.rssLimitMb > 0 && knobs.rssLimitMb / 4 < usualQuarantineMb)
        set("ASAN_OPTIONS", fmt::format("quarantine_size_mb={}", knobs.rssLimitMb / 4));
    for (const auto& [name, value] : fuzzer.definition.run.environment) {
        if (const auto filled = filledIn(value, values))
            set(name, *filled);
    }
    for (const auto& [name, value] : fuzzer.variant.environment)
        set(name, filledIn(value, values).value_or(value));
    return environment;
}

Limits limitsFor(const FuzzerCommand& run, const Knobs& knobs, Seconds time)
{
    const bool endsItself = std::ranges::any_of(run.arguments, [](const ArgumentGroup& group) {
        return std::ranges::any_of(group, [](const std::string& word) {
            return word.find("{seconds}") != std::string::npos;
        });
    });
    Limits limits{.time = endsItself ? time + graceToFinish : time, .outputBytes = maxLogBytes};
    // The fuzzer's own limit keeps the input. This one is the backstop, over all its processes.
    constexpr std::size_t fuzzersOwnMb = 256;
    if (knobs.rssLimitMb > 0)
        limits.memoryBytes =
            (2 * static_cast<std::size_t>(knobs.rssLimitMb) + fuzzersOwnMb) * mebibyte;
    return limits;
}

// With -fork, -jobs or a merge, libFuzzer hands its own path and its temporary folder to a shell,
// unquoted. So a variant is not told a folder that a shell would misread.
void placeProgram(Command& command, const CampaignFuzzer& variant)
{
    std::vector<std::string>& words = command.arguments;
    if (!words.at(0).starts_with("./"))
        return;
    const std::string folder = command.workFolder;
    if (variant.arguments.empty() || shellQuoted(folder) == folder)
        words.front() = absolutePath(command.workFolder / words.front());
    else
        words.insert(words.begin(), {"env", "TMPDIR=."});
}

// The latest of what the fuzzer prints, in two files that take turns.
class Log {
public:
    explicit Log(TrialFolder trial) : m_trial(std::move(trial)), m_file(m_trial.log()) {}

    void add(std::string_view line)
    {
        m_bytes += line.size() + 1;
        if (m_bytes > maxLogBytes) {
            std::error_code ignored;
            fs::rename(m_trial.log(), m_trial.olderLog(), ignored);
            m_file = std::ofstream(m_trial.log());
            m_bytes = 0;
        }
        (m_file << line << '\n').flush();
    }

private:
    TrialFolder m_trial;
    std::ofstream m_file;
    std::size_t m_bytes = 0;
};

} // namespace

Command trialCommand(const BuiltFuzzer& fuzzer, const Stint& stint)
{
    const FuzzerDefinition& definition = fuzzer.definition;
    const TrialFolder trial{absolutePath(stint.folder)};
    const FuzzerOutput output = readTrial(definition, trial.root);
    readyFolder(fuzzer, trial);

    Knobs knobs = fuzzer.knobs;
    if (stint.memoryBytes)
        knobs.rssLimitMb = static_cast<int>(std::max<std::int64_t>(1, *stint.memoryBytes >> 20));
    PlaceholderValues values = pathsOf(definition.needs);
    for (const auto& [name, file] : fuzzer.files)
        values[name] = "./bin/" + name;
    addKnobs(values, fuzzer, knobs);
    values["seed"] = std::to_string(seedFor(stint.seed, beginProcess(definition, trial, output)));
    values["seconds"] = std::to_string(std::max(1LL, std::llround(stint.time.count())));
    if (isThere(trial.dictionary()))
        values["dictionary"] = trial.dictionary().filename();
    const auto isEmpty = [](const OutputFile& file) { return file.bytes == 0; };
    if (std::ranges::any_of(output.crashes, isEmpty) || std::ranges::any_of(output.hangs, isEmpty))
        values["empty_input_crashes"] = "1";

    Command command{.arguments = argumentsFor(fuzzer, values, !output.corpus.empty()),
                    .environment = environmentFor(fuzzer, knobs, values),
                    .workFolder = trial.root,
                    .limits = limitsFor(definition.run, knobs, stint.time)};
    placeProgram(command, fuzzer.variant);
    command.onErrorLine = [log = std::make_shared<Log>(trial)](std::string_view line) {
        log->add(line);
    };
    return command;
}

} // namespace assay
