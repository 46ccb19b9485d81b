#include "engine/certify/issue.h"

#include "engine/build/evidence.h"
#include "engine/certify/blind_spots/blind_spots.h"
#include "engine/dynamic_gates/trial.h"
#include "engine/seeds/sample_files.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/version.h"

#include <ctime>
#include <fmt/chrono.h>
#include <set>

namespace assay {
namespace {

std::vector<GuessedFact> guessesOf(const Plan& plan)
{
    std::set<std::string> seen;
    std::vector<GuessedFact> guesses;
    for (const Step* step : plan.calls()) {
        const Function* function = plan.function(step->call()->function);
        if (function == nullptr || !seen.insert(function->symbol).second)
            continue;
        for (const Fact& fact : function->contract.facts) {
            if (fact.isGuess())
                guesses.push_back({function->symbol, describe(fact.claim)});
        }
    }
    return guesses;
}

BuildRecord recordOf(const HarnessTrial& trial, const std::optional<Recipe>& recipe)
{
    const auto& [library, emitted, program] = trial.built;
    std::vector<FileDigest> inputs = library.inputs;
    inputs.insert(inputs.end(), program.inputs.begin(), program.inputs.end());
    if (recipe && recipe->authoredHarness)
        inputs.push_back(*recipe->authoredHarness);
    return {.compiler = library.compiler,
            .flags = library.flags,
            .inputs = sortedByPath(std::move(inputs)),
            .harnessSha256 = sha256(emitted.harness.text),
            .device = trial.backends.device->name(),
            .sandboxed = trial.backends.device->sandboxed(),
            .root = libraryRootOf(trial.plan.target),
            .detectors = trial.detectors};
}

std::string evidenceKeyOf(const Certificate& certificate)
{
    const BuildRecord build = certificate.build.value_or(BuildRecord());
    return keyOf(
        {certificate.planSha256, build.harnessSha256, build.compiler, sha256OfParts(build.flags)},
        build.inputs);
}

// The one that the trial ran on comes first, whether or not the plan lists it.
std::vector<PlatformRun> platformsOf(std::vector<std::string> wanted, const Plan& plan,
                                     const GateResults& gates, const HarnessTrial* trial)
{
    std::vector<PlatformRun> runs;
    if (trial != nullptr) {
        const bool failed = std::ranges::any_of(gates, [](const GateResult& result) {
            return !isStatic(result.gate) && result.outcome() == Outcome::Fail;
        });
        PlatformRun& run = runs.emplace_back(PlatformRun{trial->backends.device->platform()});
        if (failed || trial->inputsRun > 0) {
            run.outcome = failed ? Outcome::Fail : Outcome::Pass;
            run.inputsRun = trial->inputsRun.load();
        }
    }
    wanted.insert(wanted.begin(), plan.platforms.begin(), plan.platforms.end());
    for (const std::string& id : wanted) {
        if (std::ranges::count(runs, id, &PlatformRun::id) == 0)
            runs.push_back({id});
    }
    return runs;
}

} // namespace

std::string timeOfIssue()
{
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

Certificate issueCertificate(const Plan& plan, GateResults gates,
                             const std::vector<std::string>& platforms, std::uint64_t seed,
                             const HarnessTrial* trial, std::optional<Recipe> recipe)
{
    Certificate certificate{.plan = plan.name,
                            .planSha256 = planDigest(plan),
                            .producer = plan.producer,
                            .target = plan.target.name,
                            .assayVersion = std::string(assayVersion()),
                            .issuedAt = timeOfIssue(),
                            .seed = seed,
                            .knobs = plan.knobs,
                            .gates = std::move(gates),
                            .guesses = guessesOf(plan),
                            .recipe = std::move(recipe)};
    if (trial != nullptr) {
        certificate.build = recordOf(*trial, certificate.recipe);
        certificate.faults = trial->faults.all();
        if (trial->campaign)
            certificate.campaign = trial->campaign->figures;
    }
    certificate.evidenceKey = evidenceKeyOf(certificate);
    certificate.platforms = platformsOf(platforms, plan, certificate.gates, trial);
    certificate.cannotFind = blindSpotsOf(plan, certificate, trial ? trial->sight : std::nullopt);
    return certificate;
}

} // namespace assay
