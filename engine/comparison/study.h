// The charts, tables and conclusions of one campaign or of several, which the window and the
// report both show. It is a pure function of what was stored.
#pragma once

#include "engine/chart/chart.h"
#include "engine/comparison/history.h"
#include "model/report/document.h"

namespace assay {

// What fuzzers are compared by.
enum class Yardstick { Branches, Regions, Lines, Functions, Bugs };
constexpr auto wordsOf(Yardstick)
{
    return words("branches", "regions", "lines", "functions", "bugs");
}
Message titleOf(Yardstick yardstick);

enum class StudyTopic {
    Growth,
    Distributions,
    Matrices,
    Bugs,
    Resources, // throughput, corpus, memory and disk
    Stopping,
    OwnMetrics,
    Trials,
};
constexpr auto wordsOf(StudyTopic)
{
    return words("growth", "distributions", "matrices", "bugs", "resources", "stopping",
                 "own_metrics", "trials");
}
Message titleOf(StudyTopic topic);

struct StudyOptions {
    Yardstick yardstick = Yardstick::Branches;
    double alpha = 0.05; // the chance of naming any winner wrongly, over the whole study

    // For trying the stopping rules on the recorded trials. By default the campaign's own.
    std::optional<double> warmUpSeconds;
    std::map<StoppingRule, double> thresholds;
};

struct TitledTable {
    Message title;
    doc::Table table;
};

// Shown in this order.
struct StudySection {
    std::vector<doc::Phrase> conclusions; // a sentence each; a marked one is a caution or a failure
    std::vector<chart::Chart> charts;
    std::vector<TitledTable> tables;
};

struct TargetStudy {
    std::string target;
    std::map<StudyTopic, StudySection> topics; // every one
};

struct CampaignStudy {
    StudySection overview; // the conclusions, the ranking, and how several campaigns differ
    std::vector<TargetStudy> targets;
};

// Targets of one name are compared. With several campaigns, a fuzzer's name says whose it is.
CampaignStudy studyCampaigns(std::span<const CampaignHistory> campaigns,
                             const StudyOptions& options = {});

} // namespace assay
