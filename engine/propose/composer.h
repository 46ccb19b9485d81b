// The moves that a search over plans can make: ways to begin a plan, and ways to add to one. They
// are proposals. Where a contract is in doubt there are rivals, and only a run tells which is
// right.
#pragma once

#include "engine/api/library.h"
#include "model/plan/edit.h"

namespace assay {

class MoveSet;

// A doubtful fact that a move relies on. A clean run confirms it.
struct Assumption {
    std::string function;
    Claim claim;
};

// The fewest calls that get the input to do some work.
struct Opening {
    Plan plan;
    std::string entry; // the key of the function that the input is meant for
    int weight = 0;    // how much code it may reach
    std::vector<Assumption> assumptions;
    std::string writes; // on the JVM, a step that gives what the library wrote in its own format
    bool isIncidental = false; // its entry may well have a precondition that nothing states
};

// A gap in a plan at which one object is alive and can be worked on.
struct Site {
    std::string subject; // a resource; empty for calls that need nothing from the plan
    std::string after;   // the step that made or last changed it
    std::string kind;    // equal for sites that offer the same moves, such as objects of one type
};

// One more optional step. It releases all that it makes, so any choice of extensions is a plan.
struct Extension {
    std::string topic; // the key of the function, or the field, that it is about
    Position at;
    Plan parts; // the step as its body, and what that declares. Its ids are not yet unique
    std::vector<Assumption> assumptions;
};

// Readings of one call, the likeliest first. At most one is right, so the first clean one is taken.
template <class Move>
using Rivals = std::vector<Move>;

// Pure: the same library and plan give the same moves. Several threads may use it at once.
class Composer {
public:
    explicit Composer(const Library& library);
    ~Composer();
    Composer(const Composer&) = delete;
    Composer& operator=(const Composer&) = delete;

    // The most promising first.
    std::vector<Rivals<Opening>> openings() const;

    // Of any plan, in source order. Extensions bring sites of their own.
    std::vector<Site> sitesOf(const Plan& plan) const;
    std::vector<Rivals<Extension>> extensionsAt(const Plan& plan, const Site& site) const;

    // Declares all that any move may use beyond the API: for the interpreter's repertoire.
    Plan extras() const;

    // By key, for each function that no move calls.
    std::map<std::string, Message> uncallable() const;

private:
    std::unique_ptr<MoveSet> m_moves;
};

} // namespace assay
