#include "engine/followup/reproducer.h"

#include "engine/build/detector_flags.h"
#include "engine/desktop/suffixes.h"
#include "engine/explain/explain.h"
#include "engine/followup/junit_reproducer.h"
#include "engine/followup/other_sources.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/knobs_in_force.h"
#include "engine/triage/subject.h"
#include "model/file/shell_words.h"
#include "model/format/plan_file.h"
#include "model/message/texts/desktop_runs.def"
#include "model/message/texts/followup.def"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view inputMark = "@@";

constexpr std::string_view declarations = R"(#include <stddef.h>
#include <stdint.h>
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);
)";

constexpr std::string_view mainPattern = R"(
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#undef main

/* The input, and one byte more, since C has no empty array. */
static const uint8_t crashing_input[] = {{{bytes}
    0}};

int main(int argc, char **argv) {{
  /* Of the exact size, so that a sanitizer sees a read one byte past it. */
  const size_t size = sizeof crashing_input - 1;
  uint8_t *data = (uint8_t *)malloc(size);
  memcpy(data, crashing_input, size);
  {start}
  LLVMFuzzerTestOneInput(data, size);
  free(data);
  return 0;
}}
)";

std::string mainText(std::string_view input, std::string_view start)
{
    if (input.size() > maxEmbeddedInputBytes)
        throw Error(ErrorKind::BadInput,
                    text::reproducerTooLarge(input.size(), maxEmbeddedInputBytes));
    constexpr std::size_t bytesInLine = 12;
    std::string bytes;
    for (std::size_t index = 0; index < input.size(); ++index)
        bytes += fmt::format("{}0x{:02x},", index % bytesInLine == 0 ? "\n    " : " ",
                             static_cast<unsigned char>(input[index]));
    return fmt::format(mainPattern, fmt::arg("bytes", bytes), fmt::arg("start", start));
}

std::string_view startOfMain(const SourceFile& harness)
{
    return harness.text.find("LLVMFuzzerInitialize(") == std::string::npos
               ? "(void)argc, (void)argv;"
               : "LLVMFuzzerInitialize(&argc, &argv);";
}

void dropUntaken(Sequence& sequence, const std::set<std::string>& reached)
{
    const auto wasReached = [&](const Step* step) { return reached.contains(step->id); };
    const auto isCall = [](const Step* step) { return step->call() != nullptr; };
    std::erase_if(sequence, [&](const Step& step) {
        if (!isOptional(step))
            return false;
        const auto inside = allSteps(std::get<Choice>(step.action).then);
        return std::ranges::any_of(inside, isCall) && std::ranges::none_of(inside, wasReached);
    });
    for (Step& step : sequence) {
        for (Sequence* child : childrenOf(step))
            dropUntaken(*child, reached);
    }
}

FindingOrigin narrowed(const Finding& finding, std::string_view input, const Retrial& retrial,
                       const RunOptions& options, const Backends& backends, const Job& job)
{
    Plan plan = parsePlan(finding.origin.text, finding.origin.name);
    plan.target = finding.origin.target;
    if (std::ranges::none_of(allSteps(plan.body),
                             [](const Step* each) { return isOptional(*each); }))
        return finding.origin;
    std::set<std::string> reached;
    try {
        for (const TracedCall& call : explain(plan, input, options, backends, job).calls)
            reached.insert(call.step);
    } catch (const Error& error) {
        job.report(progress::Note{error.message()});
        return finding.origin;
    }
    dropUntaken(plan.body, reached);
    FindingOrigin smaller = finding.origin;
    smaller.text = planToJson(plan);
    const bool faults = retrial.replay(finding, smaller, 1).outcome == RecheckOutcome::StillFaults;
    return faults ? smaller : finding.origin;
}

bool isC(const Path& source)
{
    return source.extension() == ".c";
}

// One command for all files cannot tell their own flags apart, nor have two languages' standards.
Words flagsFor(const FindingOrigin& origin, const SourceFile& harness)
{
    const Target& target = origin.target;
    Words flags = compileFlags(target);
    std::set<Words> seen;
    for (const auto& [source, own] : target.sourceFlags) {
        if (seen.insert(own).second)
            flags.insert(flags.end(), own.begin(), own.end());
    }
    if (origin.kind == SubjectKind::Harness && !origin.file.empty())
        flags.push_back("-I" + Path(origin.file).parent_path().string());
    const auto isLikeHarness = [&](const Path& source) { return isC(source) == isC(harness.name); };
    const bool isMixed = !std::ranges::all_of(target.sources, isLikeHarness);
    if (isMixed)
        std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-std="); });
    if (isMixed || !isC(harness.name))
        flags.insert(flags.end(), {"-fsanitize-link-c++-runtime", "-lstdc++", "-lm"});
    return flags;
}

// With no fuzzer, nothing else would hold the program to the limits that the input broke.
std::string limitsFor(const Finding& finding)
{
    const Knobs& knobs = finding.origin.knobs;
    switch (finding.crash.faultClass) {
    case FaultClass::Timeout:
        return fmt::format("timeout --verbose {} ", knobs.timeoutSeconds);
    case FaultClass::OutOfMemory:
        return fmt::format("ASAN_OPTIONS=max_allocation_size_mb={}:hard_rss_limit_mb={} ",
                           largestAllocationMb(knobs), knobs.rssLimitMb);
    case FaultClass::Undefined:
        return "UBSAN_OPTIONS=print_stacktrace=1 ";
    default:
        return {};
    }
}

