#include "engine/propose/calls/readings.h"

#include "engine/api/lifecycles.h"
#include "engine/api/special_types.h"
#include "engine/api/vocabulary.h"
#include "engine/propose/calls/c_functions.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

using Readings = std::variant<std::vector<Callable>, Message>;
using Fixed = std::map<std::string, Value>;

bool returnsOwned(const Function& function)
{
    return function.contract.first<claim::ReturnsOwned>() != nullptr;
}

bool returnsData(const Function& function)
{
    return function.returns.isPointer() && function.returns.base != BaseType::Function;
}

std::optional<Message> whyNotCalled(const Library& library, const ApiFunction& api, Trust trust)
{
    const std::string& symbol = api.function.symbol;
    if (isCompiledOut(library, api))
        return text::notDefined();
    if (api.deprecated)
        return text::isDeprecated();
    const Fact* state = api.function.contract.first<claim::NeedsState>();
    if (state && (trust == Trust::Facts || state->source != FactSource::Inferred))
        return text::needsState();
    if (const auto parts = wordsOfName(symbol); !parts.empty() && parts.back() == "internal")
        return text::isInternal();
    if (symbol.ends_with('_')) {
        if (const auto* macro = library.api.function(symbol.substr(0, symbol.size() - 1)))
            return text::isBehindMacro(macro->function.symbol);
    }
    return std::nullopt;
}

const Function* releaserFor(const Library& library, const Function& maker, const Product& product)
{
    if (product.isBorrowed)
        return nullptr;
    if (const Fact* owned = maker.contract.first<claim::ReturnsOwned>()) {
        const std::string& key = std::get<claim::ReturnsOwned>(owned->claim).releasedBy;
        if (const ApiFunction* named = library.api.function(key))
            return &named->function;
    }
    const bool isInline = product.storage == Storage::Inline;
    const Function* releaser = releaserOf(
        library, product.pointer, isInline ? Placement::Inline : Placement::Heap, maker.symbol);
    const bool isPlainMemory = product.pointer.base != BaseType::Record;
    return releaser || isInline || !isPlainMemory ? releaser : &cFree();
}

std::optional<Message> whyResultIsUnusable(const Library& library, const Callable& callable)
{
    const Function& function = callable.function;
    const Type& result = function.returns;
    if (result.isPointer() && returnsOwned(function)) {
        if (callable.releaser == nullptr)
            return text::resultHasNoReleaser();
        return result.indirection > 1 ? std::optional(text::resultIsNested()) : std::nullopt;
    }
    const Record* record = result.isPointer() ? nullptr : library.api.record(result);
    const bool holdsMemory = record && std::ranges::any_of(record->fields, [](const auto& field) {
                                 return field.type.isPointer() && !field.type.isConst;
                             });
    const bool isBorrowed = function.contract.first<claim::ReturnsBorrowed>() != nullptr;
    if ((holdsMemory && !callable.releaser) || (returnsData(function) && !isBorrowed))
        return text::resultOwnerUnknown();
    return std::nullopt;
}

// A call binds one resource, so a second new object would have no name to be released by.
bool makesSeveral(const Callable& callable)
{
    const auto filled = std::ranges::count_if(callable.needs, [](const Need& need) {
        return std::holds_alternative<need::NewObject>(need);
    });
    return filled + (returnsOwned(callable.function) ? 1 : 0) > 1;
}

std::variant<Callable, Message> read(const Library& library, Callable callable, const Fixed& fixed,
                                     Trust trust)
{
    const Function& function = callable.function;
    for (const Parameter& parameter : function.parameters) {
        const auto given = fixed.find(parameter.name);
        auto answer = given == fixed.end() ? needOf(library, function, parameter, trust)
                                           : Need(need::Scalar{given->second});
        if (const auto* why = std::get_if<Message>(&answer); why && !parameter.hasDefault)
            return *why;
        const auto* need = std::get_if<Need>(&answer);
        callable.needs.push_back(need ? *need : need::Scalar{value::Default{}});
    }
    if (makesSeveral(callable))
        return text::makesSeveral();
    if (const auto product = productOf(callable))
        callable.releaser = releaserFor(library, function, *product);
    if (const auto why = whyResultIsUnusable(library, callable))
        return *why;
    return callable;
}

bool isSettled(const Fact* fact)
{
    return fact != nullptr && fact->source > FactSource::Inferred;
}

// The function as it would be if `claim` held in place of the facts that `contradicts` picks.
Callable supposing(Callable callable, const std::optional<Claim>& claim, const auto& contradicts)
{
    std::vector<Fact>& facts = callable.function.contract.facts;
    std::erase_if(facts, [&](const Fact& fact) { return contradicts(fact.claim); });
    if (claim) {
        facts.push_back({*claim, FactSource::Guessed});
        callable.doubts.push_back(*claim);
    }
    return callable;
}

void addRivalsOnResult(const Library& library, const Callable& stated,
                       std::vector<Callable>& rivals)
{
    const Function& function = stated.function;
    const Fact* owned = function.contract.first<claim::ReturnsOwned>();
    const Fact* borrowed = function.contract.first<claim::ReturnsBorrowed>();
    if (!returnsData(function) || function.returns.isReference || isSettled(owned) ||
        isSettled(borrowed))
        return;
    const auto isAboutOwner = [](const Claim& claim) {
        return std::holds_alternative<claim::ReturnsOwned>(claim) ||
               std::holds_alternative<claim::ReturnsBorrowed>(claim);
    };
    if (borrowed == nullptr)
        rivals.push_back(supposing(stated, claim::ReturnsBorrowed{}, isAboutOwner));
    const Function* releaser = releaserFor(library, function, {function.returns});
    if (owned == nullptr && releaser && !function.returns.isConst)
        rivals.push_back(supposing(stated, claim::ReturnsOwned{releaser->key()}, isAboutOwner));
}

