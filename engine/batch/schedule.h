// Decides which plan gets the next campaign, since a budget seldom has room for all. The call graph
// says which one leads to the most code that earlier ones do not. This orders work; it ranks
// nothing.
#pragma once

#include "engine/api/library.h"
#include "model/plan/plan.h"

namespace assay {

class Schedule {
public:
    explicit Schedule(const Library& library);

    void add(std::size_t trial, const Plan& plan);

    // Takes it off the schedule, and counts its code as visited.
    std::optional<std::size_t> next();

    // The call graph promises more than some entry points give, and their other plans then wait.
    void record(std::size_t trial, std::size_t edges);

    // For a plan that proved unusable: its code is as good as unvisited again.
    void forget(std::size_t trial);

private:
    struct Entry {
        std::set<int> reaches;
        std::string entryPoint;
        bool waiting = true;
    };

    double promise(const Entry& entry) const;
    void count(const Entry& entry, int visits);

    const Library& m_library;
    std::map<std::size_t, Entry> m_entries;
    std::vector<int> m_visits; // of each function
    std::map<std::string, int> m_entryVisits;
    std::map<std::string, std::size_t> m_entryEdges; // the most that one of its plans covered
    std::size_t m_mostEdges = 0;
};

} // namespace assay
