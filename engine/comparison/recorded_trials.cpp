#include "engine/comparison/recorded_trials.h"

#include "engine/comparison/sections.h"
#include "engine/export/destination.h"
#include "engine/project/file_name.h"
#include "engine/statistics/number_file.h"
#include "engine/stopping/published_csv.h"
#include "model/message/texts/statistics.def"
#include "model/text/characters.h"

#include <fmt/format.h>

namespace assay {
namespace {

namespace fs = std::filesystem;

// A file is its own only one. A project has none, whatever lies in it.
std::vector<Path> csvFilesOf(const Path& source)
{
    if (isThere(placeNamedBy(source).project / projectFileName))
        return {};
    std::error_code problem;
    if (!fs::is_directory(source, problem))
        return {source};
    std::vector<Path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(source, problem)) {
        if (lowered(entry.path().extension().string()) == ".csv")
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

void checkOneEach(std::string_view flag, const std::vector<Path>& given, std::size_t files)
{
    if (!given.empty() && given.size() != files)
        throw Error(ErrorKind::BadInput, text::saturationUneven(flag, given.size(), files));
}

std::vector<TrialHistory> readFiles(const std::vector<Path>& files,
                                    const SaturationRequest& request)
{
    checkOneEach("--plot-data", request.plotData, files.size());
    checkOneEach("--bugs", request.bugTimes, files.size());
    std::vector<TrialHistory> trials(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        trials[index].trial.state = TrialState::Finished;
        trials[index].snapshots = readPublishedCsv(files[index]);
        if (!request.plotData.empty())
            addCrashesFromPlotData(trials[index].snapshots, request.plotData[index]);
    }
    return trials;
}

// All the trials as one contest, for the charts, and one by one, for the rules.
struct Gathered {
    Contest whole;
    std::vector<RecordedRun> runs;
    std::vector<doc::Phrase> remarks;
};

void addFiles(Gathered& gathered, const std::vector<Path>& files,
              const std::vector<TrialHistory>& trials, const SaturationRequest& request)
{
    if (files.empty())
        return;
    const std::string fuzzer = lowered(request.fuzzer);
    Entrant all{{files.size() == 1 ? files.front().stem().string()
                 : fuzzer.empty()  ? "CSV"
                                   : fuzzer}};
    for (std::size_t index = 0; index < files.size(); ++index) {
        all.trials.push_back(&trials[index]);
        gathered.runs.push_back({files[index].stem(), fuzzer, trials[index].snapshots});
        if (!request.bugTimes.empty())
            gathered.runs.back().bugSeconds = readNumbers(request.bugTimes[index]);
    }
    gathered.whole.entrants.push_back(std::move(all));
    if (fuzzer.empty())
        gathered.remarks.push_back(caution(text::stopFuzzerUnknown()));
}

void addContest(Gathered& gathered, Contest contest, const SaturationRequest& request)
{
    std::erase_if(contest.entrants, [&](const Entrant& entrant) {
        return (!request.fuzzer.empty() && entrant.fuzzer.id != request.fuzzer) ||
               (!request.target.empty() && contest.target != request.target);
    });
    for (Entrant& entrant : contest.entrants) {
        entrant.series = {contest.target + " " + entrant.series.name,
                          static_cast<int>(gathered.whole.entrants.size())};
        gathered.whole.entrants.push_back(entrant);
        for (const TrialHistory* history : entrant.trials) {
            if (history->trial.state == TrialState::Failed)
                gathered.remarks.push_back(
                    doc::marked(Outcome::Fail, text::stopLeftOutFailed(entrant.nameOf(*history))));
        }
    }
    std::ranges::move(recordedRunsOf(contest), std::back_inserter(gathered.runs));
}

std::vector<Path> writeRuns(const std::vector<RecordedRun>& runs, const Path& folder)
{
    std::vector<ExportedFile> files;
    for (const RecordedRun& run : runs) {
        if (std::optional<std::string> csv = publishedCsvOf(run.snapshots))
            files.push_back({fmt::format("{}-{}.csv", files.size() + 1, safeFileName(run.name)),
                             std::move(*csv)});
    }
    return writeExportFolder(folder, files);
}

} // namespace

SaturationResult applyStoppingRules(const SaturationRequest& request, const Backends& backends)
{
    std::vector<Path> files;
    std::vector<CampaignPlace> places;
    for (const Path& source : request.sources) {
        const std::vector<Path> found = csvFilesOf(source);
        files.insert(files.end(), found.begin(), found.end());
        if (found.empty())
            places.push_back(placeNamedBy(source));
    }
    const std::vector<TrialHistory> fromFiles = readFiles(files, request);
    const std::vector<CampaignHistory> campaigns = readHistories(places, backends);

    Gathered gathered;
    addFiles(gathered, files, fromFiles, request);
    for (const Contest& contest : contestsOf(campaigns, Yardstick::Branches))
        addContest(gathered, contest, request);
    if (gathered.runs.empty())
        throw Error(ErrorKind::BadInput, text::saturationNoTrials());

    const RuleSettings settings = request.settings.over(
        campaigns.empty() ? std::nullopt : campaigns.front().campaign.spec.stopping);
    SaturationResult result{studySaturation(gathered.runs, settings)};
    result.section = stoppingSection(gathered.whole, result.saturation, settings);
    std::ranges::move(gathered.remarks, std::back_inserter(result.section.conclusions));
    if (!request.csvFolder.empty())
        result.files = writeRuns(gathered.runs, request.csvFolder);
    return result;
}

std::vector<std::string> argumentsFor(const RuleSettings& settings)
{
    constexpr auto flags = words("--mad", "--coverage-plateau", "--crash-plateau", "--risk");
    std::vector<std::string> arguments;
    if (settings.warmUpSeconds)
        arguments = {"--warm-up", fmt::format("{}", *settings.warmUpSeconds)};
    for (const auto& [rule, threshold] : settings.thresholds) {
        arguments.emplace_back(flags.at(static_cast<std::size_t>(rule)));
        arguments.push_back(fmt::format("{}", threshold));
    }
    return arguments;
}

std::vector<std::string> commandFor(const SaturationRequest& request)
{
    std::vector<std::string> command{"assay", "saturation"};
    std::ranges::transform(request.sources, std::back_inserter(command), absolutePath);
    const auto add = [&](const std::string& flag, const std::string& value) {
        if (!value.empty())
            command.insert(command.end(), {flag, value});
    };
    for (const Path& file : request.plotData)
        add("--plot-data", absolutePath(file));
    for (const Path& file : request.bugTimes)
        add("--bugs", absolutePath(file));
    add("--fuzzer", request.fuzzer);
    add("--target", request.target);
    add("--write-csv", request.csvFolder.empty() ? Path() : absolutePath(request.csvFolder));
    std::ranges::move(argumentsFor(request.settings), std::back_inserter(command));
    return command;
}

} // namespace assay
