#include "engine/lift/tested_facts.h"

#include "engine/api/vocabulary.h"

namespace assay::usage {
namespace {

using FactsByKey = std::multimap<std::string, Fact>;

// With several null pointers, or one that has a size, the call may have stopped before using it.
void addNullable(const Event& call, FactsByKey& facts)
{
    const Function& function = *call.function;
    if (std::ranges::count(call.terms, Holds::Null, &Term::holds) != 1)
        return;
    const auto at = static_cast<std::size_t>(
        std::ranges::find(call.terms, Holds::Null, &Term::holds) - call.terms.begin());
    const bool hasZero = std::ranges::any_of(call.terms, [](const Term& term) {
        return term.holds == Holds::Literal && term.number == 0;
    });
    if (at >= function.parameters.size() || !call.terms[at].text.empty() ||
        (hasZero && function.parameters[at].type.isBytePointer()))
        return;
    facts.emplace(function.key(), Fact{claim::Has{function.parameters[at].name, Property::Nullable},
                                       FactSource::Tested, call.location});
}

struct OwnershipSeen {
    FactsByKey facts;
    std::set<std::pair<std::string, std::string>> releasedAfter; // by key and parameter

    void read(const std::vector<const Event*>& calls)
    {
        std::map<std::string, const Event*> releases;
        std::set<std::string> owned;
        std::set<std::string> referenced;
        for (const Event* call : calls) {
            for (const std::string& identity : releasedBy(*call))
                releases.emplace(identity, call);
            if (call->function->contract.first<claim::ReturnsOwned>())
                owned.insert(identityOfResult(call->id));
            if (speaksOf(call->function->symbol, Topic::Referencing) && !call->terms.empty())
                referenced.insert(identityOf(call->terms.front()));
        }
        for (const Event* call : calls) {
            const Function& function = *call->function;
            const std::string result = identityOfResult(call->id);
            if (releases.contains(result) && !referenced.contains(result) &&
                function.returns.isPointer())
                facts.emplace(function.key(),
                              Fact{claim::ReturnsOwned{releases.at(result)->function->symbol},
                                   FactSource::Tested, call->location});
            if (call->terms.empty() || !releases.contains(identityOf(call->terms.front())))
                continue;
            for (std::size_t at = 1; at < function.parameters.size(); ++at) {
                const std::string& name = function.parameters[at].name;
                const std::string argument = identityOf(call->terms[at]);
                if (releases.contains(argument))
                    releasedAfter.emplace(function.key(), name);
                else if (owned.contains(argument) && !function.parameters[at].type.isConst)
                    facts.emplace(function.key(), Fact{claim::Has{name, Property::TakenOver},
                                                       FactSource::Tested, call->location});
            }
        }
    }
};

} // namespace

void learnTestedFacts(Library& library, const std::vector<Trace>& traces)
{
    FactsByKey nullable;
    OwnershipSeen ownership;
    for (const Trace& trace : traces) {
        std::vector<const Event*> calls = allEvents(trace.events);
        std::erase_if(calls, [](const Event* event) { return event->function == nullptr; });
        for (const Event* call : calls)
            addNullable(*call, nullable);
        ownership.read(calls);
    }
    for (ApiFunction& each : library.api.functions) {
        Function& function = each.function;
        const std::string key = function.key();
        for (auto [fact, end] = nullable.equal_range(key); fact != end; ++fact)
            function.contract.learn(fact->second);
        if (library.bodyOf(function))
            continue;
        for (auto [fact, end] = ownership.facts.equal_range(key); fact != end; ++fact) {
            if (!ownership.releasedAfter.contains({key, subjectOf(fact->second.claim)}))
                function.contract.learn(fact->second);
        }
    }
}

} // namespace assay::usage