std::string buildCommand(const Finding& finding, const SourceFile& source, const Path& root)
{
    const FindingOrigin& origin = finding.origin;
    Words words = scriptDetectorFlags(origin.knobs);
    // Other faults may lie beyond undefined behaviour that does no harm.
    if (finding.crash.faultClass == FaultClass::Undefined)
        words.emplace_back(stopAtFirstReport);
    // The first definition wins, so a source that has a main of its own does no harm.
    words.insert(words.end(), {"-Wno-everything", "-Wl,--allow-multiple-definition"});
    for (const Words& more :
         {origin.target.sources, flagsFor(origin, source), origin.target.linkLibs}) {
        for (const std::string& word : more)
            words.push_back(movedWord(word, root, "."));
    }
    return fmt::format(
        R"(${{CC:-clang}} "$here/{}" {} -o "$here/reproduce" && {}"$here/reproduce")", source.name,
        shellLine(words), limitsFor(finding));
}

bool isHandedOver(const FindingOrigin& origin)
{
    const std::optional<ProgramTarget>& program = origin.target.program;
    return program &&
           (program->delivery == Delivery::Drop || program->delivery == Delivery::OpenDialog);
}

// `file` is a word of the shell's.
std::string programCommand(const FindingOrigin& origin, const std::string& file)
{
    std::string line;
    for (const std::string& word : programWordsFor(origin, std::string(inputMark))) {
        const std::size_t mark = line.empty() ? std::string::npos : word.find(inputMark);
        line += line.empty() ? "" : " ";
        if (word == inputMark)
            line += file;
        else if (mark == std::string::npos)
            line += shellQuoted(word);
        else
            line += fmt::format("{}{}{}", shellQuoted(word.substr(0, mark)), file,
                                shellQuoted(word.substr(mark + inputMark.size())));
    }
    return readsStandardInput(origin) ? fmt::format("{} < {}", line, file) : line;
}

// A desktop program may go by the file's suffix, and may have to be handed the file.
std::string runCommand(const FindingOrigin& origin, std::string_view input)
{
    const std::string kept = R"("$here/input")";
    const std::optional<ProgramTarget>& program = origin.target.program;
    if (!program || program->kind != ProgramKind::Desktop)
        return programCommand(origin, kept);
    const std::string suffix = SeedSuffixes(origin.target.seedDirs).of(input);
    const std::string file = suffix.empty() ? kept : kept + shellQuoted(suffix);
    std::string before = suffix.empty() ? "" : fmt::format("cp {} {} && ", kept, file);
    if (isHandedOver(origin)) {
        const Message advice =
            program->delivery == Delivery::Drop ? text::desktopDropThis() : text::desktopOpenThis();
        before += fmt::format("echo {} {} && ", shellQuoted(inWords(advice)), file);
    }
    return before + programCommand(origin, file);
}

} // namespace

Reproducer reproducerOf(const Finding& finding, const Retrial& retrial, const RunOptions& options,
                        const Backends& backends, const Job& job)
{
    Reproducer reproducer{.input = retrial.bestInputOf(finding)};
    const FindingOrigin origin =
        finding.origin.kind == SubjectKind::Plan
            ? narrowed(finding, reproducer.input, retrial, options, backends, job)
            : finding.origin;
    TriageSubject subject(origin, backends, retrial.cacheFolder(), options.jobs);
    if (isJvm(origin.target))
        return junitReproducerOf(finding, std::move(reproducer.input), subject, job);
    const SourceFile* harness = subject.harness();
    if (harness == nullptr) {
        reproducer.command = runCommand(origin, reproducer.input);
        return reproducer;
    }
    const SourceFile source{"reproduce" + Path(harness->name).extension().string(),
                            harness->text + mainText(reproducer.input, startOfMain(*harness))};
    reproducer.source = source;
    reproducer.folder = libraryFolderOf(origin);
    reproducer.command = buildCommand(finding, source, reproducer.folder);
    return reproducer;
}

std::string mainRunning(std::string_view input, const SourceFile& harness)
{
    return std::string(declarations) + mainText(input, startOfMain(harness));
}

std::vector<std::string> programWordsFor(const FindingOrigin& origin, const std::string& inputFile)
{
    Words words{origin.file};
    for (std::string word : origin.arguments) {
        if (const std::size_t mark = word.find(inputMark); mark != std::string::npos)
            word.replace(mark, inputMark.size(), inputFile);
        words.push_back(std::move(word));
    }
    if (origin.kind == SubjectKind::LibFuzzer)
        words.push_back(inputFile);
    return words;
}

bool readsStandardInput(const FindingOrigin& origin)
{
    return origin.kind == SubjectKind::Program && !isHandedOver(origin) &&
           std::ranges::none_of(origin.arguments, [](const std::string& word) {
               return word.find(inputMark) != std::string::npos;
           });
}

} // namespace assay
