// The stage that a search runs plans on, with every input that it has met. Runs name inputs by
// their number here. Several threads may use it at once.
#pragma once

#include "engine/interpret/interpreter.h"
#include "engine/run/stack_names.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace assay::search {

// Numbers depend on which thread came first, so nothing may be ordered by them.
using InputIds = std::vector<std::size_t>;

struct Fuzzed {
    InputIds corpus;
    std::size_t edges = 0;
    Seconds elapsed{};
    std::vector<Mishap> mishaps; // with no step. Only on the JVM does a campaign outlive the first
};

class Bench {
public:
    Bench(const Stage& stage, const Toolchain& toolchain, std::stop_token stop);

    InputIds keep(std::span<const std::string> inputs);
    const std::string& input(std::size_t id) const;
    std::vector<std::string> inputs(const InputIds& ids) const;

    std::vector<Tryout> tryOut(std::vector<Candidate> candidates) const;
    Tryout tryOut(Candidate candidate) const;
    Fuzzed fuzz(Plan plan, const FuzzRequest& request);
    const Stage& stage() const { return m_stage; }

    // Naming many reports at once is much quicker than one by one.
    void learnNames(std::span<const Report> reports) const;
    Fault faultOf(const Mishap& mishap) const;
    Stack stackOf(const Report& report) const;
    bool startsInHarness(const Report& report) const;
    bool touchesHarnessMemory(const Report& report) const;
    bool isFreedUnderSameEntry(const Report& report) const;

private:
    const Stage& m_stage;
    std::stop_token m_stop;

    mutable std::mutex m_inputsMutex;
    std::deque<std::string> m_inputs;
    std::unordered_map<std::string_view, std::size_t> m_ids;

    mutable std::mutex m_namesMutex;
    mutable StackNames m_names;
};

// Each input in turn with `firstRoll`, then again with the next roll, until there are `count`.
std::vector<Run> runsOver(const InputIds& inputs, std::size_t count, std::uint32_t firstRoll = 0);
InputIds inputsOf(std::span<const Run> runs);

// In order, each once.
InputIds joined(const InputIds& first, const InputIds& second);

// At most `count`, taken at even steps.
template <class Item>
std::vector<Item> spread(const std::vector<Item>& items, std::size_t count)
{
    count = std::min(count, items.size());
    std::vector<Item> taken;
    taken.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        taken.push_back(items[index * items.size() / count]);
    return taken;
}

// Empty for a step that never ran.
const StepTally& tallyOf(const Tryout& tryout, const std::string& step);

// Of one kind and at one place.
bool isSameCrash(const Report& left, const Report& right);

} // namespace assay::search
