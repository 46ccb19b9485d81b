#include "engine/propose/jvm/java_catalogue.h"

#include "engine/ordering.h"
#include "engine/propose/jvm/java_words.h"
#include "model/api/java_types.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

constexpr int deepestMaking = 3;
constexpr std::size_t makersWeighed = 16;

// What it adds to the cost of an object.
constexpr int costOfMaker = 10;
constexpr int costOfArgument = 2;
constexpr int costOfData = 6; // it may be refused
constexpr int costOfFactory = 1;
constexpr int costOfSubclass = 4;
constexpr int costOfDeprecation = 8;

bool makesObjects(const JavaCallable& callable)
{
    const Function& function = callable.function();
    if (function.returns.base != BaseType::Record || function.returns.resolved == javaObject ||
        callable.reachesOut || callable.first<supply::File>())
        return false;
    if (!callable.isMethod())
        return true;
    // Any other method hands out a part of its object, which may be null or shared.
    const std::string_view name = lastNameOf(function.symbol);
    const bool builds =
        says(name, JavaWord::Building) && (name == "get" || !name.starts_with("get"));
    return !isFluent(function) && (builds || name.starts_with("new"));
}

std::vector<std::string> namesOfTypeAndBases(const Type& type)
{
    std::vector<std::string> names{type.resolved};
    names.insert(names.end(), type.bases.begin(), type.bases.end());
    return names;
}

bool isSetter(const JavaCallable& callable)
{
    const Function& function = callable.function();
    return callable.isMethod() && (isFluent(function) || says(function, JavaWord::Setting));
}

} // namespace

JavaCatalogue::JavaCatalogue(const Library& library) : m_library(library), m_supplier(library)
{
    for (const ApiFunction& each : library.api.functions) {
        auto answer = m_supplier.callableFor(each);
        if (auto* callable = std::get_if<JavaCallable>(&answer))
            m_callables.push_back(std::move(*callable));
        else
            m_refused.emplace(each.function.key(), std::get<Message>(std::move(answer)));
    }
    for (const JavaCallable& callable : m_callables) {
        m_byKey.emplace(callable.function().key(), &callable);
        if (callable.isUnderTest && callable.function().role != Role::Destroy)
            indexUses(callable);
    }
    findMakers();
}

void JavaCatalogue::indexUses(const JavaCallable& callable)
{
    for (std::size_t index = 0; index < callable.supplies.size(); ++index) {
        const auto* object = std::get_if<supply::Object>(&callable.supplies[index]);
        if (object == nullptr)
            continue;
        if (object->type.resolved != javaObject)
            m_uses[object->type.resolved].push_back({&callable, index});
        else if (says(callable.function(), JavaWord::Producing))
            m_serialisers.push_back({&callable, index});
    }
    if (isSetter(callable))
        ++m_setters[callable.function().parameters.front().type.resolved];
}

std::optional<int> JavaCatalogue::costOf(const JavaCallable& maker) const
{
    int cost = costOfMaker + (maker.api->deprecated ? costOfDeprecation : 0) +
               (maker.function().form == CallForm::Constructor ? 0 : costOfFactory);
    for (const Supply& each : maker.supplies) {
        cost += costOfArgument + (std::holds_alternative<supply::Data>(each) ? costOfData : 0);
        const auto* object = std::get_if<supply::Object>(&each);
        if (object == nullptr || object->type.resolved == javaObject)
            continue;
        const auto known = m_costs.find(object->type.resolved);
        if (known == m_costs.end())
            return std::nullopt;
        cost += known->second;
    }
    return cost;
}

// Each round makes objects from those of the rounds before. Costs only fall, and a maker costs more
// than any of its arguments, so the simplest makers never go round in a circle.
void JavaCatalogue::findMakers()
{
    std::vector<const JavaCallable*> candidates;
    for (const JavaCallable& callable : m_callables) {
        if (makesObjects(callable))
            candidates.push_back(&callable);
    }
    std::map<std::string, std::vector<std::pair<int, const JavaCallable*>>> offers;
    for (int round = 0; round < deepestMaking; ++round) {
        offers.clear();
        for (const JavaCallable* maker : candidates) {
            const std::optional<int> cost = costOf(*maker);
            const Type& made = maker->function().returns;
            for (const std::string& name :
                 cost ? namesOfTypeAndBases(made) : std::vector<std::string>())
                offers[name].emplace_back(*cost + (name == made.resolved ? 0 : costOfSubclass),
                                          maker);
        }
        for (const auto& [name, makers] : offers)
            m_costs[name] = std::ranges::min(makers).first;
    }
    for (auto& [name, makers] : offers) {
        sortStably(makers, [](const auto& offer) { return offer.first; });
        for (const auto& [cost, maker] : makers)
            m_makers[name].push_back(maker);
    }
}

const JavaCallable* JavaCatalogue::callable(std::string_view key) const
{
    const auto found = m_byKey.find(key);
    return found == m_byKey.end() ? nullptr : found->second;
}

