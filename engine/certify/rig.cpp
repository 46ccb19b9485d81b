#include "engine/certify/rig.h"

#include "engine/certify/authored.h"
#include "engine/certify/builds.h"
#include "engine/certify/issue.h"
#include "engine/certify/other_platforms.h"
#include "engine/certify/recipe.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/dynamic_gates/peers.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/planter.h"
#include "engine/seeds/code_constants.h"
#include "engine/seeds/dictionary.h"
#include "engine/seeds/seeds.h"
#include "model/append.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/message/texts/certificate.def"
#include "model/message/texts/dynamic_gates.def"

#include <set>

namespace assay {
namespace {

std::vector<std::string> withoutRepeats(std::vector<std::string> inputs,
                                        const std::vector<std::string>& more)
{
    std::set<std::string> seen(inputs.begin(), inputs.end());
    std::ranges::copy_if(more, std::back_inserter(inputs),
                         [&](const std::string& input) { return seen.insert(input).second; });
    return inputs;
}

} // namespace

struct Rig::Shared {
    Shared(const Target& target, std::vector<std::string> inputs, const RunOptions& options,
           const Backends& wired, Project& into)
        : backends(wired),
          project(into),
          seed(options.seed),
          validInputs(std::move(inputs)),
          builds(target, wired, into.cacheFolder(), options.jobs)
    {
    }

    Backends backends;
    Project& project;
    std::uint64_t seed;
    std::vector<std::string> validInputs;
    std::vector<std::string> validInputFolders;
    Builds builds;
    MinedInputs mined;
    std::string dictionary;

    std::mutex faultsMutex;
    std::map<std::string, std::vector<LoggedFault>> faultsByPlan; // by its digest

    HarnessTrial trialOf(const Plan& plan, const BuiltHarness& built, const CertifyOptions& options,
                         const Job& job, const Deadline& deadline)
    {
        const auto keep = [this](std::string_view input) { return project.keepFile(input); };
        const AuthoredHarness* authored = options.authored;
        std::vector<Plan> peers =
            options.costlyGates && !authored ? peersOf(plan, project) : std::vector<Plan>();
        const std::scoped_lock lock(faultsMutex);
        return {.plan = plan,
                .built = built,
                .backends = backends,
                .job = job,
                .deadline = deadline,
                .builds = builds,
                .validInputs = validInputs,
                .campaignRequest = {.time = Seconds(options.campaignSeconds),
                                    .seed = seed,
                                    .corpus = withoutRepeats(validInputs, options.startingInputs),
                                    .dictionary = options.dictionary.value_or(dictionary)},
                .faults = {plan, built, *backends.toolchain, keep, faultsByPlan[planDigest(plan)],
                           authored ? std::optional(authored->staticGates) : std::nullopt},
                .workers = options.workers,
                .costlyGates = options.costlyGates,
                .positiveControl = options.positiveControl,
                .profiles = options.profiles,
                .peers = std::move(peers),
                .settled = authored ? authored->gatesSettled() : std::map<Gate, Verdict>()};
    }

    // Null if it does not build, and then `gates` say why.
    const BuiltHarness* harnessOrGates(const BuiltLibrary& library, const Emitted& emitted,
                                       const Job& job, GateResults& gates)
    {
        try {
            return &builds.harness(library, emitted, job);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
            append(gates, harnessNotBuilt(emitted, error));
            return nullptr;
        }
    }

    // Whatever the static gates said. A file that does not build is an Error: as a rule it is the
    // library that was not named in full, and that refuses no harness.
    Certified certifyAuthored(const CertifyOptions& options, const Job& job,
                              const Deadline& deadline)
    {
        const AuthoredHarness& authored = *options.authored;
        const BuiltLibrary& library = builds.library(Flavour::of(authored.lift.knobs), job);
        job.stage(text::buildingHarness(authored.lift.name));
        const BuiltHarness& built = builds.harness(library, authored.emitted, job);
        HarnessTrial trial = trialOf(authored.lift, built, options, job, deadline);
        GateResults gates = authored.staticGates;
        append(gates, runDynamicGates(trial));
        authored.withholdBlame(gates);
        Certified certified = conclude(trial, std::move(gates), options, recipeOf(trial, options));
        authored.nameFileIn(certified.certificate.faults, built.program.harnessSource);
        return certified;
    }

    Recipe recipeOf(const HarnessTrial& trial, const CertifyOptions& options) const
    {
        Recipe recipe = recipeFor(trial.plan, options, validInputFolders);
        recipe.seeds = inputSetOf(trial.campaignRequest.corpus);
        recipe.dictionarySha256 = sha256(trial.campaignRequest.dictionary);
        if (options.authored)
            recipe.authoredHarness = options.authored->file;
        return recipe;
    }

    Certified unbuilt(const Plan& plan, GateResults gates, const CertifyOptions& options) const
    {
        return {issueCertificate(plan, std::move(gates), options.platforms, seed, nullptr,
                                 recipeFor(plan, options, validInputFolders)),
                withoutRepeats(validInputs, options.startingInputs)};
    }

