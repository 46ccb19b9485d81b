// Spends a batch's time: short campaigns for as many plans as fit, then longer ones for the suite.
#pragma once

#include "engine/batch/budget.h"
#include "engine/batch/schedule.h"
#include "engine/batch/trial.h"

#include <mutex>

namespace assay {

class Rounds {
public:
    struct Setting {
        const BatchRequest& request;
        const Library& library;
        Rig& rig;
        const Budget& budget;
        const Job& job;
        Project& project;
    };

    // Fills in `trials` as results come, and adds to them the plans that it prunes.
    Rounds(Setting setting, std::vector<Trial>& trials);

    void survey();
    void deepen();

private:
    std::optional<std::size_t> nextToSurvey(double seconds, double until);
    void measure(std::size_t index, double seconds, const std::stop_token& stop);
    void learnFrom(std::size_t index);
    double usualOverhead() const;

    Setting m_setting;
    int m_workers;
    std::mutex m_mutex; // over all below
    std::vector<Trial>& m_trials;
    Schedule m_schedule;
    int m_started = 0;
    std::vector<double> m_overheads; // what each certification took beyond its campaign
};

} // namespace assay
