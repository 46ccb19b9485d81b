#include "engine/batch/searching.h"

#include "engine/batch/doubt.h"
#include "engine/batch/finishing.h"
#include "engine/batch/kept_crashes.h"
#include "engine/batch/suite.h"
#include "engine/dynamic_gates/fault_log.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/seeds/dictionary.h"
#include "engine/static_gates/static_gates.h"
#include "model/file/digest.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/java_producers.def"
#include "model/message/texts/search.def"

#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr double probeShare = 0.15;
constexpr double certifyingShare = 0.25; // of the time that is left once the search can start
constexpr double leastCertifyingTime = 15;
constexpr double searchsPartOfCostlyGates = 1.0 / 3; // the last campaigns give up the rest
constexpr double effortInCampaigns = 15;             // when the user sets their length
constexpr double shortestFinalCampaign = 0.5;
constexpr double firstCampaignShare = 0.02; // of the whole budget
constexpr double longestFinalShare = 1.0 / 6;
constexpr double sourceBytesInSecond = 6000; // of the budget
constexpr std::size_t digitsInName = 16;

// On the JVM, where Jazzer takes seconds to start and to instrument what it loads.
constexpr double jvmCertifyingShare = 0.5;
constexpr double jvmMostCertifyingShare = 0.65;
constexpr double jvmCertificateSeconds = 45; // for one on each core
constexpr double jvmBudgetForEachTurn = 180; // a busy machine takes twice as long
constexpr double jvmFirstCampaign = 4;
constexpr std::size_t jvmMostHarnesses = 8;

double timeForCertifying(const Rounds::Setting& batch)
{
    const double left = batch.budget.left();
    if (isJvm(batch.library.target))
        return std::max(left * jvmCertifyingShare,
                        std::min(jvmCertificateSeconds, left * jvmMostCertifyingShare));
    return std::max(left * certifyingShare, std::min(leastCertifyingTime, left / 2)) +
           batch.budget.forCostlyGates() * searchsPartOfCostlyGates;
}

// As many as there will be time to certify.
std::size_t harnessesThatFitJvm(const BatchRequest& request)
{
    const auto turns =
        static_cast<std::size_t>(std::max(1.0, request.budgetSeconds / jvmBudgetForEachTurn));
    const auto workers = static_cast<std::size_t>(workerCount(request.propose.options.jobs));
    return std::min(turns * workers, jvmMostHarnesses);
}

// The default limit is no reason to leave out the library's own samples.
std::uint64_t ceilingFor(const Knobs& knobs, const std::vector<std::string>& validInputs)
{
    const bool isTooShort = std::ranges::any_of(
        validInputs, [&](const std::string& input) { return input.size() > knobs.maxLength; });
    return knobs.maxLength == Knobs().maxLength && isTooShort ? mebibyte : knobs.maxLength;
}

search::Setting searchSetting(const Rounds::Setting& batch, Knobs knobs)
{
    const BatchRequest& request = batch.request;
    const MinedInputs& mined = batch.rig.mined();
    const Library& library = batch.library;
    knobs.maxLength = ceilingFor(knobs, batch.rig.validInputs());
    const double effort =
        request.campaignSeconds ? *request.campaignSeconds * effortInCampaigns : HUGE_VAL;
    search::Setting setting{
        .library = library,
        .knobs = knobs,
        .platforms = request.propose.platforms,
        .validInputs = batch.rig.validInputs(),
        .minedInputs = mined.seeds,
        .dictionaryFor = [&](const Plan& plan) { return dictionaryFor(plan, library, mined); },
        .seed = request.propose.options.seed,
        .workers = workerCount(request.propose.options.jobs),
        .mostCampaigns = request.top,
        .effort = Seconds(std::min(effort, request.budgetSeconds))};
    if (isJvm(library.target))
        setting.mostHarnesses = harnessesThatFitJvm(request);
    return setting;
}

// It stops with the budget, and its stages say how much of that is spent.
Job jobWithin(const Budget& budget, const Job& job)
{
    return {budget.token(), [&budget, &job](Progress progress) {
                if (auto* stage = std::get_if<progress::Stage>(&progress))
                    stage->fraction = std::min(1.0, budget.spent() / budget.total());
                job.report(progress);
            }};
}

bool isSameCrash(const Fault& left, const Fault& right)
{
    return left.kind == right.kind && left.topFrame == right.topFrame;
}

// A guess cannot refuse a plan, but a suite is better off without the call that is in doubt.
Certificate withDoubtsAsBlocks(Certificate certificate)
{
    Checked doubts;
    for (const Fault& fault : certificate.faults) {
        if (fault.harnessAtFault)
            doubts.block({"D9.GUESSED_CONTRACT"}, placeOf(fault), *fault.harnessAtFault, {});
    }
    certificate.gates.push_back({Gate::D9, doubts});
    return certificate;
}

} // namespace

