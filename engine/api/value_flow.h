// Where each value in one function may have come from, and which pointers the function leaves
// behind. Memory is told apart by object and field; the order of statements is ignored.
#pragma once

#include "engine/api/behaviour.h"
#include "engine/api/body.h"

#include <functional>
#include <map>

namespace assay {

// What the analysis of one function needs from the rest of the library.
struct Surroundings {
    std::function<int(const std::string& field)> fieldNumber; // 0 for no field
    std::function<const Behaviour*(const flow::Invoke&)> callee;
    std::function<std::vector<const Behaviour*>(const flow::Invoke&)> possibleCallees;
};

class ValueFlow {
public:
    ValueFlow(const Body& body, const Surroundings& surroundings);

    const Origins& originsOf(Slot slot) const;
    const std::set<Deposit>& deposits() const { return m_deposits; }

    // Of the result, in terms that a caller can follow.
    Origins returned() const;

    // The parameters that are stored in new memory which is then returned.
    std::set<int> parametersInResult() const;

private:
    void follow(const Operation& operation);
    void followCall(const flow::Invoke& call);
    void add(Origins& to, const Origins& more);
    Origins load(const Origins& pointers, int field);
    void store(const Origins& pointers, int field, const Origins& values, bool arePointers);
    Origins inside(const Origins& pointers) const;
    Origins heldBy(const Origins& objects) const;
    void depositContents();

    const Body& m_body;
    const Surroundings& m_surroundings;
    std::map<Slot, Origins> m_slots;
    std::map<Origin, std::map<int, Origins>> m_contents; // of Stack and Fresh objects
    std::map<Origin, Origins> m_keepers;                 // of each Fresh object that is kept
    std::set<Deposit> m_deposits;
    Origins m_returned;
    bool m_changed = false;
};

} // namespace assay
