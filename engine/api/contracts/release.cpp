// Which functions are destructors, and of which of their parameters.
#include "engine/api/contracts/contracts.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

// Beside a function that says it destroys, one that closes or ends is only a step towards that.
bool hasPlainDestructor(const Api& api, const Type& object)
{
    return std::ranges::any_of(api.functions, [&](const ApiFunction& each) {
        const std::vector<Parameter>& parameters = each.function.parameters;
        return parameters.size() == 1 && parameters[0].type.resolved == object.resolved &&
               speaksOf(each.function.symbol, Topic::Destroying);
    });
}

bool isObject(const Parameter& parameter)
{
    return parameter.type.isPointer() && !parameter.type.isReference &&
           parameter.type.base != BaseType::Function;
}

void learnOfOnlyParameter(Learner& learner, const Parameter& object)
{
    const Function& function = learner.function();
    const bool frees = learner.shows(object, Use::Freed);
    const bool destroys = speaksOf(function.symbol, Topic::Destroying);
    const bool cleansUp = speaksOf(function.symbol, Topic::CleaningUp) && !object.type.isConst &&
                          object.type.base == BaseType::Record &&
                          (frees || !hasPlainDestructor(learner.library().api, object.type));
    const claim::Has released{object.name, Property::Released};
    if (frees)
        learner.infer(released);
    else if (learner.shows(object, Use::FreedInside) && (destroys || cleansUp) &&
             (object.type.indirection == 2 || learner.library().api.record(object.type)))
        learner.infer(released);
    else if ((learner.body() ? destroys && object.type.base == BaseType::Record
                             : destroys || cleansUp) &&
             !speaksOf(function.symbol, Topic::Fetching))
        learner.guess(released);
}

// `destroy(&a, &b)` releases both, and `free_child(parent, child)` its last.
void learnOfSeveralParameters(Learner& learner)
{
    const std::vector<Parameter>& all = learner.function().parameters;
    for (const Parameter& object : all) {
        const claim::Has released{object.name, Property::Released};
        const bool isAddress = object.type.indirection == 2;
        if (!isObject(object) || isUserData(learner.function(), object))
            continue;
        if (learner.shows(object, isAddress ? Use::FreedInside : Use::Freed))
            learner.infer(released);
        else if (!learner.body() && learner.function().returns.isVoid() && !object.type.isConst &&
                 (isAddress || &object == &all.back()) && std::ranges::all_of(all, isObject))
            learner.guess(released);
    }
}

} // namespace

void learnRelease(Learner& learner)
{
    const Function& function = learner.function();
    if (function.parameters.empty() || function.returns.isPointer())
        return;
    const Parameter& first = function.parameters.front();
    if (function.form == CallForm::Destructor)
        learner.declare(claim::Has{first.name, Property::Released});
    else if (function.form != CallForm::Free)
        return;
    else if (function.parameters.size() == 1 && isObject(first))
        learnOfOnlyParameter(learner, first);
    else if (speaksOf(function.symbol, Topic::Destroying) &&
             !speaksOf(function.symbol, Topic::Configuring))
        learnOfSeveralParameters(learner);
}

} // namespace assay