Searching::Searching(Rounds::Setting setting, TargetId target, const Knobs& knobs,
                     const Backends& backends, std::vector<Trial>& trials)
    : m_setting(setting),
      m_target(target),
      m_search(searchSetting(setting, knobs), setting.rig.library(knobs, setting.job), backends,
               jobWithin(setting.budget, setting.job)),
      m_trials(trials)
{
}

Api Searching::probe()
{
    m_search.probe(Seconds(m_setting.budget.left() * probeShare));
    return keepLessons();
}

void Searching::run()
{
    const Budget& budget = m_setting.budget;
    const double left = budget.left();
    const double reserve = timeForCertifying(m_setting);
    const bool isOnJvm = isJvm(m_setting.library.target);
    try {
        m_search.run(Seconds(std::max(left - reserve, left / 3)));
    } catch (const Cancelled&) {
        m_setting.job.throwIfCancelled(); // what it has made so far still ships
    }
    keepLessons();
    if (isOnJvm && m_setting.rig.validInputs().empty())
        keepAcceptedInputs();

    std::vector<std::size_t> harnesses(m_search.harnessCount());
    std::iota(harnesses.begin(), harnesses.end(), 0);
    if (const auto first = harnesses.empty() ? std::nullopt : m_search.harness(0))
        m_preparing = startPreparing(m_setting, first->plan);
    const std::optional<double>& fixed = m_setting.request.campaignSeconds;
    certifyUntilClean(harnesses, fixed.value_or(std::max(isOnJvm ? jvmFirstCampaign : 1.0,
                                                         budget.total() * firstCampaignShare)));
    if (fixed)
        return;

    // Rare faults come only with time. A harness with a finding would spend it on finding that,
    // but Jazzer goes on past one, and only under it do the detectors of sinks run.
    std::erase_if(harnesses, [&](std::size_t harness) {
        const Trial* trial = m_trialOf.contains(harness) ? &m_trials[m_trialOf[harness]] : nullptr;
        return !trial || !trial->measured || whyRefused(*trial, m_trials, 0) ||
               (!isOnJvm && std::ranges::any_of(trial->measured->certificate.faults, isCrash));
    });
    const double seconds = campaignThatFits(harnesses.size(), budget.total() * longestFinalShare);
    if (seconds > 2 * (isOnJvm ? jvmFirstCampaign : shortestFinalCampaign))
        certifyUntilClean(harnesses, seconds);
}

// They stay in the project, so that the certificates can be verified.
void Searching::keepAcceptedInputs()
{
    const std::vector<std::string> accepted = m_search.acceptedInputs();
    if (accepted.empty())
        return;
    const Path folder =
        m_setting.project.folder() / "accepted" / sha256OfParts(accepted).substr(0, digitsInName);
    for (const std::string& input : accepted)
        writeFile(folder / sha256(input).substr(0, digitsInName), input);
    m_setting.rig.takeValidInputsFrom(folder);
    m_setting.job.report(progress::Note{text::searchAcceptedInputs(accepted.size(), folder)});
}

// It leaves time to certify a harness once more, should this campaign show that it needs mending.
// If it does not, that time goes to the costly gates.
double Searching::campaignThatFits(std::size_t harnesses, double longest) const
{
    const double workers = workerCount(m_setting.request.propose.options.jobs);
    const double turns = std::max(1.0, std::ceil(static_cast<double>(harnesses) / workers));
    const double toMend = 1.5 * m_overhead + 2 * shortestFinalCampaign;
    const Budget& budget = m_setting.budget;
    // On the JVM those take about as long again as the other gates, and share little.
    const double kept = isJvm(m_setting.library.target) ? 2 * m_overhead * turns : toMend;
    const double fitting =
        (budget.left() - std::max(kept, budget.forCostlyGates())) / turns - m_overhead;
    return std::max(shortestFinalCampaign, std::min(fitting, longest));
}

void Searching::certifyUntilClean(std::vector<std::size_t> harnesses, double seconds)
{
    const BatchRequest& request = m_setting.request;
    while (!harnesses.empty()) {
        inParallel(harnesses.size(), request.propose.options.jobs, m_setting.job.stop,
                   [&](std::size_t index, const std::stop_token& stop) {
                       certify(harnesses[index], seconds, stop);
                   });
        std::erase_if(harnesses, [&](std::size_t harness) { return !mend(harness); });
        if (!harnesses.empty())
            keepLessons();
        seconds = request.campaignSeconds.value_or(campaignThatFits(harnesses.size(), seconds));
    }
}

