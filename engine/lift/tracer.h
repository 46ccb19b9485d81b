// Walks a function of a test once, from top to bottom, and notes what it does to the library.
#pragma once

#include "engine/lift/trace.h"
#include "engine/lift/usage_index.h"

namespace assay::usage {

// Helpers are inlined 4 deep. It stops after 1000 calls or 20,000 nodes.
Trace traceOf(const Index& index, const RoutineInFile& routine);

// Of every routine that calls the API.
std::vector<Trace> traceAll(const Index& index);

class Tracer {
public:
    Tracer(const Index& index, const RoutineInFile& routine);
    std::vector<Event> run();

private:
    enum class Left { No, Loop, Routine, Program };

    struct Cell {
        std::string name;
        std::optional<Term> field; // if it is part of one of the library's structs
    };

    // One arm of an `if`, which was walked and then undone.
    struct Arm {
        std::vector<Event> events;
        std::map<std::string, Term> changes;
        Term result;
        Left left = Left::No;

        bool onlyLeaves() const;
    };

    Term walk(const Node& node);

    // tracer.cpp: the flow of control
    Term walkBlock(const Node& node);
    Term walkIf(const Node& node);
    Arm tryArm(const Node& node);
    Term follow(Arm arm);
    void merge(const Term& condition, const Arm& then, const Arm& otherwise);
    void walkLoop(const Node& node);
    void forget(const Node& node, bool onlyCounters);
    std::vector<Event> eventsOf(const std::function<void()>& walking);
    Event& note(Happening happening, std::vector<Term> terms, int line = 0);

    // tracer_values.cpp: variables and calls
    Cell locate(const Node& node);
    Cell locateField(const Node& node);
    Term load(const Cell& cell, const Node& node);
    Term setUpElsewhere(const Node& variable);
    void put(const std::string& name, Term term);
    Term walkAssign(const Node& node);
    Term walkAddress(const Node& operand);
    Term walkElement(const Node& node);
    Term walkOperator(const Node& node);
    Term walkCall(const Node& node);
    Term callApi(const Node& node, const ApiCall& call, std::vector<Term> arguments);
    Term callHelper(const RoutineInFile& helper, std::vector<Term> arguments);
    Term callOther(const Node& node, std::vector<Term> arguments);
    const Type& typeOf(const Node& node) const;

    const Index& m_index;
    std::vector<RoutineInFile> m_stack;
    std::vector<Event> m_events;
    std::map<std::string, Term> m_cells;
    std::vector<std::pair<std::string, Term>> m_overwritten;
    Term m_returned;
    Left m_left = Left::No;
    int m_arms = 0;
    int m_calls = 0;
    int m_lastId = 0;
    int m_nodes = 0;
};

} // namespace assay::usage
