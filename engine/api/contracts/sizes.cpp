// Buffers that have no capacity parameter, and whose size a query gives.

#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

bool tellsSize(const Function& query)
{
    const bool takesData = std::ranges::any_of(query.parameters, [](const Parameter& each) {
        return each.type.isPointer() && each.type.base != BaseType::Record;
    });
    return query.returns.isInteger() && query.returns.base == BaseType::Integer && !takesData &&
           !speaksOf(query.symbol, Topic::Configuring) &&
           (speaksOf(query.symbol, Topic::Length) || speaksOf(query.symbol, Topic::Bounding) ||
            sharedWords(query.symbol, "sizeof") > 0);
}

// Whether the two are about one object, or the query needs none.
bool isAboutSameObject(const Function& query, const Function& function)
{
    return query.parameters.empty() ||
           std::ranges::any_of(function.parameters, [&](const Parameter& each) {
               return sameBase(each.type, query.parameters.front().type);
           });
}

// `get_rowbytes` for `row`, `sizeofState` for `state`.
bool isNamedAfter(const Function& query, const Parameter& buffer)
{
    const std::vector<std::string> nouns = wordsOfName(buffer.name);
    if (nouns.size() > 1 && sharedWords(buffer.name, query.symbol) == nouns.size())
        return true;
    return !nouns.empty() && nouns.back().size() > 2 &&
           std::ranges::any_of(
               wordsOfName(unqualified(query.symbol)), [&](const std::string& word) {
                   return word.starts_with(nouns.back()) &&
                          (word == nouns.back() ||
                           speaksOf(word.substr(nouns.back().size()), Topic::Length));
               });
}

// `IMAGE_SIZE(image)` for the `buffer` of a function of an `image`.
bool isSizeOfSubject(const Function& query, const Function& function, const Parameter& buffer)
{
    const std::vector<std::string> words = wordsOfName(query.symbol);
    return query.parameters.size() == 1 && query.parameters[0].type.base == BaseType::Record &&
           sharedWords(buffer.name, "buffer buf pixels") > 0 && words.back() == "size" &&
           sharedWords(query.symbol, function.symbol) + 1 == words.size();
}

template <class Test>
const Function* closestQuery(const Library& library, const Function& function, Test test)
{
    const auto merit = [&](const Function& query) {
        return std::pair(sharedWords(query.symbol, function.symbol),
                         -static_cast<int>(query.symbol.size()));
    };
    const Function* best = nullptr;
    for (const ApiFunction& each : library.api.functions) {
        const Function& query = each.function;
        if (&query != &function && !each.deprecated && query.returns.isInteger() && test(query) &&
            tellsSize(query) && (!best || merit(query) > merit(*best)))
            best = &query;
    }
    return best;
}

} // namespace

void learnSizes(Learner& learner)
{
    const Function& function = learner.function();
    for (const Parameter& buffer : function.parameters) {
        if (!buffer.type.isBytePointer() || !isByteBuffer(learner, buffer) ||
            learner.isPaired(buffer) || learner.has(buffer, Property::NulTerminated))
            continue;
        const std::vector<std::string> named = identifiersIn(learner.documentationOf(buffer));
        const Function* documented =
            closestQuery(learner.library(), function, [&](const Function& query) {
                return std::ranges::count(named, query.symbol) > 0;
            });
        const Function* likely =
            closestQuery(learner.library(), function, [&](const Function& query) {
                return isAboutSameObject(query, function) &&
                       (isNamedAfter(query, buffer) || isSizeOfSubject(query, function, buffer));
            });
        if (documented)
            learner.read(claim::SizedBy{buffer.name, documented->key()});
        else if (likely)
            learner.guess(claim::SizedBy{buffer.name, likely->key()});
    }
}

} // namespace assay
