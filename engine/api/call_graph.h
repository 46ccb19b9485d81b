// Which of a library's functions can call which. A call through a pointer can reach any function
// of that type whose address is taken.
#pragma once

#include "engine/api/api_reader.h"

#include <set>
#include <unordered_map>

namespace assay {

class CallGraph {
public:
    explicit CallGraph(std::vector<Definitions> definitions);

    const std::vector<Body>& bodies() const { return m_bodies; }
    std::optional<int> find(const std::string& key) const;
    const std::vector<int>& calleesOf(int function) const { return m_callees[function]; }
    std::vector<int> targetsOf(const flow::Invoke& call) const;

    // Every function, each after those that it calls, as far as cycles allow.
    std::vector<int> calleesFirst() const;

    std::set<int> reachableFrom(int function) const;
    int statementsIn(const std::set<int>& functions) const;

    // Whether one of these functions calls something whose name holds `part`.
    bool anyCalls(const std::set<int>& functions, std::string_view part) const;

private:
    void walk(int start, std::vector<bool>& seen, std::vector<int>& order) const;

    std::vector<Body> m_bodies;
    std::unordered_map<std::string, int> m_byKey;
    std::unordered_map<std::string, std::set<int>> m_bySignature;
    std::vector<std::vector<int>> m_callees;
    std::vector<std::set<std::string>> m_outsideCallees;
};

} // namespace assay
