// The figures of a false-positive measurement, its file, and the command that repeats it.
#include "engine/ladder/fprate/fprate.h"
#include "model/format/json/json_text.h"
#include "model/message/texts/ladder.def"

#include <fmt/format.h>

namespace assay {
namespace {

template <class Test>
int countOf(const std::vector<BrokenPlanTrial>& trials, Test test)
{
    return static_cast<int>(std::ranges::count_if(trials, test));
}

Json crashJson(const ProvokedCrash& crash)
{
    return {{"kind", crash.kind},
            {"top_frame", crash.topFrame},
            {"blame", wordFor(crash.blame.party)},
            {"blame_reason", inWords(crash.blame.why)},
            {"rung", crash.rung},
            {"escaped", crash.escaped()}};
}

Json trialJson(const BrokenPlanTrial& trial)
{
    return {{"breakage", wordFor(trial.breakage)},
            {"plan", trial.plan},
            {"function", trial.function},
            {"intercepted_by", trial.interceptedBy},
            {"crash", trial.crash ? crashJson(*trial.crash) : Json()},
            {"why_no_crash", trial.crash ? Json() : Json(inWords(trial.whyNoCrash))}};
}

} // namespace

Message nameOf(Breakage breakage)
{
    constexpr std::array names{text::breakageBytesAsStruct,   text::breakageUnterminated,
                               text::breakageWrongLength,     text::breakageUnchecked,
                               text::breakageUseAfterDestroy, text::breakageDoubleDestroy,
                               text::breakageMissingDestroy};
    return names.at(static_cast<std::size_t>(breakage))();
}

int FprateResult::intercepted() const
{
    return countOf(trials, [](const auto& trial) { return !trial.interceptedBy.empty(); });
}

int FprateResult::crashed() const
{
    return countOf(trials, [](const auto& trial) { return trial.crash.has_value(); });
}

int FprateResult::escaped() const
{
    return countOf(trials, [](const auto& trial) { return trial.crash && trial.crash->escaped(); });
}

std::optional<double> FprateResult::rate() const
{
    return crashed() > 0 ? std::optional(static_cast<double>(escaped()) / crashed()) : std::nullopt;
}

std::string fprateToJson(const FprateResult& result)
{
    Json trials = Json::array();
    std::ranges::transform(result.trials, std::back_inserter(trials), trialJson);
    Json inapplicable = Json::array();
    for (const Breakage breakage : result.inapplicable)
        inapplicable.push_back(wordFor(breakage));
    return jsonText({{"format", "assay-fprate"},
                     {"version", 1},
                     {"target", result.target},
                     {"as_source", result.asSource},
                     {"broken", result.trials.size()},
                     {"intercepted", result.intercepted()},
                     {"crashed", result.crashed()},
                     {"escaped", result.escaped()},
                     {"false_positive_rate", result.rate() ? Json(*result.rate()) : Json()},
                     {"inapplicable", inapplicable},
                     {"trials", trials}});
}

std::vector<std::string> commandFor(const FprateRequest& request)
{
    std::vector<std::string> flags;
    if (request.seconds != FprateRequest().seconds)
        flags.insert(flags.end(), {"--seconds", fmt::format("{}", request.seconds)});
    if (request.plansEach != FprateRequest().plansEach)
        flags.insert(flags.end(), {"--plans", std::to_string(request.plansEach)});
    if (request.asSource)
        flags.emplace_back("--as-source");

    // It names its target as a proposal does.
    std::vector<std::string> words = commandFor(ProposeRequest{request.target, request.options});
    words.at(1) = "fprate";
    words.insert(std::ranges::find(words, "--"), flags.begin(), flags.end());
    return words;
}

} // namespace assay
