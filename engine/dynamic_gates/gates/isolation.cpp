// D10: no state may carry over between inputs. Their order must not change what each covers, and
// memory and descriptors must not grow.
#include "engine/binary_library/binary_modules.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/dynamic_gates/growth.h"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/late_gates.def"

#include <bit>
#include <cmath>

namespace assay {
namespace {

constexpr Code memoryGrows{"D10.MEMORY_GROWS"};
constexpr Code descriptorsGrow{"D10.DESCRIPTORS_GROW"};
constexpr Code orderMatters{"D10.ORDER_MATTERS"};
constexpr Code lateFault{"D10.LATE_FAULT"};
constexpr Code noFootprints{"D10.NO_INSTRUMENTATION"};

constexpr std::size_t fewestPasses = 8;
constexpr std::size_t mostExecutions = 4096;
constexpr Seconds growthTime{0.5};
constexpr double muchMemory = 256;            // bytes an input, even if few inputs keep them
constexpr std::int64_t manyDescriptors = 512; // the count stops growing at the process's limit
constexpr std::uint32_t mostStirs = 4;

// Each run is on inputs that have already run cleanly, so a fault here comes from their history.
class Isolation {
public:
    Isolation(HarnessTrial& trial, const InputSample& sample)
        : m_trial(trial), m_sample(sample), m_numbers(trial)
    {
    }

    Verdict judge()
    {
        m_found.evidence = {{"inputs", text::measuredSampleInputs(), std::ssize(m_sample.inputs)}};
        if (judgeGrowth() && judgeOrder())
            return m_found;
        if (std::ranges::count(m_found.violations, Severity::Block, &Violation::severity) > 0)
            return m_found;
        return NotRun{text::isolationCutShort()};
    }

private:
    TrackedRun run(const std::vector<std::size_t>& order, bool withEdges, std::uint32_t stir)
    {
        return trackHarness(m_trial,
                            {m_sample.inputs, order, m_trial.replayLimit(), withEdges, stir});
    }

    // A fault that comes at the same point once more is no accident.
    void judgeEarlyEnd(const TrackedRun& track, const std::vector<std::size_t>& order)
    {
        const Report* fatal = track.fatalReport();
        if (fatal == nullptr || fatal->harm == Harm::Exhaustion ||
            run(order, false, mostStirs + 1).footprints.size() != track.footprints.size())
            return;
        const Fault fault = m_trial.faults.record({fatal, 1}, m_trial.job.stop).front();
        m_found.block(lateFault, placeOf(fault),
                      text::isolationLateFault(describe(fault), track.footprints.size()),
                      {text::isolationFix()});
    }

    bool judgeGrowth()
    {
        const std::size_t inputs = m_sample.inputs.size();
        const double fitting = std::min(growthTime / std::max(m_sample.time, Seconds(1e-6)),
                                        static_cast<double>(mostExecutions) / double(inputs));
        const std::size_t passes =
            std::bit_floor(std::max(fewestPasses, static_cast<std::size_t>(fitting)));
        std::vector<std::size_t> order = inOrder(passes * inputs);
        for (std::size_t& input : order)
            input %= inputs;

        const TrackedRun track = run(order, false, 0);
        if (track.footprints.size() >= fewestPasses / 2 * inputs) {
            judgeMemory(growthOf(track.footprints, inputs, &Footprint::heapGained));
            judgeDescriptors(track);
        }
        judgeEarlyEnd(track, order);
        return track.footprints.size() == order.size();
    }

    void judgeMemory(const Growth& growth)
    {
        const double bytes = growth.isEndless ? growth.forEachInput : 0;
        m_found.evidence.push_back({"heap_growth", text::measuredHeapGrowth(), bytes});
        if (!growth.isEndless)
            return;
        // A leak that the campaign found in the library is a finding, and refuses no harness.
        const bool isFinding = std::ranges::any_of(m_trial.faults.all(), [](const Fault& fault) {
            return fault.kind == "memory-leak" && !fault.harnessAtFault;
        });
        const bool isSlight = bytes < (growth.isFromFewInputs ? muchMemory : 1);
        m_found.report(isFinding || isSlight ? Severity::Warn : Severity::Block, memoryGrows, {},
                       text::isolationMemory(std::lround(std::ceil(bytes))),
                       {text::isolationReleaseFix()});
    }