// True if the harness had to be changed. With no time left, it stays in doubt unless each of its
// crashes is a finding that the search has judged.
bool Searching::mend(std::size_t harness)
{
    if (!m_trialOf.contains(harness) || !m_trials[m_trialOf[harness]].measured)
        return false;
    Trial& trial = m_trials[m_trialOf[harness]];
    const Certificate certificate = withDoubtsAsBlocks(trial.measured->certificate);
    try {
        if (m_search.mend(harness, certificate, m_setting.project.folder()))
            return true;
    } catch (const Cancelled&) {
        m_setting.job.throwIfCancelled();
        const auto isJudged = [&](const Fault& fault) {
            return !isCrash(fault) ||
                   std::ranges::any_of(m_findings, [&](const search::KeptCrash& finding) {
                       return isSameCrash(finding.fault, fault);
                   });
        };
        if (!std::ranges::all_of(certificate.faults, isJudged))
            return false;
    }
    const auto doubted = std::ranges::find_if(
        certificate.faults, [](const Fault& fault) { return fault.harnessAtFault.has_value(); });
    const bool isInDoubt =
        doubted != certificate.faults.end() && !isBlocked(trial.measured->certificate.gates);
    trial.doubt = isInDoubt ? doubted->harnessAtFault : std::nullopt;
    return false;
}

void Searching::certify(std::size_t harness, double seconds, const std::stop_token& stop)
{
    const Budget& budget = m_setting.budget;
    const double start = budget.spent();
    std::optional<search::WideHarness> wide = m_search.harness(harness);
    if (!wide)
        return;
    const GatedPlan gated{wide->plan, validate(wide->plan)};
    Trial trial{.stored = m_setting.project.addPlans(m_target, {&gated, 1}).front(),
                .searched = true};
    m_setting.job.report(progress::PlansStored{{trial.stored.id}});
    m_setting.job.stage(text::measuringPlan(trial.plan().name), start / budget.total());

    trial.dictionary = dictionaryFor(trial.plan(), m_setting.library, m_setting.rig.mined());
    CertifyOptions options = measuringOptions(m_setting, seconds);
    options.startingInputs = std::move(wide->corpus);
    options.dictionary = trial.dictionary;
    try {
        Certified certified = m_setting.rig.certify(trial.plan(), options, Job{stop});
        const Certificate& certificate = certified.certificate;
        if (!certificate.campaign && certified.obstacle)
            throw Error(*certified.obstacle);
        if (!certificate.campaign && addsNothingTo(harness, certificate))
            return;
        trial.certificateFile = m_setting.project.saveCertificate(trial.stored.id, certificate);
        m_setting.job.report(progress::PlansStored{{trial.stored.id}});
        if (std::ranges::any_of(certificate.faults, isCrash))
            trial.doubt = text::searchNotCertifiedAgain();
        trial.measured = std::move(certified);
    } catch (const Error& failure) {
        trial.failure = failure;
    }

    const std::scoped_lock lock(m_mutex);
    m_overhead = std::max(m_overhead, budget.spent() - start - seconds);
    const auto [entry, isFirst] = m_trialOf.emplace(harness, m_trials.size());
    (isFirst ? m_trials.emplace_back() : m_trials[entry->second]) = std::move(trial);
}

// A second certification of the same plan that the budget cut short must not replace the first.
bool Searching::addsNothingTo(std::size_t harness, const Certificate& certificate)
{
    const std::scoped_lock lock(m_mutex);
    const auto known = m_trialOf.find(harness);
    if (known == m_trialOf.end() || !m_trials[known->second].measured)
        return false;
    const Certificate& earlier = m_trials[known->second].measured->certificate;
    return earlier.planSha256 == certificate.planSha256 &&
           earlier.faults.size() >= certificate.faults.size();
}

Api Searching::keepLessons()
{
    std::vector<search::KeptCrash> others;
    for (search::KeptCrash& crash : m_search.takeCrashes())
        (crash.cause == search::Cause::Content ? m_findings : others).push_back(std::move(crash));
    std::ranges::move(keepCrashes(others, m_target, m_setting), std::back_inserter(m_trials));

    Api api = m_setting.library.api;
    m_search.teach(api);
    m_setting.project.saveApi(m_target, api);
    m_setting.job.report(progress::TargetStored{m_target});
    return api;
}

void Searching::keepFindingsMissingFrom(const std::vector<std::size_t>& suite)
{
    for (const std::size_t index : suite) {
        for (const Fault& fault : m_trials[index].measured->certificate.faults)
            std::erase_if(m_findings, [&](const search::KeptCrash& finding) {
                return isSameCrash(finding.fault, fault);
            });
    }
    std::ranges::move(keepCrashes(m_findings, m_target, m_setting), std::back_inserter(m_trials));
}

Knobs knobsForSearch(const Target& target, const BatchRequest& request)
{
    double bytes = 0;
    for (const std::string& source : target.sources) {
        std::error_code unreadable;
        const std::uintmax_t size = std::filesystem::file_size(source, unreadable);
        bytes += unreadable ? 0 : static_cast<double>(size);
    }
    Knobs knobs{.maxLength = request.propose.maxLength};
    if (!isJvm(target) && bytes > sourceBytesInSecond * request.budgetSeconds)
        knobs.sanitizers = {"address"};
    return knobs;
}

} // namespace assay
