// Makes a plan of one sequence of a test: the input takes the place of the test's data, and every
// object is released once, at the end, whatever the test did.
#pragma once

#include "engine/api/library.h"
#include "engine/lift/trace.h"

namespace assay::usage {

// None if no call takes the input, or an error could jump and nothing would catch it. Calls whose
// arguments cannot be supplied are left out, and so are all after the 48th. It runs no gate.
std::optional<Plan> liftPlan(const Library& library, const Trace& sequence);

class PlanLifter {
public:
    PlanLifter(const Library& library, const Trace& sequence);
    std::optional<Plan> run();

private:
    // Something that the plan must release.
    struct Owned {
        std::string resource;
        std::string identity;
        Type pointer;
        const Event* maker = nullptr;
        bool isAllocation = false; // by the plan itself
    };

    // A call while its arguments are found. Nothing of it is kept if one cannot be.
    struct Pending {
        const Event* event = nullptr;
        std::string id;
        Call call;
        Sequence before;
        std::map<std::string, Value> given;  // by parameter
        std::map<std::string, Value> values; // by identity, once the call is made
        std::vector<Owned> owned;
        std::string advance;
        bool isFed = false;
    };

    struct OpenLoop {
        std::string id;
        std::string advance;
        bool hasEnd = false;
        bool mayBeAbandoned = false; // by a jump or an exception
        std::size_t ownedAtLastExit = 0;
    };

    // plan_lifter.cpp: the flow of control
    void addEvents(const std::vector<Event>& events, Sequence& steps);
    void addBranch(const Event& event, Sequence& steps);
    void addLoop(const Event& event, Sequence& steps);
    void endObjectsOfLoop(std::size_t from, const OpenLoop& loop, Sequence& steps);
    void addJump(const Event& event, Sequence& steps);
    void addCheck(const Event& event, Sequence& steps);
    void require(const Condition& condition, Sequence& steps);
    bool addConditions(const Term& term, bool holds, std::vector<Condition>& conditions) const;
    bool mayJump(const Function& function) const;
    std::string freshId(const std::string& wanted);

    // lifted_calls.cpp: calls and stores
    void addCall(const Event& event, Sequence& steps);
    bool bindResult(Pending& pending);
    void commit(Pending pending, Sequence& steps);
    void addStore(const Event& event, Sequence& steps);
    void addWaitingStores(const std::string& identity, bool hasBegun, Sequence& steps);

    // lifted_releases.cpp
    const Function* destructorOf(const Type& object) const;
    const Event* releaseAfter(const std::string& identity, int event) const;
    std::optional<Call> testsRelease(const Owned& owned);
    std::optional<Call> usualRelease(const Owned& owned);
    std::optional<Call> releaseBy(const Function& releaser, const Owned& owned);
    void addReleases(std::size_t from, Sequence& steps);

    // lifted_arguments.cpp: objects, numbers, callbacks and files
    std::optional<Value> argumentFor(const Parameter& parameter, const Term& term,
                                     Pending& pending);
    std::optional<Value> objectFor(const Parameter& parameter, const Term& term, Pending& pending);
    std::optional<Value> addressFor(const Parameter& parameter, const Term& term, Pending& pending);
    std::optional<Value> numberFor(const Parameter& parameter, const Term& term, Pending& pending);
    std::optional<Value> stubFor(const Parameter& parameter, const Contract& contract,
                                 const Term& term, Pending& pending);
    Value fileFor(ScratchKind kind, bool isWritten, Pending& pending);
    std::optional<Value> valueOf(const Term& term) const;
    Value declare(const std::string& identity, const std::string& name, Type type, Storage storage,
                  Pending& pending);
    std::string drawnSlice(const std::string& name);

    // lifted_buffers.cpp
    bool addBuffers(Pending& pending);
    void addMeasured(const Parameter& buffer, const Parameter& length, Pending& pending);
    void addSpace(const Parameter& buffer, const Parameter& capacity, Pending& pending);
    std::optional<Value> memoryFor(const Parameter& parameter, const Term& term, Pending& pending);
    std::optional<Value> allocate(const Parameter& parameter, const Term& term, Pending& pending);
    std::string inputSlice(SliceKind kind);
    std::string nextInput(Pending& pending);
    std::string addScratch(Scratch scratch);

    const Library& m_library;
    const Trace& m_sequence;
    std::vector<const Event*> m_events;
    Plan m_plan;
    std::set<std::string> m_ids;
    std::map<std::string, Value> m_values; // by identity
    std::set<std::string> m_ended;         // identities that the test has released
    std::map<std::string, std::vector<const Event*>> m_waitingStores;
    std::map<int, Call> m_made; // by event
    std::vector<Owned> m_owned;
    std::vector<OpenLoop> m_loops;
    int m_feeds = 0;
    int m_checks = 0;
    int m_attempts = 0;
    bool m_wouldLeak = false;
};

} // namespace assay::usage
