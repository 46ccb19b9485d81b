// D11: the emitted source must do what the interpreter does with the same plan and inputs. Other
// producers' plans for the entry point should fault on the same inputs, too.
#include "engine/binary_library/binary_modules.h"
#include "engine/certify/builds.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/dynamic_gates/peers.h"
#include "engine/interpret/interpreter.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/jvm_gates.def"
#include "model/message/texts/late_gates.def"

namespace assay {
namespace {

constexpr Code callsDiffer{"D11.CALLS_DIFFER"};
constexpr Code edgesDiffer{"D11.EDGES_DIFFER"};
constexpr Code faultsDiffer{"D11.FAULTS_DIFFER"};
constexpr Code notInterpreted{"D11.NOT_INTERPRETED"};
constexpr Code nothingToCompare{"D11.NO_INSTRUMENTATION"};

constexpr std::uint32_t mostControls = 4;
constexpr std::size_t mostCrashingInputs = 4;

// Such a plan has no other rendering than its source.
bool isOnlySource(const Plan& plan)
{
    return !plan.rawBlocks.empty() || plan.appEntry.has_value();
}

std::vector<std::string> crashingInputsOf(const HarnessTrial& trial)
{
    std::vector<std::string> inputs;
    for (const LoggedFault& logged : trial.faults.entries()) {
        if (logged.input && inputs.size() < mostCrashingInputs)
            inputs.push_back(*logged.input);
    }
    return inputs;
}

class Renderings {
public:
    Renderings(HarnessTrial& trial, const Stage& stage, std::span<const std::string> inputs)
        : m_trial(trial), m_stage(stage), m_inputs(inputs), m_numbers(trial)
    {
    }

    // False if a run was cut short for a reason that says nothing about the two.
    bool judgeCleanInputs(Checked& found)
    {
        const TrackedRun emitted = runEmitted(0);
        const TrackedRun interpreted = interpret(m_inputs, 0);
        if (emitted.footprints.size() < 2 * m_inputs.size())
            return false;
        if (interpreted.footprints.size() < 2 * m_inputs.size())
            return judgeEarlyEnd(interpreted, found);
        if (hasOwnEdges(m_trial.built.library))
            judgeEdges(emitted, interpreted, found);
        else
            found.warn(nothingToCompare, {}, text::consistencyPrebuilt(),
                       {text::campaignPrebuiltFix()});
        return true;
    }

    // The interpreter is known to miss some faults, so this only warns.
    void judgeCrashingInputs(std::span<const std::string> inputs, Checked& found)
    {
        const auto survived = std::ranges::count_if(inputs, [&](const std::string& input) {
            return !interpret({&input, 1}, 0).footprints.empty();
        });
        if (survived > 0)
            found.warn(faultsDiffer, {}, text::consistencyOnlySourceFaults(survived, inputs.size()),
                       fix());
    }

private:
    Fix fix() const
    {
        return {isJvm(m_trial.plan.target) ? text::consistencyJavaFix() : text::consistencyFix()};
    }

    Itinerary itineraryOf(std::span<const std::string> inputs, std::uint32_t stir) const
    {
        return {inputs, eachTwice(inOrder(inputs.size())), m_trial.replayLimit(), true, stir};
    }

    TrackedRun runEmitted(std::uint32_t stir)
    {
        const Itinerary itinerary = itineraryOf(m_inputs, stir);
        if (auto staged = m_stage.trackBuilt(m_trial.built.program, itinerary, m_trial.job.stop))
            return std::move(*staged);
        return trackHarness(m_trial, itinerary);
    }

    TrackedRun interpret(std::span<const std::string> inputs, std::uint32_t stir) const
    {
        return m_stage.track(m_trial.plan, itineraryOf(inputs, stir), m_trial.job.stop);
    }

    bool judgeEarlyEnd(const TrackedRun& interpreted, Checked& found)
    {
        const Report* fatal = interpreted.fatalReport();
        if (fatal == nullptr || fatal->harm == Harm::Exhaustion ||
            interpret(m_inputs, 1).footprints.size() != interpreted.footprints.size())
            return false;
        found.block(faultsDiffer, {}, text::consistencyOnlyInterpreterFaults(fatal->kind), fix());
        return true;
    }

    // A call of the plan whose function just one of the two entered.
    const Step* callAmong(const EdgeBag& edges) const
    {
        std::set<std::string> entered;
        for (const auto edge : edges) {
            if (const std::optional<std::string> symbol = m_numbers.functionEnteredBy(edge))
                entered.insert(*symbol);
        }
        for (const Step* step : m_trial.plan.calls()) {
            const Function* function = m_trial.plan.function(step->call()->function);
            if (function && entered.contains(symbolOf(*function)))
                return step;
        }
        return nullptr;
    }

