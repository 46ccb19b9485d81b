#include "engine/api/contracts/contracts.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "model/text/characters.h"

namespace assay {
namespace {

Role roleOf(const Learner& learner)
{
    const Function& function = learner.function();
    const auto anyParameter = [&](Property property) {
        return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
            return function.contract.has(parameter.name, property);
        });
    };
    if (anyParameter(Property::Released))
        return Role::Destroy;
    if (function.contract.first<claim::ReturnsOwned>() || anyParameter(Property::Filled) ||
        initialisesFirstParameter(learner.library(), function))
        return Role::Create;
    if (speaksOf(function.symbol, Topic::Resetting))
        return Role::Reset;
    if (function.contract.first<claim::Length>() || anyParameter(Property::NulTerminated))
        return Role::Consume;
    const bool changesAnObject = std::ranges::any_of(function.parameters, [&](const auto& each) {
        return each.type.base == BaseType::Record && mayChange(learner.library(), function, each);
    });
    return changesAnObject || function.returns.isVoid() ? Role::Consume : Role::Query;
}

} // namespace

bool Learner::isDocumentedAs(std::initializer_list<std::string_view> phrases) const
{
    std::string text = lowered(m_subject.documentation);
    std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '-'; }, ' ');
    return std::ranges::any_of(phrases,
                               [&](auto phrase) { return text.find(phrase) != std::string::npos; });
}

void learnContracts(Library& library)
{
    // Who owns a result depends on what can release it, so every destructor is known first.
    for (ApiFunction& each : library.api.functions) {
        Learner learner(library, each);
        learnRelease(learner);
    }
    for (ApiFunction& each : library.api.functions) {
        Learner learner(library, each);
        learnBuffers(learner);
        learnNulls(learner);
        learnOwnership(learner);
        learnFailure(learner);
        each.function.role = roleOf(learner);
    }
}

} // namespace assay
