#include "engine/ladder/fprate/fprate.h"

#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "model/message/texts/cli_help.def"
#include "model/message/texts/ladder.def"

#include <cmath>
#include <fmt/format.h>

namespace assay::cli {
namespace {

constexpr double longestSeconds = 24 * 60 * 60;
constexpr int mostPlansEach = 100;

Row rowOf(const BrokenPlanTrial& trial)
{
    Row row{nameOf(trial.breakage), {trial.function}};
    if (trial.interceptedBy.empty())
        row.emplace_back(text::fprateMissed(), Tone::Caution);
    else
        row.emplace_back(fmt::format("{}", fmt::join(trial.interceptedBy, " ")), Tone::Good);
    if (!trial.crash) {
        row.emplace_back(trial.whyNoCrash, Tone::Faint);
        return row;
    }
    const ProvokedCrash& crash = *trial.crash;
    row.emplace_back(text::fprateVerdict(crash.kind, wordFor(crash.blame.party), crash.rung),
                     crash.escaped() ? Tone::Bad : Tone::Good);
    return row;
}

Page pageOf(const FprateResult& result)
{
    Page page;
    page.heading(text::fprateHeading(result.target));
    std::vector<Row> rows;
    std::ranges::transform(result.trials, std::back_inserter(rows), rowOf);
    page.table({{text::fprateMistake()},
                {text::fprateFunction()},
                {text::fprateStaticGates()},
                {text::fprateTriage()}},
               std::move(rows));
    for (const Breakage breakage : result.inapplicable)
        page.paragraph({text::fprateNoPlace(nameOf(breakage)), Tone::Faint});
    page.gap();
    page.paragraph(text::fprateIntercepted(result.intercepted(), result.trials.size()));
    if (const std::optional<double> rate = result.rate())
        page.paragraph(
            {text::fprateEscaped(result.escaped(), result.crashed(), std::lround(*rate * 100)),
             result.escaped() > 0 ? Tone::Bad : Tone::Good});
    else
        page.paragraph({text::fprateUnmeasured(), Tone::Caution});
    page.paragraph({text::fprateSaved(result.file), Tone::Faint});
    return page;
}

// Harness Forge names the header with a flag.
Syntax syntaxOf(FprateRequest& request)
{
    Syntax syntax{{{"HEADER", text::helpHeader(), into(request.target.headers), Repeats::Yes}},
                  targetFlags(request.target)};
    syntax.add({numberFlag("--seconds", "S", text::helpFprateSeconds(std::lround(request.seconds)),
                           request.seconds, 1.0, longestSeconds),
                numberFlag("--plans", "N", text::helpFpratePlans(request.plansEach),
                           request.plansEach, 1, mostPlansEach),
                {"--as-source", "", text::helpFprateAsSource(), into(request.asSource)},
                {"--header", "FILE", {}, into(request.target.headers), Repeats::Yes}});
    return syntax;
}

} // namespace

Answer runFprate(const Invocation& invocation, const Backends& backends, const Job& job)
{
    FprateRequest request;
    request.options = invocation.parse(syntaxOf(request));
    settleTarget(request.target, invocation, "HEADER");

    const FprateResult result = measureFalsePositives(request, backends, job);
    Json json = Json::parse(fprateToJson(result));
    json["file"] = pathJson(result.file);
    return {yesIf(result.rate() == 0.0), std::move(json), pageOf(result)};
}

} // namespace assay::cli
