#include "engine/search/search.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/ordering.h"
#include "engine/search/ablation.h"
#include "engine/search/campaigns.h"
#include "engine/search/corpus.h"
#include "engine/search/extension.h"
#include "engine/search/grouping.h"
#include "engine/search/hardening.h"
#include "engine/search/own_inputs.h"
#include "engine/search/witness.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/search.def"

#include <algorithm>

namespace assay::search {
namespace {

// Each of the time that is left when its phase begins.
constexpr double probeShare = 0.1;
constexpr double probeShareOnJvm = 0.25; // it is the probe that loads the library's classes
constexpr double campaignShare = 0.2;
constexpr double extensionShare = 0.5;

constexpr std::size_t mostKeptCrashes = 150;
constexpr std::size_t triesForFinding = 4000;
constexpr std::size_t triesForCrash = 200;

// The ones that gate D3 tries, and some lines of text.
std::vector<std::string> trivialInputs()
{
    constexpr std::size_t length = 32;
    return {"",
            std::string(1, '\0'),
            "A",
            std::string(length, '\0'),
            std::string(length, 'A'),
            std::string(length, '0'),
            "one two three\none two four\n"};
}

std::unique_ptr<Stage> stageFor(const Setting& setting, const Composer& composer,
                                const std::vector<Rivals<Graft>>& openings,
                                const BuiltLibrary& built, const Path& folder,
                                const Backends& backends, const Job& job)
{
    job.stage(text::searchPreparing());
    std::vector<Plan> plans{composer.extras()};
    for (const Rivals<Graft>& rivals : openings)
        std::ranges::transform(rivals, std::back_inserter(plans), &Graft::parts);
    return backends.interpreter->prepare(built, {setting.library.api, plans}, folder, backends,
                                         job);
}

Mishap mishapOf(const Fault& fault, Bench& bench, const Path& project)
{
    const bool isExhaustion = fault.kind == "timeout" || fault.kind == "out-of-memory";
    const std::string input = fault.input.empty() ? "" : readBytes(project / fault.input);
    return {{.kind = fault.kind,
             .harm = isExhaustion ? Harm::Exhaustion : Harm::Other,
             .text = fault.report},
            {bench.keep({&input, 1}).front()},
            fault.step};
}

} // namespace

struct Search::Parts {
    Parts(Setting given, const BuiltLibrary& library, Backends wired, Job owner)
        : setting(std::move(given)),
          built(library),
          backends(std::move(wired)),
          job(std::move(owner)),
          composer(setting.library),
          openings(openingsOf(setting, composer)),
          folder(built.cacheFolder / "scratch"),
          stage(stageFor(setting, composer, openings, built, folder.path(), backends, job)),
          bench(*stage, *backends.toolchain, job.stop),
          state{.setting = setting,
                .composer = composer,
                .bench = bench,
                .job = job,
                .trivial = bench.keep(trivialInputs()),
                .valid = bench.keep(setting.validInputs),
                .mined = bench.keep(setting.minedInputs)}
    {
    }

