// What the phases of one search share. Workers only read it, apart from its bench; their results
// are entered afterwards, in order, so that their timing decides nothing.
#pragma once

#include "engine/search/forest.h"
#include "engine/search/setting.h"

#include <chrono>

namespace assay::search {

class Deadline {
public:
    explicit Deadline(Seconds fromNow);

    Seconds left() const;
    bool passed() const { return left() <= Seconds(0); }
    Deadline share(double fraction) const { return Deadline(left() * fraction); }

private:
    std::chrono::steady_clock::time_point m_at;
};

using Edges = std::vector<std::uint32_t>; // sorted

class EdgeTally {
public:
    int add(const Edges& edges); // returns how many were new
    Edges newAmong(const Edges& edges) const;
    int countNew(const Edges& edges) const { return static_cast<int>(newAmong(edges).size()); }
    int size() const { return m_size; }

private:
    std::vector<bool> m_seen;
    int m_size = 0;
};

// What the call graph says that calls may lead to. It orders work, and decides nothing.
class ReachTally {
public:
    explicit ReachTally(const Library& library);

    void visit(const Plan& plan);
    void clear() { m_visited.assign(m_visited.size(), false); }

    // In statements.
    int total(const std::string& function) const;
    int unvisited(const std::string& function) const;
    int unvisited(const Plan& plan) const;

private:
    const std::set<int>& reachOf(const std::string& function) const;
    int unvisited(const std::set<int>& functions) const;

    const Library& m_library;
    std::vector<bool> m_visited;
};

struct Harness {
    InputIds corpus;
    std::uint64_t maxLength = 0;
    Seconds timeEach{}; // of an execution, once that is measured
};

struct State {
    const Setting& setting;
    const Composer& composer;
    Bench& bench;
    const Job& job;

    InputIds trivial; // the empty one first
    InputIds valid;
    InputIds mined;
    InputIds written; // by the library itself

    Lessons lessons;
    Forest forest{lessons};
    std::vector<Harness> harnesses;
    EdgeTally covered;

    // The length of one short campaign.
    Seconds slot() const;
    FuzzRequest campaign(const Plan& plan, const InputIds& corpus, std::uint32_t salt) const;

    // On the JVM a call with an unmet precondition mostly fails on few inputs, so that one which
    // has failed anywhere is trusted nowhere.
    bool distrusts(const std::string& topic) const;

    Plan planOf(std::size_t harness, Odds odds) const;
    void note(const Message& line) const;
    void record(Crash crash);
    void inParallel(std::size_t count, const std::function<void(std::size_t)>& work) const;
};

} // namespace assay::search
