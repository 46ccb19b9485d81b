#include "engine/certify/rig.h"

#include "engine/certify/builds.h"
#include "engine/certify/issue.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/seeds/dictionary.h"
#include "engine/seeds/seeds.h"
#include "model/format/plan_file.h"
#include "model/message/texts/certificate.def"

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

void append(GateResults& results, GateResults more)
{
    std::ranges::move(more, std::back_inserter(results));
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
    Builds builds;
    MinedInputs mined;
    std::string dictionary;

    std::mutex faultsMutex;
    std::map<std::string, std::vector<Fault>> faultsByPlan; // by its digest

    HarnessTrial trialOf(const Plan& plan, const BuiltHarness& built, const CertifyOptions& options,
                         const Job& job, const Deadline& deadline)
    {
        const auto keep = [this](std::string_view input) { return project.keepFile(input); };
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
                .faults = {plan, built, *backends.toolchain, keep, faultsByPlan[planDigest(plan)]},
                .workers = options.workers,
                .costlyGates = options.costlyGates,
                .positiveControl = options.positiveControl,
                .profiles = options.profiles};
    }

    void rememberFaults(const Certificate& certificate)
    {
        const std::scoped_lock lock(faultsMutex);
        faultsByPlan[certificate.planSha256] = certificate.faults;
    }
};

Rig::Rig(const Target& target, const Knobs& knobs, const std::vector<std::string>& validInputs,
         const RunOptions& options, const Backends& backends, Project& project, const Job& job)
{
    job.stage(text::findingValidInputs());
    m_shared = std::make_unique<Shared>(target, findValidInputs(target, validInputs), options,
                                        backends, project);
    const BuiltLibrary& library = m_shared->builds.library(Flavour::of(knobs), job);
    m_shared->mined = mineInputs(target, sourceFilesOf(library));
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
    auto [gates, emitted] = admit(plan, options.force, shared.backends);
    if (!emitted)
        return {issueCertificate(plan, gates, options.platforms, shared.seed)};

    const BuiltLibrary& library = shared.builds.library(Flavour::of(plan.knobs), job);
    job.stage(text::buildingHarness(plan.name));
    const BuiltHarness* built = nullptr;
    try {
        built = &shared.builds.harness(library, *emitted, job);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        append(gates, harnessNotBuilt(*emitted, error));
        return {issueCertificate(plan, gates, options.platforms, shared.seed)};
    }

    const Job limited{deadline.token(), job.sink};
    HarnessTrial trial = shared.trialOf(plan, *built, options, limited, deadline);
    gates.push_back(harnessBuilt(*emitted));
    append(gates, runDynamicGates(trial));
    Certified certified{issueCertificate(plan, gates, options.platforms, shared.seed, &trial)};
    shared.rememberFaults(certified.certificate);
    if (trial.campaign) {
        certified.corpus = std::move(trial.campaign->corpus);
        certified.edges = std::move(trial.campaign->edges);
    }
    return certified;
}

const BuiltLibrary& Rig::library(const Knobs& knobs, const Job& job) const
{
    return m_shared->builds.library(Flavour::of(knobs), job);
}

const std::vector<std::string>& Rig::validInputs() const
{
    return m_shared->validInputs;
}

const std::string& Rig::dictionary() const
{
    return m_shared->dictionary;
}

} // namespace assay
