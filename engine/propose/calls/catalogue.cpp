#include "engine/propose/calls/catalogue.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "engine/ordering.h"

namespace assay {
namespace {

auto objectsNeededBy(const Callable& callable)
{
    return std::ranges::count_if(callable.needs, [](const Need& need) {
        return std::holds_alternative<need::Object>(need);
    });
}

// It needs an object like the one that it makes, as a copy or a child does.
bool derives(const Callable& maker, const Type& made)
{
    for (std::size_t index = 0; index < maker.needs.size(); ++index) {
        if (std::holds_alternative<need::Object>(maker.needs[index]) &&
            isKindOf(made, maker.function.parameters[index].type))
            return true;
    }
    return false;
}

} // namespace

bool mayAlter(const Library& library, const Function& function, const Parameter& parameter)
{
    const Type& type = parameter.type;
    const bool isSelf =
        function.form == CallForm::Method && &parameter == &function.parameters.front();
    if (library.target.language == Language::Cxx && !isSelf && type.base == BaseType::Record &&
        !library.api.record(type))
        return type.isPointer() && !type.isConst;
    return mayChange(library, function, parameter);
}

bool parsesText(const Callable& maker)
{
    return speaksOf(maker.function.symbol, Topic::Parsing);
}

bool yieldsPieces(const Callable& callable)
{
    const Function& function = callable.function;
    const auto product = productOf(callable);
    return product && !product->isBorrowed && product->storage != Storage::Object &&
           callable.subjectParameter() && function.contract.failure() &&
           !callable.inputParameter() && speaksOf(function.symbol, Topic::Stepping);
}

bool isEncoder(const Callable& callable)
{
    const auto input = callable.inputParameter();
    const auto* bytes = input ? std::get_if<need::Bytes>(&callable.needs[*input]) : nullptr;
    return bytes != nullptr && !bytes->isEnd &&
           callable.function.parameters[*input].type.isBytePointer() &&
           callable.first<need::Space>() && speaksOf(callable.function.symbol, Topic::Encoding);
}

bool onlyStoresInput(const Callable& entry)
{
    const auto input = entry.inputParameter();
    if (!input || !entry.subjectParameter())
        return false;
    const Function& function = entry.function;
    const Need& need = entry.needs[*input];
    const bool isKept = function.contract.has(function.parameters[*input].name, Property::Retained);
    if (std::holds_alternative<need::Callback>(need) || std::holds_alternative<need::File>(need))
        return function.returns.isVoid();
    return speaksOf(function.symbol, Topic::Configuring) &&
           ((isKept && std::holds_alternative<need::Bytes>(need)) ||
            speaksOf(function.symbol, Topic::Input));
}

Catalogue::Catalogue(const Library& library, Trust trust) : m_library(library), m_trust(trust)
{
    for (const ApiFunction& function : library.api.functions)
        add(readingsOf(library, function, trust), function.function.key());
    for (const VariadicUse& use : library.variadicUses) {
        add(readingsOf(library, use, trust), use.function.key());
        m_uncallable.erase(use.function.key());
        if (m_readings.contains(use.function.key()))
            m_uncallable.erase(use.function.symbol);
    }
    for (auto& [type, users] : m_users) {
        sortStably(users, [](const Usable& each) { return -each.callable->reach(); });
    }
    for (const auto& [type, makers] : m_makers) {
        const auto endsOtherwise = [&first = makers.front()](const Callable* maker) {
            return productOf(*maker)->storage == Storage::Inline &&
                   maker->releaser != first->releaser;
        };
        if (std::ranges::any_of(makers, endsOtherwise))
            m_withSeveralLives.insert(type);
    }
}

void Catalogue::add(std::variant<std::vector<Callable>, Message> answer, const std::string& key)
{
    if (const auto* why = std::get_if<Message>(&answer)) {
        m_uncallable[key] = *why;
        return;
    }
    const auto [entry, isNew] =
        m_readings.emplace(key, std::get<std::vector<Callable>>(std::move(answer)));
    if (!isNew)
        return;
    const Callable& callable = entry->second.front();
    const Function& function = callable.function;
    const auto isReleased = [&](const Parameter& each) {
        return function.contract.has(each.name, Property::Released);
    };
    if (function.form == CallForm::Destructor ||
        std::ranges::any_of(function.parameters, isReleased))
        return;
    m_callables.push_back(&callable);
    if (const auto product = productOf(callable); product && !yieldsPieces(callable)) {
        m_makers[product->pointer.resolved].push_back(&callable);
        for (const std::string& ancestor : product->pointer.bases)
            m_makers[ancestor].push_back(&callable);
    }
    for (std::size_t index = 0; index < callable.needs.size(); ++index) {
        const Parameter& parameter = callable.function.parameters[index];
        if (std::holds_alternative<need::Object>(callable.needs[index]))
            m_users[parameter.type.resolved].push_back(
                {&callable, index, takesOver(function, parameter)});
    }
}

const Callable* Catalogue::callable(std::string_view key) const
{
    const auto found = m_readings.find(key);
    return found == m_readings.end() ? nullptr : &found->second.front();
}

std::span<const Callable> Catalogue::readings(const Callable& callable) const
{
    return m_readings.at(callable.function.key());
}

bool Catalogue::changes(const Callable& callable, std::size_t parameter) const
{
    return mayAlter(m_library, callable.function, callable.function.parameters[parameter]);
}

// One struct may serve two purposes, each with its own destructor, as a stream serves an encoder
// and a decoder. Names tell which functions belong together.
bool Catalogue::sameLifecycle(const Type& object, std::string_view one,
                              std::string_view other) const
{
    return !m_withSeveralLives.contains(object.resolved) ||
           releaserOf(m_library, object, Placement::Inline, one) ==
               releaserOf(m_library, object, Placement::Inline, other);
}

std::vector<const Callable*> Catalogue::makersOf(const Type& object, std::string_view user) const
{
    const auto found = m_makers.find(object.resolved);
    if (found == m_makers.end())
        return {};
    const auto orderOf = [&](const Callable& maker) {
        const Function& function = maker.function;
        const Product product = *productOf(maker);
        return std::tuple(derives(maker, product.pointer), product.isBorrowed, function.variadic,
                          function.form != CallForm::Constructor,
                          maker.inputParameter().has_value(), objectsNeededBy(maker),
                          -static_cast<int>(sharedWords(function.symbol, user)),
                          -static_cast<int>(affinity(function.symbol, user)), maker.needs.size(),
                          function.symbol.size());
    };
    std::vector<const Callable*> makers = found->second;
    std::erase_if(makers, [&](const Callable* maker) {
        const Function& function = maker->function;
        return function.key() == user || !sameLifecycle(object, function.symbol, user) ||
               (isStandard(object) && !isStandard(function));
    });
    sortStably(makers, [&](const Callable* maker) { return orderOf(*maker); });
    return makers;
}

std::vector<Usable> Catalogue::usersOf(const Type& object, std::string_view maker) const
{
    std::vector<Usable> users = takersOf(object, maker);
    std::erase_if(users, [](const Usable& use) { return use.takesItOver; });
    return users;
}

std::vector<Usable> Catalogue::takersOf(const Type& object, std::string_view maker) const
{
    std::vector<std::string> types{object.resolved};
    types.insert(types.end(), object.bases.begin(), object.bases.end());
    std::vector<Usable> users;
    for (const std::string& type : types) {
        const auto found = m_users.find(type);
        if (found == m_users.end())
            continue;
        std::ranges::copy_if(found->second, std::back_inserter(users), [&](const Usable& use) {
            const Function& function = use.callable->function;
            const Type& wanted = function.parameters[use.parameter].type;
            return (!object.isConst || wanted.isConst || !wanted.isPointer()) &&
                   sameLifecycle(object, maker, function.symbol);
        });
    }
    return users;
}

} // namespace assay
