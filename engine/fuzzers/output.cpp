#include "engine/fuzzers/output.h"

#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/layout.h"
#include "engine/fuzzers/trial_folder.h"
#include "model/message/texts/fuzzers.def"

#include <charconv>
#include <cmath>

namespace assay {
namespace {

constexpr std::size_t maxOutputFileBytes = 64 * mebibyte;
constexpr double largestFigure = 1e18;

FuzzerMetrics metricsIn(std::string_view text, const MetricsSource& source)
{
    FuzzerMetrics metrics;
    for (const auto& [name, marker] : source.markers) {
        const std::size_t at = text.rfind(marker);
        if (at == std::string_view::npos)
            continue;
        std::string_view rest = text.substr(at + marker.size());
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t:=")));
        double value = 0;
        if (std::from_chars(rest.data(), rest.data() + rest.size(), value).ec == std::errc() &&
            std::abs(value) < largestFigure)
            metrics[name] = value;
    }
    return metrics;
}

std::string metricsFileText(const MetricsSource& source, const std::vector<OutputFile>& files)
{
    const auto found = std::ranges::find_if(
        files, [&](const OutputFile& file) { return matchesPattern(file.path, source.file); });
    return found == files.end() ? "" : contentOf(found->path).value_or("");
}

std::int64_t bytesIn(const std::vector<OutputFile>& files)
{
    std::int64_t bytes = 0;
    for (const OutputFile& file : files)
        bytes += file.bytes;
    return bytes;
}

std::optional<std::int64_t> takeFigure(FuzzerMetrics& metrics, const std::string& name)
{
    const auto taken = metrics.extract(name);
    return taken ? std::optional(static_cast<std::int64_t>(taken.mapped())) : std::nullopt;
}

void addFigures(FuzzerOutput& output, const std::vector<OutputFile>& files)
{
    output.figures = {.edges = takeFigure(output.metrics, "edges"),
                      .corpusFiles = std::ssize(output.corpus),
                      .corpusBytes = bytesIn(output.corpus),
                      .executions = takeFigure(output.metrics, "executions"),
                      .diskBytes = bytesIn(files),
                      .crashes = std::ssize(output.crashes),
                      .hangs = std::ssize(output.hangs)};
}

void addCounts(Snapshot& figures, const TrialCounts& counts)
{
    figures.executions = counts.executions;
    if (counts.targetBytes > 0)
        figures.memoryBytes = counts.targetBytes + counts.fuzzerBytes;
    if (counts.allEdges > 0)
        figures.edges = counts.edges;
    if (counts.generated > 0) {
        figures.generated = counts.generated;
        figures.digits = counts.digits;
    }
    if (counts.observed > 0)
        figures.rarity = Rarity{counts.observed, std::max<std::int64_t>(0, counts.singletons)};
}

std::vector<OutputFile> filesOfForeign(const Path& folder)
{
    std::error_code missing;
    const Path real = std::filesystem::canonical(folder, missing);
    if (missing || !std::filesystem::is_directory(real, missing))
        throw Error(ErrorKind::BadInput, text::outputFolderMissing(folder));
    return outputFilesIn(real);
}

} // namespace

FuzzerOutput readTrial(const FuzzerDefinition& fuzzer, const Path& folder)
{
    const TrialFolder trial{folder};
    const std::vector<OutputFile> files = outputFilesIn(trial.output());
    FuzzerOutput output = sortedOutput(fuzzer.layout, files);
    std::ranges::move(outputFilesIn(trial.faults()), std::back_inserter(output.crashes));
    std::ranges::sort(output.crashes, {}, &OutputFile::written);

    const std::string said =
        fuzzer.metrics.file.empty()
            ? contentOf(trial.olderLog()).value_or("") + contentOf(trial.log()).value_or("")
            : metricsFileText(fuzzer.metrics, files);
    output.metrics = metricsIn(said, fuzzer.metrics);
    addFigures(output, files);

    const TrialStarts starts = readStarts(trial);
    if (starts.earlierExecutions > 0)
        output.figures.executions =
            output.figures.executions.value_or(0) + starts.earlierExecutions;
    if (starts.count > 0)
        output.metrics["restarts"] = static_cast<double>(starts.count - 1);
    if (const auto counts = readCounts(trial))
        addCounts(output.figures, *counts);
    return output;
}

FuzzerOutput readOutputFolder(const FuzzerDefinition& fuzzer, const Path& folder)
{
    const std::vector<OutputFile> files = filesOfForeign(folder);
    FuzzerOutput output = sortedOutput(fuzzer.layout, files);
    if (output.corpus.empty() && output.crashes.empty() && output.hangs.empty())
        throw Error(ErrorKind::BadInput, text::outputFolderEmpty(folder, fuzzer.title));
    dateOutput(fuzzer.layout, output);
    output.metrics = metricsIn(metricsFileText(fuzzer.metrics, files), fuzzer.metrics);
    addFigures(output, files);
    return output;
}

const FuzzerDefinition& fuzzerThatWrote(std::span<const FuzzerDefinition> fuzzers,
                                        const Path& folder)
{
    const std::vector<OutputFile> files = filesOfForeign(folder);
    const auto recognised = [&](const FuzzerDefinition& fuzzer) {
        OutputLayout surest = fuzzer.layout;
        surest.corpus.resize(1);
        const FuzzerOutput output = sortedOutput(surest, files);
        return output.corpus.size();
    };
    const FuzzerDefinition* best = &requireFuzzer(fuzzers, "libfuzzer");
    std::size_t most = recognised(*best);
    for (const FuzzerDefinition& fuzzer : fuzzers) {
        if (const std::size_t count = recognised(fuzzer); count > most) {
            best = &fuzzer;
            most = count;
        }
    }
    return *best;
}

std::optional<std::string> contentOf(const Path& outputFile)
{
    // A link could point at any file of the user's.
    std::error_code gone;
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(outputFile, gone)))
        return std::nullopt;
    try {
        return readBytes(outputFile, maxOutputFileBytes);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace assay