    // A sanitizer's own caches are warmed by the harness's checks, which the thunks do not have.
    EdgeTrail warmTrailOf(const TrackedRun& run, const Path& program)
    {
        EdgeTrail all = m_numbers.trailOf(run, program);
        EdgeTrail warm;
        for (std::size_t second = 1; second < all.size(); second += 2)
            warm.push_back(std::move(all[second]));
        return warm;
    }

    // An edge that differs between two runs of one program is noise.
    void judgeEdges(const TrackedRun& emitted, const TrackedRun& interpreted, Checked& found)
    {
        const Program& source = m_trial.built.program;
        const Program& thunks = m_stage.program();
        m_numbers.leaveOutCopiesIn(source, m_trial.plan);
        m_numbers.leaveOutCopiesIn(thunks, m_trial.plan);
        const EdgeTrail left = warmTrailOf(emitted, source.file);
        const EdgeTrail right = warmTrailOf(interpreted, thunks.file);
        EdgeBag differing;
        addDifference(left, right, differing);
        EdgeBag covered = differing;
        for (const EdgeSet& edges : left)
            covered.insert(edges.begin(), edges.end());

        for (std::uint32_t stir = 1; stir <= mostControls && !differing.empty(); ++stir) {
            if (stir > 2 && !callAmong(differing) && !isMuchOf(differing.size(), covered.size()))
                break;
            EdgeBag noisy;
            addDifference(left, warmTrailOf(runEmitted(stir), source.file), noisy);
            addDifference(right, warmTrailOf(interpret(m_inputs, stir), thunks.file), noisy);
            differing = without(differing, noisy);
        }
        found.evidence.insert(
            found.evidence.end(),
            {{"edges", text::measuredComparedEdges(), std::ssize(covered)},
             {"differing_edges", text::measuredDifferingEdges(), std::ssize(differing)}});
        if (!differing.empty())
            reportDifference(differing, covered.size(), found);
    }

    void reportDifference(const EdgeBag& differing, std::size_t covered, Checked& found) const
    {
        const ExhibitList& list =
            found.lists.emplace_back(m_numbers.functionsOf(differing, text::consistencyList()));
        if (const Step* step = callAmong(differing))
            return found.block(callsDiffer, {PlaceKind::Step, step->id},
                               text::consistencyCalls(step->call()->function), fix());
        found.report(
            isMuchOf(differing.size(), covered) ? Severity::Block : Severity::Warn, edgesDiffer, {},
            text::consistencyEdges(differing.size(), covered, list.exhibits[0].function), fix());
    }

    HarnessTrial& m_trial;
    const Stage& m_stage;
    std::span<const std::string> m_inputs;
    EdgeNumbers m_numbers;
};

} // namespace

void prepareInterpreter(HarnessTrial& trial)
{
    if (trial.backends.interpreter && !isOnlySource(trial.plan) &&
        !trial.settled.contains(Gate::D11))
        trial.builds.stage(trial.built, trial.plan, trial.job);
}

Verdict checkConsistency(HarnessTrial& trial)
{
    const bool onlySource = isOnlySource(trial.plan);
    if (onlySource && trial.peers.empty())
        return NotApplicable{text::consistencyOnlySource()};
    if (!onlySource && !trial.backends.interpreter)
        return NotRun{text::consistencyNoInterpreter()};
    const InputSample& sample = sampleOf(trial);
    if (sample.whyUnusable)
        return NotRun{*sample.whyUnusable};

    const std::vector<std::string> crashing = crashingInputsOf(trial);
    Checked found{.evidence = {{"inputs", text::measuredSampleInputs(),
                                std::ssize(sample.inputs) + std::ssize(crashing)},
                               {"interpreted", text::measuredInterpreted(), !onlySource}}};
    if (onlySource) {
        found.note(notInterpreted, {}, text::consistencyOnlyPeers(), {text::consistencyRawFix()});
    } else {
        Renderings renderings(trial, trial.builds.stage(trial.built, trial.plan, trial.job),
                              sample.inputs);
        try {
            if (!renderings.judgeCleanInputs(found))
                return NotRun{text::consistencyCutShort()};
            renderings.judgeCrashingInputs(crashing, found);
        } catch (const EmitRefused& refused) {
            return NotRun{text::consistencyRefused(refused.message())};
        }
    }
    if (compareWithPeers(trial, sample.inputs, crashing, found) == 0 && onlySource)
        return NotApplicable{text::consistencyOnlySource()};
    return found;
}

} // namespace assay
