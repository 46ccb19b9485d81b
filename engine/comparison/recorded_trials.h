// Tries the stopping rules on trials in CSV files or in projects, which are only read.
#pragma once

#include "engine/comparison/study.h"
#include "engine/stopping/saturation.h"

namespace assay {

struct SaturationRequest {
    std::vector<Path>
        sources; // CSV files, folders of those, and campaigns as placeNamedBy has them
    std::vector<Path> plotData; // none, or one for each CSV file: its crashes
    std::vector<Path> bugTimes; // likewise: the seconds at which each bug was found
    std::string fuzzer;         // that made the files; of campaigns, the only one to take
    std::string target;         // of campaigns, the only one to take
    RuleSettings settings;
    Path csvFolder; // if any, each trial is also written there in the published form
};

struct SaturationResult {
    Saturation saturation;
    StudySection section; // as StudyTopic::Stopping
    std::vector<Path> files;
};

SaturationResult applyStoppingRules(const SaturationRequest& request, const Backends& backends);

std::vector<std::string> commandFor(const SaturationRequest& request);
std::vector<std::string> argumentsFor(const RuleSettings& settings);

} // namespace assay