    void judgeDescriptors(const TrackedRun& track)
    {
        std::int64_t left = 0;
        for (const Footprint& footprint : track.footprints)
            left += footprint.descriptorsGained;
        const bool grows =
            left >= manyDescriptors ||
            growthOf(track.footprints, m_sample.inputs.size(), &Footprint::descriptorsGained)
                .isEndless;
        m_found.evidence.push_back({"descriptors_left", text::measuredDescriptorsLeft(), left});
        if (grows)
            m_found.block(descriptorsGrow, {},
                          text::isolationDescriptors(left, track.footprints.size()),
                          {text::isolationReleaseFix()});
    }

    // Each input twice, then all in the same order again, and then all backwards.
    static std::vector<std::size_t> scheduleOf(const std::vector<std::size_t>& order)
    {
        std::vector<std::size_t> schedule = eachTwice(order);
        schedule.insert(schedule.end(), order.begin(), order.end());
        schedule.insert(schedule.end(), order.rbegin(), order.rend());
        return schedule;
    }

    std::optional<EdgeTrail> trailOf(const std::vector<std::size_t>& schedule, std::uint32_t stir)
    {
        const TrackedRun track = run(schedule, true, stir);
        if (track.footprints.size() == schedule.size())
            return m_numbers.trailOf(track, m_trial.built.program.file);
        judgeEarlyEnd(track, schedule);
        return std::nullopt;
    }

    // The control repeats a process with other addresses and random numbers. An edge that differs
    // between the two is noise, and says nothing about the order.
    bool compareWithin(const std::vector<std::size_t>& order)
    {
        const std::vector<std::size_t> schedule = scheduleOf(order);
        const std::optional<EdgeTrail> trail = trailOf(schedule, 0);
        if (!trail)
            return false;
        const std::size_t count = order.size();
        for (std::size_t at = 0; at < count; ++at) {
            const EdgeSet& warmedUp = (*trail)[2 * at + 1];
            m_covered.insert(warmedUp.begin(), warmedUp.end());
            addDifference(warmedUp, (*trail)[2 * count + at], m_moved);
            addDifference(warmedUp, (*trail)[4 * count - 1 - at], m_moved);
        }
        m_covered.insert(m_moved.begin(), m_moved.end());

        for (std::uint32_t stir = 1; stir <= mostStirs && needsControl(stir); ++stir) {
            const std::optional<EdgeTrail> control = trailOf(schedule, stir);
            if (!control)
                return false;
            addDifference(*trail, *control, m_noisy);
        }
        return true;
    }

    bool needsControl(std::uint32_t number) const
    {
        const std::size_t unexplained = without(m_moved, m_noisy).size();
        return number <= 2 ? unexplained > 0 : isMuchOf(unexplained, m_covered.size());
    }

    // From both ends, since what the first input switches on for good shows in no later one.
    bool judgeOrder()
    {
        const std::vector<std::size_t> order = inOrder(m_sample.inputs.size());
        if (!compareWithin(order) || !compareWithin({order.rbegin(), order.rend()}))
            return false;
        if (!hasOwnEdges(m_trial.built.library))
            m_found.warn(noFootprints, {}, text::isolationPrebuilt(),
                         {text::campaignPrebuiltFix()});

        const EdgeBag dependent = without(m_moved, m_noisy);
        m_found.evidence.insert(
            m_found.evidence.end(),
            {{"edges", text::measuredComparedEdges(), std::ssize(m_covered)},
             {"order_dependent_edges", text::measuredOrderEdges(), std::ssize(dependent)},
             {"noisy_edges", text::measuredNoisyEdges(), std::ssize(m_noisy)}});
        if (dependent.empty())
            return true;
        const ExhibitList& list =
            m_found.lists.emplace_back(m_numbers.functionsOf(dependent, text::isolationList()));
        const Message account =
            text::isolationOrder(dependent.size(), m_covered.size(), list.exhibits[0].function);
        if (isMuchOf(dependent.size(), m_covered.size()))
            m_found.block(orderMatters, {}, account, {text::isolationFix()});
        else
            m_found.warn(orderMatters, {}, text::isolationOrderSlight(account),
                         {text::isolationFix()});
        return true;
    }

    HarnessTrial& m_trial;
    const InputSample& m_sample;
    EdgeNumbers m_numbers;
    EdgeBag m_covered;
    EdgeBag m_moved; // differed for one input within a process
    EdgeBag m_noisy;
    Checked m_found;
};

} // namespace

Verdict checkIsolation(HarnessTrial& trial)
{
    const InputSample& sample = sampleOf(trial);
    if (sample.whyUnusable)
        return NotRun{*sample.whyUnusable};
    return Isolation(trial, sample).judge();
}

} // namespace assay