void addRivalsOnParameter(const Library& library, const Callable& stated,
                          const Parameter& parameter, std::vector<Callable>& rivals)
{
    const Function& function = stated.function;
    const bool mayBeTaken = takesOver(function, parameter) ||
                            library.shows(function, parameter, Use::KeptByOther) ||
                            library.shows(function, parameter, Use::KeptByResult);
    if (!mayBeTaken || parameter.type.base != BaseType::Record || parameter.type.isConst ||
        parameter.type.indirection != 1 || parameter.type.isReference ||
        &parameter == &function.parameters.front())
        return;
    const auto isAboutTaking = [&](const Claim& claim) {
        return claim == Claim(claim::Has{parameter.name, Property::TakenOver}) ||
               claim == Claim(claim::Has{parameter.name, Property::TakenOnSuccess});
    };
    for (const Property property : {Property::TakenOnSuccess, Property::TakenOver}) {
        const bool canTell = property == Property::TakenOver || function.contract.failure();
        if (canTell && !function.contract.has(parameter.name, property))
            rivals.push_back(
                supposing(stated, claim::Has{parameter.name, property}, isAboutTaking));
    }
    if (takesOver(function, parameter))
        rivals.push_back(supposing(stated, std::nullopt, isAboutTaking));
}

// What a call leaves in an argument may be the caller's to release, or may not.
void addRivalOnOutput(const Library& library, const Callable& stated, const Parameter& parameter,
                      std::vector<Callable>& rivals)
{
    const Function& function = stated.function;
    const Type& type = parameter.type;
    const Claim filled = claim::Has{parameter.name, Property::Filled};
    const Fact* known = function.contract.find(filled);
    const bool takesPointer =
        type.indirection == 2 && (type.base == BaseType::Byte || type.base == BaseType::Record);
    const bool takesStruct = type.indirection == 1 && &parameter != &function.parameters.front() &&
                             library.api.record(type) &&
                             releaserOf(library, type, Placement::Inline, function.symbol);
    if (type.isConst || (!takesPointer && !takesStruct) || isSettled(known) ||
        returnsOwned(function))
        return;
    rivals.push_back(supposing(stated, known ? std::nullopt : std::optional(filled),
                               [&](const Claim& claim) { return claim == filled; }));
}

Readings readingsOf(const Library& library, Callable stated, const Fixed& fixed, Trust trust)
{
    std::vector<Callable> rivals;
    if (trust == Trust::Probes) {
        // An assertion about an object's state mostly holds of any object that the library made.
        std::erase_if(stated.function.contract.facts, [](const Fact& fact) {
            return std::holds_alternative<claim::NeedsState>(fact.claim);
        });
        addRivalsOnResult(library, stated, rivals);
        for (const Parameter& parameter : stated.function.parameters) {
            addRivalsOnParameter(library, stated, parameter, rivals);
            addRivalOnOutput(library, stated, parameter, rivals);
        }
    }
    for (const Fact& fact : stated.function.contract.facts) {
        if (fact.isGuess() && !std::holds_alternative<claim::Range>(fact.claim))
            stated.doubts.push_back(fact.claim);
    }
    rivals.insert(rivals.begin(), std::move(stated));

    std::vector<Callable> readings;
    std::optional<Message> firstWhy;
    for (Callable& rival : rivals) {
        auto answer = read(library, std::move(rival), fixed, trust);
        if (auto* callable = std::get_if<Callable>(&answer))
            readings.push_back(std::move(*callable));
        else if (!firstWhy)
            firstWhy = std::get<Message>(answer);
    }
    return readings.empty() ? Readings(*firstWhy) : std::move(readings);
}

} // namespace

Readings readingsOf(const Library& library, const ApiFunction& function, Trust trust)
{
    if (const auto why = whyNotCalled(library, function, trust))
        return *why;
    if (function.function.variadic)
        return text::isVariadic();
    return readingsOf(library, Callable{&function, function.function}, {}, trust);
}

Readings readingsOf(const Library& library, const VariadicUse& use, Trust trust)
{
    const ApiFunction* function = library.api.function(use.function.symbol);
    if (function == nullptr)
        return text::notDefined();
    if (const auto why = whyNotCalled(library, *function, trust))
        return *why;
    // What is known of the function itself holds for each use.
    Callable stated{function, use.function};
    for (const Fact& fact : function->function.contract.facts)
        stated.function.contract.learn(fact);
    return readingsOf(library, std::move(stated), use.fixed, trust);
}

std::optional<Product> productOf(const Callable& callable)
{
    const Function& function = callable.function;
    const Type& result = function.returns;
    if (const auto filled = callable.first<need::NewObject>()) {
        const Type& type = function.parameters[*filled].type;
        return type.indirection == 2 ? Product{pointeeOf(type), Storage::OutParam}
                                     : Product{type, Storage::Inline};
    }
    if (result.base == BaseType::Record && !result.isPointer())
        return Product{pointerTo(result), Storage::Object};
    if (returnsOwned(function))
        return Product{result};
    const bool isIterator =
        result.base == BaseType::Void && speaksOf(function.symbol, Topic::Iterator);
    if (result.indirection == 1 && (result.base == BaseType::Record || isIterator)) {
        return Product{heldAs(result), Storage::Handle, true};
    }
    return std::nullopt;
}

} // namespace assay
