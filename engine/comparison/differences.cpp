// How several campaigns differ. Nothing is left out for differing: the reader is told, and judges.
#include "engine/comparison/sections.h"
#include "model/file/digest.h"
#include "model/file/shell_words.h"
#include "model/message/texts/statistics.def"
#include "model/message/texts/study.def"

namespace assay {
namespace {

struct Circumstance {
    Message name;
    Message value;
};

using Circumstances = std::vector<Circumstance>;

Message abridged(const std::string& digest)
{
    return verbatim(digest.substr(0, 12));
}

Message durationOf(double seconds)
{
    return verbatim(quantityText(seconds, Quantity::Seconds));
}

void addSubject(Circumstances& all, const CampaignSubject& subject)
{
    const auto add = [&](const Message& what, const Message& value) {
        all.push_back({text::differsOf(subject.name, what), value});
    };
    add(text::differsHarness(),
        abridged(subject.planSha256.empty() ? sha256(subject.origin.text) : subject.planSha256));
    add(text::differsSources(), abridged(subject.sourcesKey));
    add(text::differsSeeds(),
        text::differsSeedSet(subject.seeds.count, abridged(subject.seeds.sha256)));
    add(text::differsDictionary(), abridged(subject.dictionarySha256));
}

void addFuzzer(Circumstances& all, const CampaignFuzzer& fuzzer, const CampaignHistory& history)
{
    std::vector<std::string> settings;
    for (const auto& [name, value] : fuzzer.environment)
        settings.push_back(name + "=" + value);
    settings.push_back(fuzzer.base());
    for (const std::vector<std::string>& more : {fuzzer.arguments, fuzzer.buildFlags})
        settings.insert(settings.end(), more.begin(), more.end());
    if (!fuzzer.mutator.empty())
        settings.push_back(Path(fuzzer.mutator).filename());
    all.push_back(
        {text::differsOf(fuzzer.id, text::differsSettings()), verbatim(shellLine(settings))});

    const auto first = std::ranges::find_if(
        history.trials, [&](const TrialHistory& each) { return each.trial.fuzzer == fuzzer.id; });
    if (first != history.trials.end()) {
        all.push_back({text::differsOf(fuzzer.id, text::differsVersion()),
                       verbatim(first->trial.fuzzerVersion)});
        all.push_back(
            {text::differsOf(fuzzer.id, text::differsDevice()), verbatim(first->trial.device)});
    }
}

Circumstances circumstancesOf(const CampaignHistory& history)
{
    const CampaignSpec& spec = history.campaign.spec;
    Circumstances all{{text::differsTime(), durationOf(spec.seconds)},
                      {text::differsRepetitions(), asArgument(spec.repetitions)},
                      {text::differsJobs(), asArgument(spec.jobs)},
                      {text::differsCadence(), durationOf(spec.snapshotSeconds)},
                      {text::differsMemory(), figureCell(spec.memoryBytes, Quantity::Bytes).words}};
    if (const auto& rule = spec.stopping) {
        all.push_back(
            {text::headStoppingRule(),
             text::differsRule(titleOf(rule->rule), conditionOf(rule->rule, thresholdOf(*rule)),
                               durationOf(rule->warmUpSeconds))});
    }
    for (const auto& [name, value] : history.campaign.environment)
        all.push_back({verbatim(name), verbatim(value)});
    for (const CampaignSubject& subject : history.campaign.subjects)
        addSubject(all, subject);
    for (const CampaignFuzzer& fuzzer : spec.fuzzers)
        addFuzzer(all, fuzzer, history);
    return all;
}

doc::Table settingTable(std::span<const CampaignHistory> campaigns)
{
    doc::Table table{.key = "setting", .columns = {{}}};
    for (std::size_t index = 0; index < campaigns.size(); ++index) {
        table.columns.push_back({verbatim(campaigns.size() > 1 ? letterOf(index) : "")});
        for (const Circumstance& each : circumstancesOf(campaigns[index])) {
            auto row = std::ranges::find_if(
                table.rows, [&](const auto& cells) { return cells.front().words == each.name; });
            if (row == table.rows.end())
                row = table.rows.emplace(row, campaigns.size() + 1);
            row->front() = each.name;
            row->at(index + 1) = each.value;
        }
    }
    return table;
}

doc::Table differencesTable(std::span<const CampaignHistory> campaigns)
{
    doc::Table table = settingTable(campaigns);
    table.key = "differences";
    table.columns.front().title = text::headDiffersIn();
    std::erase_if(table.rows, [](const std::vector<doc::Phrase>& row) {
        return std::all_of(row.begin() + 1, row.end(),
                           [&](const doc::Phrase& cell) { return cell.words == row.back().words; });
    });
    return table;
}

} // namespace

StudySection settingSection(std::span<const CampaignHistory> campaigns)
{
    return {.tables = {{text::differsCircumstances(), settingTable(campaigns)}}};
}

void addDifferences(StudySection& overview, std::span<const CampaignHistory> campaigns)
{
    doc::Table key{
        .key = "campaigns",
        .columns = {{text::headLetter()}, {text::headCampaign()}, {text::headProject()}}};
    for (std::size_t index = 0; index < campaigns.size(); ++index) {
        key.rows.push_back({doc::Phrase(letterOf(index), doc::Style::Strong),
                            doc::Phrase(campaigns[index].campaign.name),
                            doc::code(campaigns[index].project.string())});
    }
    overview.tables.push_back({text::studyCampaignsTitle(), std::move(key)});

    doc::Table differences = differencesTable(campaigns);
    if (differences.rows.empty()) {
        overview.conclusions.emplace_back(text::differsInNothing());
        return;
    }
    overview.conclusions.push_back(caution(text::differsInSome(differences.rows.size())));
    overview.tables.push_back({text::differsTitle(), std::move(differences)});
}

} // namespace assay
