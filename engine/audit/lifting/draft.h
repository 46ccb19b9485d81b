// The tree of a plan while routes are still adding to it. A plan has no jumps, so what follows a
// choice is written once only if the routes through it can go on as one, and else in each arm.
#pragma once

#include "engine/audit/lifting/route.h"
#include "model/verdict/verdict.h"

#include <deque>

namespace assay::lifting {

class Draft {
public:
    struct Entry {
        Step step;
        std::vector<int> turns; // that led to it
        std::vector<int> arms;  // of a choice, or the body of a loop
    };

    struct Arm {
        int parent = -1;
        int fork = -1;      // the entry in the parent that it belongs to
        int openFork = -1;  // its last entry, if routes inside that may yet come out and go on here
        bool isOpen = true; // a route is at its end
        std::vector<int> entries;
        Waypoint taken;
    };

    int add(const Route& route, Step step);

    // Sends the route into the first arm, and gives its copy in the second.
    Route fork(Route& route, Step choice, Message whenTrue, Message whenFalse);

    void close(const Route& route) { m_arms[route.arm].isOpen = false; }

    // An arm that is no part of the plan.
    int detachedArm();

    // The arm in which these could go on as one, or -1.
    int meetingOf(const std::vector<int>& arms) const;
    int routesUnder(int arm) const;

    // Other routes under the meeting can then only run to the harness's end by themselves.
    void meet(const std::vector<int>& arms, int meeting);

    // Out of each choice in which it is the last.
    void rise(Route& route, int floor);

    // Makes the entries of an arm from `first` on the body of a loop.
    void wrap(int arm, std::size_t first, Step loop);

    bool isUnder(int arm, int outer) const;
    Entry& entry(int index) { return m_entries[index]; }
    const Arm& arm(int index) const { return m_arms[index]; }
    int size() const { return static_cast<int>(m_entries.size()); }

    // Without the choices and loops that hold nothing.
    Sequence sequenceOf(int arm = 0) const;

private:
    std::deque<Entry> m_entries;
    std::deque<Arm> m_arms{Arm()};
};

} // namespace assay::lifting