    Certified conclude(HarnessTrial& trial, GateResults gates, const CertifyOptions& options,
                       Recipe recipe)
    {
        recipe.corpus = inputSetOf(trial.corpus());
        PlatformRuns others = runOnOtherPlatforms(trial, options, project);
        Certified certified{.certificate = issueCertificate(trial.plan, std::move(gates),
                                                            options.platforms, seed, &trial,
                                                            std::move(recipe), std::move(others)),
                            .corpus = trial.corpus(),
                            .obstacle = trial.obstacle};
        if (trial.campaign) {
            certified.edges = trial.campaign->edges;
            certified.crashingInputs = trial.campaign->crashingInputs;
        }
        const std::scoped_lock lock(faultsMutex);
        faultsByPlan[certified.certificate.planSha256] = trial.faults.entries();
        return certified;
    }
};

Rig::Rig(const Target& target, const Knobs& knobs, const std::vector<std::string>& validInputs,
         const RunOptions& options, const Backends& backends, Project& project, const Job& job)
{
    job.stage(text::findingValidInputs());
    m_shared = std::make_unique<Shared>(target, findValidInputs(target, validInputs), options,
                                        backendsFor(backends, target), project);
    m_shared->validInputFolders = validInputs;
    const BuiltLibrary& library = m_shared->builds.library(Flavour::of(knobs), job);
    m_shared->mined = mineInputs(target, sourceFilesOf(library));
    std::vector<std::string>& ranked = m_shared->mined.lexicon.ranked;
    const std::vector<std::string> constants = constantsInCompiledCode(target, backends, job.stop);
    ranked.insert(ranked.begin(), constants.begin(), constants.end());
    m_shared->dictionary = dictionaryOf(m_shared->mined);
    job.report(progress::Note{text::foundValidInputs(m_shared->validInputs.size(),
                                                     std::ranges::count(dictionary(), '\n'))});
}

Rig::~Rig() = default;

const MinedInputs& Rig::mined() const
{
    return m_shared->mined;
}

Certified Rig::certify(const Plan& plan, const CertifyOptions& options, const Job& job) const
{
    Shared& shared = *m_shared;
    const Deadline deadline(options.timeLimit, job.stop);
    const Job limited{deadline.token(), job.sink};
    if (options.authored)
        return shared.certifyAuthored(options, limited, deadline);
    auto [gates, emitted] = admit(plan, options.force, shared.backends);
    if (!emitted)
        return shared.unbuilt(plan, gates, options);

    const BuiltHarness* built = nullptr;
    try {
        const BuiltLibrary& library = shared.builds.library(Flavour::of(plan.knobs), limited);
        job.stage(text::buildingHarness(plan.name));
        built = shared.harnessOrGates(library, *emitted, limited, gates);
    } catch (const Cancelled&) {
        job.throwIfCancelled();
        gates.push_back({Gate::Emit, NotRun{text::gateOutOfTime()}});
        append(gates, dynamicGatesNotRun(text::gateOutOfTime()));
    }
    if (built == nullptr)
        return shared.unbuilt(plan, gates, options);

    HarnessTrial trial = shared.trialOf(plan, *built, options, limited, deadline);
    gates.push_back(harnessBuilt(*emitted));
    append(gates, runDynamicGates(trial));
    return shared.conclude(trial, std::move(gates), options, shared.recipeOf(trial, options));
}

void Rig::prepareCostlyGates(const Plan& plan, int workers, const Job& job) const
{
    if (isJvm(plan.target)) {
        m_shared->backends.jvm->planter->plant(library(plan.knobs, job), job.stop);
        return;
    }
    Builds& builds = m_shared->builds;
    builds.controlCopies().link(library(plan.knobs, job),
                                emitPlan(plan, m_shared->backends).harness, builds.newFolder(),
                                workers, job.stop);
}

Certified Rig::complete(const Plan& plan, const Certified& measured, const CertifyOptions& options,
                        const Job& job) const
{
    const Certificate& earlier = measured.certificate;
    if (!earlier.build)
        return measured;
    Shared& shared = *m_shared;
    const Deadline deadline(options.timeLimit, job.stop);
    const Job limited{deadline.token(), job.sink};
    const BuiltHarness& built = shared.builds.harness(
        library(plan.knobs, job), emitPlan(plan, shared.backends), job); // both are made already

    HarnessTrial trial = shared.trialOf(plan, built, options, limited, deadline);
    trial.campaignRequest.time = Seconds(earlier.recipe->campaignSeconds);
    trial.campaignRequest.corpus = measured.corpus;
    trial.inputsRun = earlier.platforms.front().inputsRun.value_or(0);
    if (earlier.campaign)
        trial.campaign =
            Campaign{*earlier.campaign, measured.edges, measured.corpus, measured.crashingInputs};
    GateResults gates = earlier.gates;
    runCostlyGates(trial, gates);
    return shared.conclude(trial, std::move(gates), options, *earlier.recipe);
}

const BuiltLibrary& Rig::library(const Knobs& knobs, const Job& job) const
{
    return m_shared->builds.library(Flavour::of(knobs), job);
}

const std::vector<std::string>& Rig::validInputs() const
{
    return m_shared->validInputs;
}

void Rig::takeValidInputsFrom(const Path& folder)
{
    m_shared->validInputFolders = {folder};
    m_shared->validInputs = findValidInputs({}, m_shared->validInputFolders);
}

const std::string& Rig::dictionary() const
{
    return m_shared->dictionary;
}

} // namespace assay
