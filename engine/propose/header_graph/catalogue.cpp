#include "engine/propose/header_graph/catalogue.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

template <class Kind>
auto countOf(const Callable& callable)
{
    return std::ranges::count_if(
        callable.needs, [](const Need& need) { return std::holds_alternative<Kind>(need); });
}

// A call binds one resource, so a second new object would have no name to be released by.
bool makesSeveral(const Callable& callable)
{
    const bool returnsOne = callable.function().contract.first<claim::ReturnsOwned>() != nullptr;
    return countOf<need::NewObject>(callable) + (returnsOne ? 1 : 0) > 1;
}

} // namespace

std::optional<Type> productOf(const Callable& callable)
{
    const Function& function = callable.function();
    if (function.contract.first<claim::ReturnsOwned>())
        return function.returns;
    const auto filled = callable.first<need::NewObject>();
    if (!filled)
        return std::nullopt;
    const Type& type = function.parameters[*filled].type;
    return type.indirection == 2 ? pointeeOf(type) : type;
}

bool parsesText(const Callable& maker)
{
    return speaksOf(maker.function().symbol, Topic::Parsing);
}

bool yieldsPieces(const Callable& callable)
{
    const Function& function = callable.function();
    return productOf(callable) && callable.first<need::Object>() && function.contract.failure() &&
           !callable.inputParameter() && speaksOf(function.symbol, Topic::Stepping);
}

Catalogue::Catalogue(const Library& library) : m_library(library)
{
    for (const ApiFunction& function : library.api.functions) {
        auto answer = needsOf(library, function);
        if (const auto* why = std::get_if<Message>(&answer))
            m_uncallable[function.function.symbol] = *why;
        else if (makesSeveral(std::get<Callable>(answer)))
            m_uncallable[function.function.symbol] = text::makesSeveral();
        else
            m_callables.push_back(std::get<Callable>(std::move(answer)));
    }
}

// One struct may serve two purposes, each with its own destructor, as a stream serves an encoder
// and a decoder. Names tell which functions belong together.
bool Catalogue::sameLifecycle(const Type& object, std::string_view one,
                              std::string_view other) const
{
    return m_library.api.record(object) == nullptr ||
           releaserOf(m_library, object, Placement::Inline, one) ==
               releaserOf(m_library, object, Placement::Inline, other);
}

std::vector<const Callable*> Catalogue::makersOf(const Type& object, std::string_view user) const
{
    std::vector<const Callable*> makers;
    for (const Callable& callable : m_callables) {
        const auto product = productOf(callable);
        if (product && product->resolved == object.resolved && callable.function().symbol != user &&
            !yieldsPieces(callable) && sameLifecycle(object, callable.function().symbol, user))
            makers.push_back(&callable);
    }
    std::ranges::sort(makers, {}, [&](const Callable* maker) {
        const bool copies =
            std::ranges::any_of(maker->function().parameters, [&](const auto& each) {
                return each.type.resolved == object.resolved && each.type.indirection == 1 &&
                       !maker->first<need::NewObject>();
            });
        return std::tuple(copies, maker->inputParameter().has_value(),
                          countOf<need::Object>(*maker),
                          -static_cast<int>(affinity(maker->function().symbol, user)),
                          maker->needs.size(), maker->function().symbol.size(), maker);
    });
    return makers;
}

std::vector<const Callable*> Catalogue::usersOf(const Type& object, const Function& maker) const
{
    std::vector<const Callable*> users;
    for (const Callable& callable : m_callables) {
        const Function& function = callable.function();
        const auto first = callable.first<need::Object>();
        if (first && function.parameters[*first].type.resolved == object.resolved &&
            function.role != Role::Destroy && function.role != Role::Reset &&
            !speaksOf(function.symbol, Topic::Destroying) &&
            !speaksOf(function.symbol, Topic::Referencing) &&
            sameLifecycle(object, maker.symbol, function.symbol))
            users.push_back(&callable);
    }
    std::ranges::sort(users, {},
                      [](const Callable* user) { return std::pair(-user->reach(), user); });
    return users;
}

} // namespace assay