std::span<const JavaCallable* const> JavaCatalogue::makersOf(const Type& type) const
{
    const auto found = m_makers.find(type.resolved);
    return found == m_makers.end() ? std::span<const JavaCallable* const>() : found->second;
}

int JavaCatalogue::settersBehind(const JavaCallable& maker) const
{
    int setters = 0;
    for (const Supply& each : maker.supplies) {
        const auto* object = std::get_if<supply::Object>(&each);
        if (object == nullptr || object->type.resolved == maker.function().returns.resolved)
            continue;
        const auto found = m_setters.find(object->type.resolved);
        setters += found == m_setters.end() ? 0 : found->second;
    }
    return setters;
}

const JavaCallable* JavaCatalogue::richestMakerOf(const Type& type) const
{
    const auto makers = makersOf(type);
    if (makers.empty())
        return nullptr;
    return std::ranges::max(
        makers.first(std::min(makers.size(), makersWeighed)), {},
        [&](const JavaCallable* maker) { return maker->input ? -1 : settersBehind(*maker); });
}

const JavaCallable* JavaCatalogue::carrierOf(const Type& type) const
{
    for (const JavaCallable* maker : makersOf(type)) {
        const Function& function = maker->function();
        if (function.form == CallForm::Constructor && maker->arity() == 1 && maker->input &&
            function.parameters.front().type.resolved == "byte[]")
            return maker;
    }
    return nullptr;
}

const supply::Object* JavaCatalogue::missingObject(const JavaCallable& callable,
                                                   std::span<const std::size_t> given) const
{
    for (std::size_t index = 0; index < callable.supplies.size(); ++index) {
        const auto* object = std::get_if<supply::Object>(&callable.supplies[index]);
        if (object == nullptr || std::ranges::count(given, index) > 0 ||
            m_makers.contains(object->type.resolved))
            continue;
        const Function& function = callable.function();
        const bool isReceiver = callable.isMethod() && index == 0;
        const bool hasStandIn =
            object->type.resolved == javaObject ||
            function.contract.has(function.parameters[index].name, Property::Nullable);
        if (isReceiver || !hasStandIn)
            return object;
    }
    return nullptr;
}

bool JavaCatalogue::canCall(const JavaCallable& callable, std::span<const std::size_t> given) const
{
    return missingObject(callable, given) == nullptr;
}

std::vector<JavaUse> JavaCatalogue::usesOf(const Type& type) const
{
    std::vector<JavaUse> uses;
    for (const std::string& name : namesOfTypeAndBases(type)) {
        if (const auto found = m_uses.find(name); found != m_uses.end())
            uses.insert(uses.end(), found->second.begin(), found->second.end());
    }
    const auto depthOf = [](const JavaUse& use) {
        return use.callable->function().parameters[use.parameter].type.bases.size();
    };
    sortStably(uses, [&](const JavaUse& use) { return -static_cast<int>(depthOf(use)); });
    std::set<std::string> signatures;
    std::vector<JavaUse> nearest;
    for (const JavaUse& use : uses) {
        const Function& function = use.callable->function();
        const bool isOwnMethod = use.callable->isMethod() && use.parameter == 0;
        if (!isOwnMethod ||
            signatures.insert(std::string(lastNameOf(function.symbol)) + function.overload).second)
            nearest.push_back(use);
    }
    return nearest;
}

const Function* JavaCatalogue::overrideIn(const Type& type, const Function& inherited) const
{
    const std::string member = "." + std::string(lastNameOf(inherited.symbol)) + inherited.overload;
    for (const std::string& name : namesOfTypeAndBases(type)) {
        const JavaCallable* found = callable(name + member);
        if (found != nullptr && found->isUnderTest && found->isMethod())
            return &found->function();
    }
    return nullptr;
}

// An object that nothing makes may still be a result, and so the subject of an extension.
std::map<std::string, Message> JavaCatalogue::uncallable() const
{
    std::set<std::string> results;
    for (const JavaCallable& callable : m_callables) {
        const Type& returned = callable.function().returns;
        if (results.insert(returned.resolved).second)
            results.insert(returned.bases.begin(), returned.bases.end());
        for (const std::string& argument : javaTypeArguments(returned))
            results.insert(typeNamed(argument).resolved);
    }
    std::map<std::string, Message> reasons = m_refused;
    for (const JavaCallable& callable : m_callables) {
        const supply::Object* missing = missingObject(callable, {});
        if (missing == nullptr || results.contains(missing->type.resolved))
            continue;
        const auto parameter =
            std::ranges::find_if(callable.function().parameters, [&](const Parameter& each) {
                return each.type.resolved.starts_with(missing->type.resolved);
            });
        reasons.emplace(callable.function().key(),
                        text::nothingMakes(parameter->name, missing->type.resolved));
    }
    return reasons;
}

} // namespace assay
