#include "engine/jvm/jvm_reach.h"

#include "engine/jvm/code_map.h"

#include <random>
#include <unordered_map>

namespace assay {
namespace {

constexpr std::size_t mostGroupsInAllSets = 1'500'000; // some 70 MB

struct MethodGroups {
    std::vector<int> groupOf;    // by method
    std::vector<int> statements; // by group
};

// Each function adds a random mark to what it reaches, so equal sums mean the same functions.
MethodGroups groupsByReach(const CodeMap& code, const std::vector<int>& bodies, const Job& job)
{
    std::mt19937_64 marks(code.methods.size());
    std::vector<std::uint64_t> sums(code.methods.size());
    for (const int body : bodies) {
        job.throwIfCancelled();
        if (body < 0)
            continue;
        const std::uint64_t mark = marks();
        for (const int reached : code.reachableFrom({body}))
            sums[reached] += mark;
    }
    MethodGroups groups;
    std::unordered_map<std::uint64_t, int> numbers;
    for (std::size_t method = 0; method < sums.size(); ++method) {
        const int group = numbers.emplace(sums[method], numbers.size()).first->second;
        groups.groupOf.push_back(group);
        groups.statements.resize(numbers.size());
        groups.statements[group] += code.methods[method].statements;
    }
    return groups;
}

// The calls between groups, as a map whose methods they are. To reach one method of a group is to
// reach all, and so all that they call.
CodeMap mapOfGroups(const CodeMap& code, const MethodGroups& groups)
{
    std::vector<std::set<int>> callees(groups.statements.size());
    for (std::size_t method = 0; method < code.methods.size(); ++method) {
        for (const int callee : code.methods[method].callees)
            callees[groups.groupOf[method]].insert(groups.groupOf[callee]);
    }
    CodeMap map;
    for (const std::set<int>& each : callees)
        map.methods.push_back({.callees = {each.begin(), each.end()}});
    return map;
}

} // namespace

void addJvmReach(Library& library, const std::vector<int>& bodies, const Job& job)
{
    const MethodGroups groups = groupsByReach(*library.code, bodies, job);
    const CodeMap map = mapOfGroups(*library.code, groups);
    library.statements = groups.statements;
    std::size_t room = mostGroupsInAllSets;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        job.throwIfCancelled();
        if (bodies[index] < 0)
            continue;
        ApiFunction& each = library.api.functions[index];
        const int self = groups.groupOf[bodies[index]];
        std::vector<int> reached = map.reachableFrom({self});
        int statements = 0;
        for (const int group : reached)
            statements += groups.statements[group];
        each.reach = statements;

        if (const std::size_t share = room / (bodies.size() - index); reached.size() > share) {
            const auto end = reached.begin() + static_cast<std::ptrdiff_t>(share);
            std::ranges::nth_element(reached, end, std::greater(),
                                     [&](int group) { return groups.statements[group]; });
            reached.resize(share);
        }
        room -= reached.size();
        reached.push_back(self);
        BodyEvidence& body = library.bodies[each.function.key()];
        body.behaviour.parameters.resize(each.function.parameters.size());
        body.reaches = {reached.begin(), reached.end()};
        body.self = self;
    }
}

} // namespace assay
