// Runs a harness on unknown input, helpers included, and writes what it does as a plan.
// Evaluating an expression leaves its value on the stack of each route, and may fork the routes.
#pragma once

#include "engine/audit/harness_lift.h"
#include "engine/audit/lifting/conventions.h"
#include "engine/audit/lifting/draft.h"

namespace assay::lifting {

// What a first walk saw the harness do, from which the second knows what the harness owns.
struct Survey {
    struct Release {
        std::string function;
        Finality finality = Finality::None;
    };
    std::map<std::string, Release> releases; // by Object::origin, the most final
    std::set<std::string> notReleasers;      // another release of the same object followed
    std::set<std::string> takers;    // the harness releases what it gave them only if they fail
    std::set<std::string> notTakers; // the harness released what it had given them
};

// One call on one route.
struct Invocation {
    const parsed::Node& node;
    Route& route;
    std::vector<Held> arguments;
    Function* function = nullptr;       // in the plan
    const Function* declared = nullptr; // with its whole contract
    Call call;
    Step step;
    std::vector<Step> further;
    std::vector<std::string> shown; // parameters
    std::vector<int> made;
    std::vector<int> taken;
    std::vector<int> written; // the terms that it leaves in its arguments
    Taint taint = Taint::None;

    const std::string& parameter(std::size_t at) const { return function->parameters[at].name; }

    const Fact* factOn(std::size_t at, Property property) const
    {
        return declared ? declared->contract.find(parameter(at), property) : nullptr;
    }
};

inline bool isFact(const Fact* fact)
{
    return fact && !fact->isGuess();
}

class Walker {
public:
    // With no survey, this walk makes one.
    Walker(const parsed::File& file, const Api& api, bool isCxx, const Survey* survey,
           std::stop_token stop);

    void run();
    const Survey& findings() const { return m_findings; }
    HarnessLift lift() &&;

private:
    using Node = parsed::Node;
    using Form = parsed::Form;
    using Shape = parsed::Shape;

    struct Split {
        Routes yes;
        Routes no;
    };

    // Where the value of a call is going.
    struct Destination {
        const Node* call = nullptr;
        int type = 0;
        std::string name;
    };

    // walker.cpp
    void enter(const parsed::Routine& entry, Routes& routes);
    void forgetGlobals(Route& route) const;
    bool leavesGlobalDangling(const Route& route) const;
    void finish(Routes& routes, SourceLocation location);
    void abandon(Route& route, const Node& at, const std::string& symbol);
    void join(Routes& routes);
    bool mergeSome(Routes& routes, bool mayStrand);
    Step stepAt(const Node& node, const std::string& name);
    std::string freshId(const std::string& wanted);
    SourceLocation locationOf(const Node& node) const;
    std::vector<Waypoint> waypointsOf(const std::vector<int>& turns, int since = -1) const;
    void doubt(const Node& at, Message what);
    void guess(const Node& at, Message what);
    const parsed::TypeInfo& typeOf(const Node& node) const { return m_file.types[node.type]; }

    // statements.cpp
    void execute(const Node& node, Routes& routes);
    void block(const Node& node, Routes& routes);
    void sequence(const Node& node, std::size_t first, Routes& routes, Routes& asleep);
    void declare(const Node& node, Routes& routes);
    void branch(const Node& node, Routes& routes);
    void select(const Node& node, Routes& routes);
    void attempt(const Node& node, Routes& routes);
    void leave(const Node& node, Routes& routes);

    // loops.cpp
    void loop(const Node& node, Routes& routes);
    void loopFrom(const Node& node, Route start, Routes& after);
    Routes turn(const Node& node, Routes& routes, bool mustEnter);
    void forgetCounters(const Node& loop, const Node& part, Route& route);

    // scopes.cpp
    void callRoutine(int index, const Node& at, Routes& routes, bool hasSelf);
    void callHelper(const Node& node, Routes& routes);
    void readCallback(const Held& callback, const Invocation& registration);
    void endVariables(const std::vector<int>& variables, const Node& at, Routes& routes);
    void endManaged(Route& route, const Held& held, const Node& at);
    void findLost(Route& route, const SourceLocation& location);
    void keep(Route& route, const Held& held, int depth = 3);

    // expressions.cpp
    void evaluate(const Node& node, Routes& routes);
    void evaluateBlock(const Node& node, Routes& routes);
    void evaluateAll(const Node& node, Routes& routes);
    void evaluateFor(const Node& value, int type, std::string name, Routes& routes);
    void evaluateOperator(const Node& node, Routes& routes);
    void evaluateList(const Node& node, Routes& routes);
    void choose(const Node& node, Routes& routes);
    void assign(const Node& node, Routes& routes);

    // arithmetic.cpp
    Held compute(Route& route, const std::string& sign, Held left, const Held& right,
                 std::int64_t width);
    Held smallerOf(Route& route, const Held& one, const Held& other);
    Held narrowed(Route& route, Held held, const parsed::TypeInfo& type);
    Held drawn(std::int64_t low, std::int64_t high, bool isFirm);
    Amount amountOf(const Held& held);
    bool exceeds(const Route& route, const Held& buffer, Amount count) const;

    // memory.cpp
    void locate(const Node& node, Routes& routes);
    Held elementOf(Route& route, const Node& node, Held pointer, const Held& index);
    Held load(Route& route, const Held& place, const Node& node);
    void store(Route& route, const Held& place, Held value, const Node& node);
    void copyCells(Route& route, const Held& to, const Held& from);
    void fill(Route& route, const Held& buffer, Taint taint);
    void checkAccess(Route& route, const Node& node, const Held& pointer);
    void checkBounds(Route& route, const Node& node, const Held& place);
    void recordAssignment(Route& route, const Held& place, const Held& value, const Node& node);
    Held newBuffer(Route& route, Status status, std::string name = {});

