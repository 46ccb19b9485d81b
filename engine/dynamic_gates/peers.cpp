#include "engine/dynamic_gates/peers.h"

#include "engine/certify/builds.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/ordering.h"
#include "model/message/texts/late_gates.def"

namespace assay {
namespace {

constexpr Code disagree{"D11.DISAGREE"};
constexpr std::size_t mostPeers = 2;

std::vector<Standing> standingsBeside(const Plan& plan, Project& project)
{
    for (const StoredTarget& stored : project.targets()) {
        if (stored.target.name == plan.target.name)
            return project.standings(stored.id);
    }
    return {};
}

// Null if it does not build.
const BuiltHarness* buildOf(const Plan& peer, HarnessTrial& trial)
{
    const std::optional<Emitted> emitted = admit(peer, false, trial.backends).emitted;
    try {
        return emitted ? &trial.builds.harness(trial.built.library, *emitted, trial.job) : nullptr;
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        return nullptr;
    }
}

// Plans may cut an input differently and make different calls, so a difference only warns.
Exhibit compare(const Plan& peer, HarnessTrial& trial, std::span<const std::string> clean,
                std::span<const std::string> crashing)
{
    const BuiltHarness* built = buildOf(peer, trial);
    if (built == nullptr)
        return {text::peerDoesNotBuild(peer.name, peer.producer), Outcome::NotRun};
    const Path& program = built->program.file;
    const Runnable runnable{*trial.backends.device, program, trial.plan.knobs,
                            program.parent_path()};
    const auto run = [&](std::span<const std::string> inputs) {
        return trial.backends.fuzzer->track(
            runnable, {inputs, inOrder(inputs.size()), trial.replayLimit(), false}, trial.job.stop);
    };

    const TrackedRun track = run(clean);
    if (const Report* fatal = track.fatalReport(); fatal || track.timedOut)
        return {text::peerFaults(peer.name, peer.producer, fatal ? fatal->kind : "timeout"),
                Outcome::Fail};
    const auto survived = std::ranges::count_if(
        crashing, [&](const std::string& input) { return !run({&input, 1}).footprints.empty(); });
    if (survived > 0)
        return {text::peerSurvives(peer.name, peer.producer, survived, crashing.size()),
                Outcome::Fail};
    return {text::peerAgrees(peer.name, peer.producer), Outcome::Pass};
}

} // namespace

std::vector<Plan> peersOf(const Plan& plan, Project& project)
{
    const std::string entry = standingOf(plan, {}).entry;
    std::vector<Standing> rows = standingsBeside(plan, project);
    sortStably(rows, [](const Standing& row) { return -row.edges.value_or(0); });

    std::set<std::string> producers{plan.producer};
    std::vector<Plan> peers;
    for (const Standing& row : rows) {
        if (entry.empty() || row.entry != entry || row.blocks > 0 || peers.size() == mostPeers ||
            producers.contains(row.producer))
            continue;
        if (std::optional<StoredPlan> stored = project.plan(row.id)) {
            producers.insert(row.producer);
            peers.push_back(std::move(stored->plan));
        }
    }
    return peers;
}

int compareWithPeers(HarnessTrial& trial, std::span<const std::string> clean,
                     std::span<const std::string> crashing, Checked& found)
{
    ExhibitList list{"peers", text::peersList()};
    int compared = 0;
    for (const Plan& peer : trial.peers) {
        const Exhibit& exhibit = list.exhibits.emplace_back(compare(peer, trial, clean, crashing));
        compared += exhibit.outcome == Outcome::NotRun ? 0 : 1;
        if (exhibit.outcome == Outcome::Fail)
            found.warn(disagree, {}, exhibit.what, {text::peerFix()});
    }
    if (!list.exhibits.empty())
        found.lists.push_back(std::move(list));
    found.evidence.push_back({"peers", text::measuredPeers(), std::int64_t{compared}});
    return compared;
}

} // namespace assay
