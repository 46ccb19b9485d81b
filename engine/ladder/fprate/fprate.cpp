#include "engine/ladder/fprate/fprate.h"

#include "engine/jobs/parallel.h"
#include "engine/ladder/fprate/breakages.h"
#include "engine/ladder/fprate/provoking.h"
#include "engine/project/project.h"
#include "engine/propose/producer.h"
#include "engine/seeds/dictionary.h"
#include "engine/seeds/seeds.h"
#include "engine/static_gates/static_gates.h"
#include "engine/target/import.h"
#include "model/message/texts/ladder.def"

#include <set>

namespace assay {
namespace {

struct Specimen {
    const Plan* sound = nullptr;
    BrokenPlan broken;
    Breakage breakage{};
};

std::vector<Plan> soundPlansOf(const Library& library)
{
    std::vector<Plan> plans;
    for (const Producer produce : allProducers())
        std::ranges::move(produce(library).plans, std::back_inserter(plans));
    std::erase_if(plans, [](const Plan& plan) { return isBlocked(validate(plan)); });
    if (plans.empty())
        throw Error(ErrorKind::BadInput, text::fprateNoSoundPlan(library.target.name));
    return plans;
}

// In the producers' order, and never by what the gates make of them. Each breaks another function.
std::vector<Specimen> specimensOf(const std::vector<Plan>& plans, Breakage breakage, int most)
{
    std::vector<Specimen> specimens;
    std::set<std::string> functions;
    for (const Plan& plan : plans) {
        std::optional<BrokenPlan> broken =
            std::ssize(specimens) < most ? breakPlan(plan, breakage) : std::nullopt;
        if (broken && functions.insert(broken->function).second)
            specimens.push_back({&plan, std::move(*broken), breakage});
    }
    return specimens;
}

std::vector<std::string> blocksOn(const Plan& plan)
{
    std::set<std::string> codes;
    for (const GateResult& result : validate(plan)) {
        for (const Violation& violation : result.violations()) {
            if (violation.severity == Severity::Block)
                codes.insert(violation.code);
        }
    }
    return {codes.begin(), codes.end()};
}

// It builds the library, so that one that does not compile is an error and not a row of the table.
FuzzRequest campaignFor(const Plan& plan, const FprateRequest& request, const Path& cacheFolder,
                        const Backends& backends, const Job& job)
{
    const BuiltLibrary built = backends.toolchain->buildLibrary(
        plan.target, Flavour::of(plan.knobs), cacheFolder, request.options.jobs, job);
    MinedInputs mined = mineInputs(plan.target, sourceFilesOf(built));
    FuzzRequest campaign{.seed = request.options.seed,
                         .corpus = findValidInputs(plan.target, {}),
                         .dictionary = dictionaryOf(mined)};
    if (campaign.corpus.empty())
        campaign.corpus = std::move(mined.seeds);
    return campaign;
}

BrokenPlanTrial trialOf(const Specimen& specimen, std::variant<ProvokedCrash, Message> outcome)
{
    BrokenPlanTrial trial{specimen.breakage, specimen.sound->name, specimen.broken.function,
                          blocksOn(specimen.broken.plan)};
    if (auto* crash = std::get_if<ProvokedCrash>(&outcome))
        trial.crash = std::move(*crash);
    else
        trial.whyNoCrash = std::get<Message>(std::move(outcome));
    return trial;
}

} // namespace

FprateResult measureFalsePositives(const FprateRequest& request, const Backends& backends,
                                   const Job& job)
{
    const RunOptions& options = request.options;
    const Library library = readLibrary(
        importProject(request.target, options.project, backends, job), options.jobs, backends, job);
    const std::vector<Plan> plans = soundPlansOf(library);
    FprateResult result{.target = library.target.name, .asSource = request.asSource};
    std::vector<Specimen> specimens;
    for (const Breakage breakage : allOf<Breakage>()) {
        std::vector<Specimen> some = specimensOf(plans, breakage, request.plansEach);
        if (some.empty())
            result.inapplicable.push_back(breakage);
        std::ranges::move(some, std::back_inserter(specimens));
    }

    const auto project = backends.openProject(options.project, OpenMode::CreateIfMissing);
    const Path cache = project->cacheFolder();
    FuzzRequest campaign = campaignFor(plans.front(), request, cache, backends, job);
    campaign.time = Seconds(request.seconds) / std::max<std::size_t>(1, specimens.size());
    result.trials.resize(specimens.size());
    inParallel(specimens.size(), options.jobs, job.stop, [&](std::size_t at, const auto& stop) {
        const Specimen& each = specimens[at];
        job.stage(text::fprateTrying(nameOf(each.breakage), each.broken.function),
                  static_cast<double>(at) / static_cast<double>(specimens.size()));
        const Provocation provocation{*each.sound, each.broken.plan, campaign, cache,
                                      request.asSource};
        result.trials[at] = trialOf(each, provoke(provocation, backends, {stop}));
    });

    result.file = project->folder() / "fprate.json";
    writeFile(result.file, fprateToJson(result));
    return result;
}

} // namespace assay
