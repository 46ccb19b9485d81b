#include "engine/search/grouping.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/ordering.h"
#include "engine/search/corpus.h"
#include "model/message/texts/search.def"

#include <algorithm>
#include <numeric>

namespace assay::search {
namespace {

constexpr double shareThatLeads = 0.06;     // of all edges
constexpr double shareInOneLanguage = 0.85; // of its own edges, from the corpus of another
constexpr double shareOfOtherCode = 0.8;    // of its own edges, that nothing else reaches
constexpr double shareOfEqualFit = 0.95;
constexpr double otherPaceFactor = 8;
constexpr double majorShare = 0.03;
constexpr double leastMajorGain = 40;
constexpr int mostFitsOfEntry = 2;
constexpr std::size_t mostFitsOnJvm = 24; // where each takes tenths of a second
constexpr std::size_t runsOnCorpus = 192;
constexpr int leastGainOfLifted = 3; // it is long, and knows less than it seems to

// How many times slower or faster it is than the opening that leads that harness.
double paceGap(const State& state, const Contender& contender, std::size_t harness)
{
    constexpr Seconds quickest{1e-7};
    const Seconds own = std::max(contender.graft.cost, quickest);
    const Seconds leaders =
        std::max(state.forest[state.forest.ofHarness(harness).front()].cost, quickest);
    return std::max(own, leaders) / std::min(own, leaders);
}

// Of the harnesses whose corpora serve it about equally well, the one that is most like it in pace.
Fit bestFit(const State& state, const Contender& contender)
{
    std::vector<Candidate> candidates;
    for (const Harness& harness : state.harnesses) {
        const bool isThorough = contender.campaigns > 0;
        const InputIds inputs = isThorough ? harness.corpus : spread(harness.corpus, runsOnCorpus);
        candidates.push_back({.plan = state.forest.narrow(contender.graft),
                              .runs = runsOver(inputs, std::max(inputs.size(), runsOnCorpus)),
                              .time = std::max(state.slot() / (isThorough ? 3 : 20), Seconds(0.1)),
                              .timeEach = Seconds(1),
                              .mostMishaps = 2});
    }
    std::vector<Tryout> tryouts = state.bench.tryOut(std::move(candidates));
    const auto edgesIn = [&](std::size_t harness) {
        return static_cast<double>(tryouts[harness].edges.size());
    };
    std::vector<std::size_t> harnesses(tryouts.size());
    std::iota(harnesses.begin(), harnesses.end(), 0);
    const double enough = shareOfEqualFit * edgesIn(std::ranges::max(harnesses, {}, edgesIn));
    std::erase_if(harnesses, [&](std::size_t harness) { return edgesIn(harness) < enough; });
    const std::size_t best = std::ranges::min(
        harnesses, {}, [&](std::size_t harness) { return paceGap(state, contender, harness); });
    return {best, std::move(tryouts[best])};
}

void lead(State& state, Contender contender)
{
    Graft& graft = contender.graft;
    graft.harness = state.harnesses.size();
    graft.gain = state.covered.add(contender.edges);
    graft.oneIn = 1;
    const std::uint64_t maxLength = graft.parts.knobs.maxLength;
    const InputIds seeds = noLongerThan(state, spread(state.valid, runsOnCorpus), maxLength);
    state.harnesses.push_back({joined(graft.inputs, seeds), maxLength});
    state.note(text::searchLeads(graft.parts.name, graft.gain));
    state.forest.add(std::move(graft));
}

void join(State& state, Contender contender, const Fit& fit)
{
    Graft& graft = contender.graft;
    graft.harness = fit.harness;
    graft.gain = state.covered.add(contender.edges) + state.covered.add(fit.tryout.edges);
    graft.inputs = joined(graft.inputs, inputsOf(fit.tryout.finders));
    graft.cost = fit.tryout.time / std::max(fit.tryout.runs, 1);

    Harness& harness = state.harnesses[fit.harness];
    if (contender.campaigns > 0)
        harness.corpus =
            joined(harness.corpus, noLongerThan(state, graft.inputs, harness.maxLength));
    graft.parts.knobs.maxLength = harness.maxLength;
    state.note(text::searchJoins(graft.parts.name, fit.harness + 1, graft.gain));
    state.forest.add(std::move(graft));
}

int gainOf(const State& state, const Applicant& applicant)
{
    return std::max(state.covered.countNew(applicant.contender.edges),
                    state.covered.countNew(applicant.fit.tryout.edges));
}

Applicant takeBest(const State& state, std::vector<Applicant>& applicants)
{
    const auto best = std::ranges::max_element(applicants, {}, [&](const Applicant& each) {
        return (1 + gainOf(state, each)) * each.contender.merit();
    });
    Applicant taken = std::move(*best);
    applicants.erase(best);
    return taken;
}

// Through it the extensions get at functions and settings that nothing else offers.
bool bringsNewObject(const State& state, const Graft& graft)
{
    std::set<std::string> known;
    for (const GraftId id : state.forest.all()) {
        for (const Resource& resource : state.forest[id].parts.resources)
            known.insert(resource.type.resolved);
    }
    return !graft.lifted && std::ranges::any_of(graft.parts.resources, [&](const Resource& each) {
        return each.type.base == BaseType::Record && !known.contains(each.type.resolved);
    });
}

bool isMajor(const State& state, const Applicant& applicant)
{
    return gainOf(state, applicant) >=
               std::max(leastMajorGain, majorShare * state.covered.size()) ||
           (applicant.fit.tryout.runs > 0 && bringsNewObject(state, applicant.contender.graft));
}

// In one harness, a slow opening would take the executions that a fast one needs.
bool keepsOtherPace(const State& state, const Applicant& applicant, int allEdges)
{
    return gainOf(state, applicant) >= 2 * shareThatLeads * allEdges &&
           paceGap(state, applicant.contender, applicant.fit.harness) > otherPaceFactor;
}

// A decoder beside an encoder, say: mutations that serve the one are wasted on the other.
bool runsOtherCode(const State& state, const Applicant& applicant, int allEdges)
{
    const Edges& own = applicant.contender.edges;
    const double gain = state.covered.countNew(own);
    return gain >= 2 * shareThatLeads * allEdges &&
           gain >= shareOfOtherCode * static_cast<double>(own.size());
}

// Two campaigns in one language also find different edges, but about as many.
bool speaksOwnLanguage(const State& state, const Applicant& applicant, int allEdges)
{
    const Edges& own = applicant.contender.edges;
    const Edges& borrowed = applicant.fit.tryout.edges;
    EdgeTally asSplice = state.covered;
    asSplice.add(borrowed);
    return asSplice.countNew(own) >= shareThatLeads * allEdges &&
           static_cast<double>(borrowed.size()) <
               shareInOneLanguage * static_cast<double>(own.size());
}

// Returns those that are not major.
std::vector<Applicant> placeFuzzed(State& state, std::vector<Applicant> fuzzed)
{
    EdgeTally all;
    for (const Applicant& applicant : fuzzed)
        all.add(applicant.contender.edges);
    std::vector<Applicant> minor;
    while (!fuzzed.empty()) {
        Applicant applicant = takeBest(state, fuzzed);
        auto& [contender, fit] = applicant;
        if (state.harnesses.empty()) {
            lead(state, std::move(contender));
            continue;
        }
        fit = bestFit(state, contender);
        if (state.harnesses.size() < state.setting.mostHarnesses &&
            (speaksOwnLanguage(state, applicant, all.size()) ||
             runsOtherCode(state, applicant, all.size()) ||
             keepsOtherPace(state, applicant, all.size())))
            lead(state, std::move(contender));
        else if (isMajor(state, applicant))
            join(state, std::move(contender), fit);
        else
            minor.push_back(std::move(applicant));
    }
    return minor;
}

bool isCalled(const State& state, const std::string& function)
{
    return std::ranges::any_of(state.forest.all(), [&](GraftId id) {
        return state.forest[id].parts.function(function) != nullptr;
    });
}

} // namespace

std::vector<Applicant> groupIntoHarnesses(State& state, std::vector<Contender> contenders)
{
    std::vector<Applicant> fuzzed;
    std::vector<Applicant> rest;
    for (Contender& contender : contenders)
        (contender.campaigns > 0 ? fuzzed : rest).push_back({std::move(contender)});
    std::vector<Applicant> minor = placeFuzzed(state, std::move(fuzzed));
    if (state.harnesses.empty())
        return {};

    const std::size_t mostFits = isJvm(state.setting.library.target) ? mostFitsOnJvm : rest.size();
    std::vector<Applicant*> toFit;
    std::map<std::string, int> fitsOfEntry;
    sortStably(rest, [&](const Applicant& each) { return -gainOf(state, each); });
    for (Applicant& applicant : rest) {
        if (++fitsOfEntry[applicant.contender.graft.topic] <= mostFitsOfEntry &&
            toFit.size() < mostFits)
            toFit.push_back(&applicant);
    }
    state.inParallel(toFit.size(), [&](std::size_t index) {
        toFit[index]->fit = bestFit(state, toFit[index]->contender);
    });

    while (!rest.empty()) {
        Applicant applicant = takeBest(state, rest);
        if (isMajor(state, applicant))
            join(state, std::move(applicant.contender), applicant.fit);
        else
            minor.push_back(std::move(applicant));
    }
    return minor;
}

void joinThoseThatAdd(State& state, std::vector<Applicant> applicants)
{
    while (!applicants.empty()) {
        Applicant applicant = takeBest(state, applicants);
        const Graft& graft = applicant.contender.graft;
        const int gain = gainOf(state, applicant);
        if (graft.lifted ? gain >= leastGainOfLifted : gain > 0 || !isCalled(state, graft.topic))
            join(state, std::move(applicant.contender), applicant.fit);
    }
}

} // namespace assay::search
