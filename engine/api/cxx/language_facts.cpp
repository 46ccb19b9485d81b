#include "engine/api/cxx/language_facts.h"

#include "engine/api/cxx/members.h"

#include <algorithm>

namespace assay {
namespace {

bool isConstText(const Type& type)
{
    return type.isText() && type.isConst && !type.isReference;
}

// Whether something else among the parameters could say where a text ends.
bool mayMeasureText(const Function& function)
{
    const auto texts = std::ranges::count_if(function.parameters, isConstText, &Parameter::type);
    return texts > 1 || std::ranges::any_of(function.parameters, [](const Parameter& each) {
               return each.type.base == BaseType::Integer;
           });
}

// `template <class Iterator> parse(Iterator first, Iterator last)`, made for bytes.
std::optional<claim::End> rangeOfIterators(const Function& function)
{
    const auto first = std::ranges::adjacent_find(
        function.parameters, [](const Parameter& left, const Parameter& right) {
            return isConstText(left.type) && isConstText(right.type);
        });
    if (!function.symbol.ends_with("<const char *>") || first == function.parameters.end())
        return std::nullopt;
    return claim::End{first->name, std::next(first)->name};
}

void learnOf(ApiFunction& subject, const Api& api)
{
    Function& function = subject.function;
    const auto declare = [&](Claim claim) {
        const bool isPlaced = !subject.declaredAt.file.empty();
        function.contract.learn({std::move(claim), FactSource::Declared,
                                 isPlaced ? std::optional(subject.declaredAt) : std::nullopt});
    };
    for (const Parameter& parameter : function.parameters) {
        if (parameter.type.isReference)
            declare(claim::Has{parameter.name, Property::NonNull});
        else if (isConstText(parameter.type) && !mayMeasureText(function))
            declare(claim::Has{parameter.name, Property::NulTerminated});
    }
    if (const auto range = rangeOfIterators(function))
        declare(*range);
    if (function.form == CallForm::Method)
        declare(claim::Has{function.parameters.front().name, Property::NonNull});
    if (function.form == CallForm::Destructor)
        declare(claim::Has{function.parameters.front().name, Property::Released});

    const Type& result = function.returns;
    if (result.isReference) {
        declare(claim::ReturnsBorrowed{});
    } else if (result.base == BaseType::Record && !result.isPointer()) {
        if (const ApiFunction* destructor = api.function(destructorOf(result).key()))
            declare(claim::ReturnsOwned{destructor->function.key()});
    }
}

} // namespace

void learnLanguageFacts(Api& api)
{
    for (ApiFunction& each : api.functions) {
        if (!each.function.overload.empty() || each.function.form != CallForm::Free)
            learnOf(each, api);
    }
}

} // namespace assay