    Setting setting;
    const BuiltLibrary& built;
    Backends backends;
    Job job;
    Composer composer;
    std::vector<Rivals<Graft>> openings;
    ScratchFolder folder;
    std::unique_ptr<Stage> stage;
    Bench bench;
    State state;
    std::vector<Plan> probed;
    std::set<std::string> crashesTaken; // by the names of their plans
};

Search::Search(Setting setting, const BuiltLibrary& built, const Backends& backends, const Job& job)
    : m_parts(std::make_unique<Parts>(std::move(setting), built, backends, job))
{
}

Search::~Search() = default;

void Search::probe(Seconds time)
{
    m_parts->job.stage(text::searchProbing());
    for (Contender& contender :
         probeOpenings(m_parts->state, std::move(m_parts->openings), Deadline(time)))
        m_parts->probed.push_back(std::move(contender.graft.parts));
}

void Search::run(Seconds time)
{
    State& state = m_parts->state;
    const Deadline deadline(time);
    const bool isOnJvm = isJvm(state.setting.library.target);
    state.job.stage(text::searchProbing());
    state.written = writtenSeeds(state, m_parts->openings);
    std::vector<Contender> contenders =
        probeOpenings(state, std::move(m_parts->openings),
                      deadline.share(isOnJvm ? probeShareOnJvm : probeShare));
    state.job.stage(text::searchGrowingCorpora());
    growCorpora(state, contenders, deadline.share(campaignShare));
    std::vector<Applicant> minor = groupIntoHarnesses(state, std::move(contenders));
    state.job.stage(text::searchExtending());
    extendForest(state, std::move(minor), deadline.share(extensionShare));
    if (!isOnJvm)
        addEncodedSeeds(state, m_parts->built, m_parts->backends);
    state.job.stage(text::searchHardening());
    harden(state, deadline);
}

std::size_t Search::harnessCount() const
{
    return m_parts->state.harnesses.size();
}

std::optional<WideHarness> Search::harness(std::size_t index) const
{
    const State& state = m_parts->state;
    if (state.forest.ofHarness(index).empty())
        return std::nullopt;
    WideHarness harness{state.planOf(index, asShipped),
                        state.bench.inputs(state.harnesses[index].corpus)};
    Plan& plan = harness.plan;
    plan.name += index == 0 ? "_wide" : "_wide_" + std::to_string(index + 1);
    plan.producer = "search";
    plan.notes.clear();

    const std::size_t tries = isJvm(plan.target) ? triesForCrash : triesForFinding;
    // One that exhausts time or memory would take the whole campaign.
    for (const Crash& crash : state.lessons.crashes()) {
        if (crash.ruling.cause != Cause::Content || !plan.function(crash.topic) ||
            crash.mishap.report.harm == Harm::Exhaustion)
            continue;
        if (auto input = findWitness(state.bench, plan, crash.mishap, tries, state.job.stop))
            harness.corpus.push_back(std::move(*input));
    }
    return harness;
}

std::vector<std::string> Search::acceptedInputs() const
{
    return m_parts->bench.inputs(search::acceptedInputs(m_parts->state));
}

bool Search::mend(std::size_t index, const Certificate& certificate, const Path& project)
{
    State& state = m_parts->state;
    const GraftIds grafts = state.forest.ofHarness(index);
    std::vector<Incident> incidents;
    for (const Fault& fault : certificate.faults) {
        if (!isUndefinedBehaviour(fault))
            incidents.push_back({grafts, asShipped, mishapOf(fault, state.bench, project)});
    }
    bool changed = !grafts.empty() && resolve(state, std::move(incidents));

    const Violation* block = changed ? nullptr : firstBlock(certificate.gates);
    if (const auto owner = block ? state.forest.ownerOf(block->place.id, grafts) : std::nullopt) {
        state.note(text::searchTakenOut(state.forest[*owner].topic,
                                        text::blockedBy(block->code, block->message)));
        state.forest.remove(*owner);
        changed = true;
    }
    if (changed)
        settle(state, index);
    return changed;
}

std::vector<KeptCrash> Search::takeCrashes()
{
    const State& state = m_parts->state;
    std::vector<const Crash*> crashes;
    for (const Crash& crash : state.lessons.crashes())
        crashes.push_back(&crash);
    sortStably(crashes, [](const Crash* crash) { return -static_cast<int>(crash->ruling.cause); });

    std::vector<KeptCrash> kept;
    std::vector<const Mishap*> mishaps;
    std::vector<Report> reports;
    for (const Crash* crash : crashes) {
        const Ruling& ruling = crash->ruling;

        const std::string name = identifierFrom(crash->topic) + "_" +
                                 identifierFrom(crash->mishap.report.kind) +
                                 (ruling.cause == Cause::Content ? "_finding" : "");
        const bool isOneTooMany =
            ruling.cause == Cause::WrongCall && m_parts->crashesTaken.size() >= mostKeptCrashes;
        if (isOneTooMany || !m_parts->crashesTaken.insert(name).second)
            continue;
        Plan& plan = kept.emplace_back(KeptCrash{crash->plan, ruling.cause, ruling.why}).plan;
        plan.name = name;
        plan.producer = "search";
        mishaps.push_back(&crash->mishap);
        reports.push_back(crash->mishap.report);
    }

    state.bench.learnNames(reports);
    state.inParallel(kept.size(), [&](std::size_t index) {
        const Mishap& mishap = *mishaps[index];
        KeptCrash& crash = kept[index];
        crash.fault = state.bench.faultOf(mishap);
        crash.input = state.bench.input(mishap.run.input);
        if (mishap.run.roll == 0)
            return;
        const auto witness =
            mishap.report.harm == Harm::Exhaustion
                ? std::nullopt
                : findWitness(state.bench, crash.plan, mishap, triesForCrash, state.job.stop);
        crash.inputRepeatsIt = witness.has_value();
        crash.input = witness.value_or(crash.input);
    });
    return kept;
}

void Search::teach(Api& api) const
{
    const State& state = m_parts->state;
    std::vector<Plan> sound = m_parts->probed;
    for (const GraftId id : state.forest.all())
        sound.push_back(state.forest[id].parts);
    state.lessons.teach(api, sound);
}

} // namespace assay::search