    // conditions.cpp
    Split test(const Node& node, Routes routes);
    void compare(Route route, const Node& node, const Held& left, const std::string& sign,
                 const Held& right, Split& split);
    void learnFromTest(Route& route, int term);

    // invocations.cpp
    void call(const Node& node, Routes& routes);
    void callIndirectly(const Node& node, Routes& routes);
    bool callMacro(const Node& node, Routes& routes);
    void evaluateArguments(const Node& node, Routes& routes);
    Invocation begin(const Node& node, Route& route, std::vector<Held> arguments,
                     const std::string& symbol);
    void record(Invocation& call);
    Held make(Invocation& call, Object object, std::optional<Fact> ownership);
    void release(Invocation& call, int object, Finality finality);

    // arguments.cpp
    int objectPassed(const Route& route, const Held& argument) const;
    void pass(Invocation& call);
    Value valueOf(Route& route, const Held& held, const Node* written);
    Value pointerValue(Route& route, const Held& held);
    Value addressValue(Route& route, const Held& held);
    std::string sliceNamed(const std::string& id, SliceKind kind);
    std::string resourceFor(int object);
    void checkBuffers(Invocation& call);
    void guessBuffers(Invocation& call);
    void checkFields(Route& route, const Node& at, const Held& record);
    void recordExcess(Route& route, Node access, int buffer);
    void checkPair(Invocation& call, const Fact& fact, std::size_t buffer, std::size_t size);
    bool isMeasured(const Invocation& call, std::size_t buffer) const;

    // library_calls.cpp
    Held callLibrary(const Node& node, Route& route, std::vector<Held> arguments);
    std::vector<std::size_t> releasedArguments(const Invocation& call, Finality& finality) const;
    bool releaseArguments(Invocation& call);
    bool mayKeep(const Invocation& call, std::size_t at, const Object& object) const;
    bool handOver(Invocation& call, std::size_t at, int object);
    void useArguments(Invocation& call);

    // library_outputs.cpp
    void fillThrough(Invocation& call, std::size_t at, int status);
    void makeThrough(Invocation& call, std::size_t at, Object object, Shape shape, int status);

    // library_results.cpp
    const Survey::Release* releaseOf(const Invocation& call, const Object& object) const;
    const Function* takerOfOne(const Type& type, std::string_view verbs) const;
    const Function* counterOf(const Type& type) const; // what drops a reference to one
    bool releasesInFamilyOf(const std::string& symbol) const;
    std::string releaserFor(const Invocation& call, const Object& object, const Fact* owned) const;
    bool lends(const Invocation& call, const Object& result) const;
    Held resultOf(Invocation& call, int status);
    Held ownedResult(Invocation& call, Object object, const parsed::TypeInfo& type);

    // c_calls.cpp
    Held callC(const Node& node, Route& route, std::vector<Held> arguments);
    Held allocate(Invocation& call, Maker maker, Status status, int through = -1);
    Held releaseStandard(Invocation& call);
    Held copyMemory(Invocation& call, int source, int count);
    void linkName(const Invocation& call);
    std::optional<Held> callOnFile(Invocation& call);
    Held openFile(Invocation& call, Maker maker, Held path);
    void writeFile(Route& route, const Held& file, Taint taint, const Node& at);
    void flush(Route& route, int file, bool rewinds);
    void recordIfTelling(Invocation& call);
    Held callOther(Invocation& call);

    // cxx_calls.cpp
    Held callCxx(const Node& node, Route& route, std::vector<Held> arguments);
    Held construct(Invocation& call);
    Held consume(Invocation& call, std::string_view method);
    std::optional<Held> callContainer(Invocation& call, std::string_view method);
    void callOwner(const Node& node, Routes& routes);
    void evaluateNew(const Node& node, Routes& routes);
    void evaluateDelete(const Node& node, Routes& routes);

    const parsed::File& m_file;
    const Api& m_api;
    bool m_isCxx;
    const Survey* m_survey;
    std::stop_token m_stop;
    Survey m_findings;
    World m_world;
    Draft m_draft;
    HarnessLift m_lift;
    std::map<std::string, int> m_ids;
    std::deque<Node> m_synthesised;       // direct calls for indirect ones
    std::map<int, std::string> m_scratch; // by object, its id
    std::set<int> m_callbacksRead;

    std::vector<std::vector<int>> m_scopes; // the variables of each
    std::vector<int> m_running;             // routines, the innermost last
    std::vector<Routes> m_thrown;           // for each `try` around here
    Destination m_destination;
    int m_self = 0;  // the object that holds `this`, in a cell for each depth of calls
    int m_floor = 0; // no route rises out of this arm
    int m_loopDepth = 0;
    long m_work = 0;
    bool m_runsOnce = false;
    bool m_bailsOut = false; // the test at hand is that of an `if` which only jumps
    bool m_isInEntry = false;
    bool m_isSecondInput = false;
    Routes m_forSecondInput; // at most one
    bool m_isInCallback = false;

    struct InputSeen {
        bool reachesLibrary = false;
        bool isRead = false;
        bool isWritten = false;        // to a file
        bool isWrittenBlindly = false; // to one whose name is not followed
        bool callsLibrary = false;
        bool namesFile = false;        // some library call has a path for a literal
        const Node* ambient = nullptr; // where it is put for the library to find by itself
        std::set<int> testedAt;        // lines
    } m_input;
};

} // namespace assay::lifting
