#include "app/cli/output/study_page.h"
#include "app/cli/syntax/study_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/comparison/recorded_trials.h"
#include "model/message/texts/export.def"
#include "model/message/texts/statistics.def"

#include <cmath>

namespace assay::cli {
namespace {

// Whole seconds are written as they were read, with no point.
Json secondsJson(const std::optional<double>& seconds)
{
    return seconds && *seconds == std::floor(*seconds) ? Json(std::llround(*seconds))
                                                       : orNull(seconds);
}

Json effectJson(const RuleEffect& effect)
{
    return {{"rule", wordFor(effect.rule)},
            {"threshold", orNull(effect.threshold)},
            {"trials", effect.trials},
            {"stopped", effect.stopped},
            {"stop_at", secondsJson(effect.stopAt)},
            {"seconds_saved", orNull(effect.secondsSaved)},
            {"time_saved", orNull(effect.timeSaved)},
            {"coverage_lost", orNull(effect.coverageLost)},
            {"bugs_lost", orNull(effect.bugsLost)}};
}

Json runJson(const RunSaturation& run)
{
    return {{"name", run.name},
            {"seconds", secondsJson(run.seconds)},
            {"mad", orNull(run.mad)},
            {"stop_at", secondsJson(run.rules.front().stopAt)},
            {"residual_risk", orNull(run.residualRisk)},
            {"rules", arrayOf(run.rules, effectJson)}};
}

Json jsonOf(const SaturationResult& result)
{
    const Saturation& saturation = result.saturation;
    const Json trials = arrayOf(saturation.runs, runJson);
    const auto ofTheOnly = [&](const char* key) {
        return trials.size() == 1 ? trials[0][key] : Json();
    };
    return {{"mad", ofTheOnly("mad")},
            {"stop_at", ofTheOnly("stop_at")},
            {"warm_up_seconds", secondsJson(saturation.warmUpSeconds)},
            {"outside_published_setting",
             arrayOf(saturation.departures, [](const Message& each) { return inWords(each); })},
            {"trials", trials},
            {"comparison", arrayOf(saturation.comparison, effectJson)},
            {"conclusions", conclusionsJson(result.section)},
            {"files", arrayOf(result.files, pathJson)}};
}

} // namespace

Answer runSaturation(const Invocation& invocation, const Backends& backends, const Job& /*job*/)
{
    SaturationRequest request;
    Syntax syntax{{{"FILE.csv|PROJECT", text::helpSaturationTrials(), intoPaths(request.sources),
                    Repeats::Yes}},
                  ruleFlags(request.settings.warmUpSeconds, request.settings.thresholds)};
    syntax.add(
        {{"--fuzzer", "NAME", text::helpSaturationFuzzer(), into(request.fuzzer)},
         {"--target", "NAME", text::helpSaturationTarget(), into(request.target)},
         {"--plot-data", "FILE", text::helpSaturationPlotData(), intoPaths(request.plotData),
          Repeats::Yes},
         {"--bugs", "FILE", text::helpSaturationBugs(), intoPaths(request.bugTimes), Repeats::Yes},
         {"--write-csv", "DIR", text::helpSaturationWrite(), into(request.csvFolder)}});
    invocation.parse(syntax);
    if (request.sources.empty())
        throw invocation.missing("FILE.csv");

    const SaturationResult result = applyStoppingRules(request, backends);
    Page page;
    addSection(page, result.section);
    if (!request.csvFolder.empty()) {
        page.gap();
        page.paragraph(text::exportWritten(absolutePath(request.csvFolder)));
    }
    return {Exit::Yes, jsonOf(result), page};
}

} // namespace assay::cli
