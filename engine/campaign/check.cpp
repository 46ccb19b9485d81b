// Finds a campaign's mistakes before anything is built.
#include "engine/campaign/targets.h"
#include "engine/campaign/trial_list.h"
#include "engine/fuzzers/catalogue.h"
#include "engine/ordering.h"
#include "engine/project/file_name.h"
#include "model/message/texts/campaign_file.def"
#include "model/message/texts/files.def"

#include <set>

namespace assay {
namespace {

constexpr std::size_t mostTrials = 10'000;

using Mistakes = std::vector<CampaignMistake>;

int lineOf(const std::vector<int>& lines, std::size_t index)
{
    return index < lines.size() ? lines[index] : 0;
}

// A path that is not there is named with its own line, the one nearest to its entry.
int lineOf(const Message& mistake, int entry, const CampaignFile& file)
{
    std::vector<int> lines;
    for (const auto& [path, line] : file.pathLines) {
        if (mistake == text::fileMissing(path) || mistake == text::campaignNoOutputFolder(path))
            lines.push_back(line);
    }
    const auto distance = [&](int line) { return std::pair(line < entry, std::abs(line - entry)); };
    return lines.empty() ? entry : std::ranges::min(lines, {}, distance);
}

template <class Check>
void noteFailureOf(Check check, const CampaignFile& file, int line, Mistakes& mistakes)
{
    try {
        check();
    } catch (const Error& error) {
        mistakes.push_back({lineOf(error.message(), line, file), error.message()});
    }
}

// A spec that is from no file is held to the same rules.
Mistakes mistakesOfForm(const CampaignFile& file, const CampaignFileReader& reader)
{
    if (!file.file.empty() || !file.mistakes.empty())
        return file.mistakes;
    Mistakes mistakes = reader.parse(reader.write(file.spec), {}).mistakes;
    for (CampaignMistake& mistake : mistakes)
        mistake.line = 0;
    return mistakes;
}

void checkFuzzer(const CampaignFuzzer& fuzzer, std::span<const FuzzerDefinition> known)
{
    const FuzzerDefinition& definition = requireFuzzer(known, fuzzer.base());
    if (!fuzzer.mutator.empty() && !isThere(fuzzer.mutator))
        throw Error(ErrorKind::BadInput, text::fileMissing(fuzzer.mutator));
    if (!fuzzer.mutator.empty() && !definition.takesMutator)
        throw Error(ErrorKind::BadInput, text::campaignTakesNoMutator(definition.name));
    for (const auto& [target, folders] : fuzzer.replayTrials) {
        for (const std::string& folder : folders) {
            if (std::error_code missing; !std::filesystem::is_directory(folder, missing))
                throw Error(ErrorKind::BadInput, text::campaignNoOutputFolder(folder));
        }
    }
}

void checkFuzzers(const CampaignFile& file, const FuzzerCatalogue& catalogue, Mistakes& mistakes)
{
    const std::vector<FuzzerDefinition> known = catalogue.fuzzers(file.spec.fuzzerFolders);
    std::set<std::string> ids;
    for (std::size_t index = 0; index < file.spec.fuzzers.size(); ++index) {
        const CampaignFuzzer& fuzzer = file.spec.fuzzers[index];
        const int line = lineOf(file.fuzzerLines, index);
        if (fuzzer.id.empty())
            continue;
        if (!ids.insert(fuzzer.id).second)
            mistakes.push_back({line, text::campaignNameTwice(fuzzer.id)});
        noteFailureOf([&] { checkFuzzer(fuzzer, known); }, file, line, mistakes);
    }
}

void checkTargets(const CampaignRequest& request, const Backends& backends, Mistakes& mistakes)
{
    const Path& folder = request.options.project;
    const auto project = isThere(folder / projectFileName)
                             ? backends.openProject(folder, OpenMode::Existing)
                             : nullptr;
    std::set<std::string> names;
    for (std::size_t index = 0; index < request.file.spec.targets.size(); ++index) {
        const CampaignTarget& target = request.file.spec.targets[index];
        const int line = lineOf(request.file.targetLines, index);
        if (target.name.empty())
            continue;
        if (!names.insert(target.name).second)
            mistakes.push_back({line, text::campaignNameTwice(target.name)});
        noteFailureOf([&] { checkedFileOf(target, project.get()); }, request.file, line, mistakes);
    }
}

} // namespace

CampaignFile readCampaignFile(const Path& file, const Backends& backends)
{
    return backends.campaignFileReader->parse(readText(file, largestCampaignFile),
                                              absolutePath(file));
}

Mistakes checkCampaign(const CampaignRequest& request, const Backends& backends)
{
    Mistakes mistakes = mistakesOfForm(request.file, *backends.campaignFileReader);
    noteFailureOf([&] { checkFuzzers(request.file, *backends.fuzzerCatalogue, mistakes); },
                  request.file, 0, mistakes);
    noteFailureOf([&] { checkTargets(request, backends, mistakes); }, request.file, 0, mistakes);
    if (mistakes.empty()) {
        const std::size_t count = trialsOf(request.file.spec, mostTrials + 1).size();
        if (count == 0 || count > mostTrials)
            mistakes.push_back({0, text::campaignTrialCount(mostTrials)});
    }
    sortStably(mistakes, [](const CampaignMistake& mistake) { return mistake.line; });
    return mistakes;
}

void refuseMistakes(const CampaignRequest& request, const Backends& backends)
{
    const Path& file = request.file.file;
    const auto placed = [&](const CampaignMistake& mistake) {
        if (file.empty())
            return mistake.what;
        return mistake.line > 0 ? text::campaignMistakeAt(file, mistake.line, mistake.what)
                                : text::campaignMistakeIn(file, mistake.what);
    };
    const std::vector<CampaignMistake> mistakes = checkCampaign(request, backends);
    if (mistakes.empty())
        return;
    Transcript others;
    for (const CampaignMistake& mistake : std::span(mistakes).subspan(1))
        others.output += inWords(placed(mistake)) + "\n";
    throw Error(ErrorKind::BadInput, placed(mistakes.front()), others);
}

} // namespace assay
