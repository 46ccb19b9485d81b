#include "engine/batch/kept_crashes.h"

#include "engine/certify/issue.h"
#include "engine/certify/recipe.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/search.def"

namespace assay {
namespace {

constexpr Code crashedInSearch{"D3.CRASHED_IN_SEARCH"};

Message reasonFor(const search::KeptCrash& crash)
{
    const Message why = crash.inputRepeatsIt ? crash.why : text::searchNeedsOtherDraws(crash.why);
    switch (crash.cause) {
    case search::Cause::WrongCall:
        return text::searchKeptWrongCall(why);
    case search::Cause::Undecided:
        return text::searchKeptUndecided(why);
    case search::Cause::Content:
        break;
    }
    return text::searchKeptFinding(why);
}

Certificate certificateOf(const Plan& plan, GateResults gates, const Fault& fault,
                          const Message& reason, std::uint64_t seed)
{
    Checked crashed;
    crashed.block(crashedInSearch, placeOf(fault), reason, {text::searchKeptCrashFix()});
    gates.push_back({Gate::Emit, NotRun{text::searchOnlyInterpreted()}});
    for (GateResult& result : dynamicGatesNotRun(text::searchOnlyInterpreted()))
        gates.push_back(result.gate == Gate::D3 ? GateResult{Gate::D3, crashed}
                                                : std::move(result));
    Certificate certificate = issueCertificate(plan, std::move(gates), {}, seed, nullptr,
                                               recipeFor(plan, {.campaignSeconds = 0}, {}));
    certificate.faults = {fault};
    return certificate;
}

} // namespace

std::vector<Trial> keepCrashes(const std::vector<search::KeptCrash>& crashes, TargetId target,
                               const Rounds::Setting& setting)
{
    if (crashes.empty())
        return {};
    std::vector<GatedPlan> gated;
    gated.reserve(crashes.size());
    for (const search::KeptCrash& crash : crashes)
        gated.push_back({crash.plan, validate(crash.plan)});

    std::vector<Trial> trials;
    progress::PlansStored progress;
    for (StoredPlan& stored : setting.project.addPlans(target, gated)) {
        const search::KeptCrash& crash = crashes[trials.size()];
        Fault fault = crash.fault;
        fault.input = setting.project.keepFile(crash.input);
        if (crash.cause == search::Cause::WrongCall)
            fault.harnessAtFault = crash.why;
        const Message reason = reasonFor(crash);
        Certificate certificate =
            certificateOf(stored.plan, gated[trials.size()].staticResults, fault, reason,
                          setting.request.propose.options.seed);
        progress.plans.push_back(stored.id);
        const Path file = setting.project.saveCertificate(stored.id, certificate);
        trials.push_back({.stored = std::move(stored),
                          .measured = Certified{std::move(certificate)},
                          .certificateFile = file,
                          .searched = true,
                          .doubt = reason});
    }
    setting.job.report(progress);
    return trials;
}

} // namespace assay
