#include "engine/certify/issue.h"

#include "engine/binary_library/binary_modules.h"
#include "engine/build/evidence.h"
#include "engine/certify/blind_spots/blind_spots.h"
#include "engine/dynamic_gates/trial.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/platforms/jvm_platforms.h"
#include "engine/seeds/sample_files.h"
#include "model/append.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/message/texts/platforms.def"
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
    const std::vector<Path> modules = binaryModulesOf(library.target);
    return {.compiler = library.compiler,
            .flags = library.flags,
            .inputs = sortedByPath(std::move(inputs)),
            .harnessSha256 = sha256(emitted.harness.text),
            .device = trial.backends.device->name(),
            .sandboxed = trial.backends.device->sandboxed(),
            .root = libraryRootOf(trial.plan.target),
            .detectors = trial.detectors,
            .measuredModules = {modules.begin(), modules.end()}};
}

std::string evidenceKeyOf(const Certificate& certificate)
{
    const BuildRecord build = certificate.build.value_or(BuildRecord());
    return keyOf(
        {certificate.planSha256, build.harnessSha256, build.compiler, sha256OfParts(build.flags)},
        build.inputs);
}

std::vector<std::string> oraclesOf(const HarnessTrial& trial)
{
    if (!isJvm(trial.plan.target))
        return trial.built.library.flavour.sanitizers;
    std::vector<std::string> oracles;
    for (const DetectorCheck& check : trial.detectors) {
        if (check.outcome == Outcome::Pass)
            oracles.emplace_back(wordFor(check.detector));
    }
    return oracles;
}

PlatformRun ownRunOf(const HarnessTrial& trial, const GateResults& gates)
{
    const bool failed = std::ranges::any_of(gates, [](const GateResult& result) {
        return !isStatic(result.gate) && result.outcome() == Outcome::Fail;
    });
    const Device& device = *trial.backends.device;
    PlatformRun run{platformOf(trial.plan.target, device)};
    if (failed || trial.inputsRun > 0) {
        run.outcome = failed ? Outcome::Fail : Outcome::Pass;
        run.inputsRun = trial.inputsRun.load();
        run.setting = {.device = device.name(),
                       .compiler = trial.built.library.compiler,
                       .oracles = oraclesOf(trial)};
    }
    return run;
}

// The one that the trial ran on comes first, whether or not the plan lists it.
void addPlatformRuns(Certificate& certificate, const HarnessTrial& trial, PlatformRuns others)
{
    certificate.platforms = {ownRunOf(trial, certificate.gates)};
    append(certificate.platforms, std::move(others.runs));
    append(others.inputs, certificate.build->inputs);
    certificate.build->inputs = sortedByPath(std::move(others.inputs));
}

} // namespace

std::string timeOfIssue()
{
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

Certificate issueCertificate(const Plan& plan, GateResults gates,
                             const std::vector<std::string>& platforms, std::uint64_t seed,
                             const HarnessTrial* trial, std::optional<Recipe> recipe,
                             PlatformRuns others)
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
        addPlatformRuns(certificate, *trial, std::move(others));
    } else {
        for (const PlatformChoice& choice : platformsBeside(std::nullopt, plan, platforms))
            certificate.platforms.push_back(runNotMade(choice, text::platformNotBuilt()));
    }
    certificate.evidenceKey = evidenceKeyOf(certificate);
    certificate.cannotFind = blindSpotsOf(plan, certificate, trial ? trial->sight : std::nullopt);
    return certificate;
}

} // namespace assay
