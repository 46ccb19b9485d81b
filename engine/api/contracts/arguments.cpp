// What becomes of the pointers that a function is given: filled, taken over, counted or kept.
#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

bool isOutput(const Learner& learner, const Parameter& parameter)
{
    return speaksOf(parameter.name, Topic::Output) && learner.shows(parameter, Use::Written);
}

void learnFilledAddress(Learner& learner, const Parameter& parameter)
{
    const Function& function = learner.function();
    const bool seen = learner.shows(parameter, Use::Filled);
    const bool isUnseen =
        !learner.body() || (isOutput(learner, parameter) && !learner.shows(parameter, Use::Read) &&
                            speaksOf(function.symbol, Topic::Producing));
    const bool likely =
        isUnseen && !learner.isPaired(parameter) && !speaksOf(function.symbol, Topic::Fetching) &&
        (parameter.type.base == BaseType::Record
             ? releaserOf(learner.library(), pointeeOf(parameter.type), Placement::Heap,
                          function.symbol) != nullptr
             : speaksOf(parameter.name, Topic::Output) || learner.isDocumentedAs({"allocated"}));
    // A second array is usually a part of the first one's memory.
    const bool isSecond = parameter.type.base == BaseType::Integer &&
                          std::ranges::any_of(function.parameters, [&](const Parameter& each) {
                              return learner.has(each, Property::Filled);
                          });
    if ((seen || likely) && !isSecond)
        learner.conclude(claim::Has{parameter.name, Property::Filled}, seen);
}

void learnFilling(Learner& learner, const Parameter& parameter)
{
    const Library& library = learner.library();
    const Function& function = learner.function();
    if (parameter.type.isConst)
        return;
    if (parameter.type.indirection >= 2)
        return learnFilledAddress(learner, parameter);
    const bool isFirst = &parameter == &function.parameters.front();
    const bool isCopy = isOutput(learner, parameter) && sharedWords(function.symbol, "copy") > 0;
    const bool setsUp = isFirst          ? initialisesFirstParameter(library, function) || isCopy
                        : learner.body() ? learner.shows(parameter, Use::Initialised) ||
                                               isOutput(learner, parameter)
                                         : speaksOf(function.symbol, Topic::Stepping);
    if (setsUp && parameter.type.indirection == 1 && library.api.record(parameter.type) &&
        releaserOf(library, parameter.type, Placement::Inline, function.symbol))
        learner.conclude(claim::Has{parameter.name, Property::Filled}, learner.body() != nullptr);
}

// What is only linked in is still the caller's if the call fails.
claim::Has linked(const Learner& learner, const Parameter& parameter)
{
    const bool canFail = learner.function().contract.failure().has_value();
    return {parameter.name, canFail ? Property::TakenOnSuccess : Property::TakenOver};
}

bool isDestructible(const Learner& learner, const Type& type)
{
    return type.base == BaseType::Record && type.indirection == 1 && !type.isConst &&
           !type.isReference && releaserOf(learner.library(), type, Placement::Heap, "");
}

void learnFateFromBody(Learner& learner, const Parameter& parameter)
{
    const Function& function = learner.function();
    // The first object is the container, whatever points back at it.
    const bool isContainer =
        &parameter == &function.parameters.front() && parameter.type.base == BaseType::Record;
    const bool isKept =
        (learner.shows(parameter, Use::KeptByResult) && function.returns.base != BaseType::Byte) ||
        (learner.shows(parameter, Use::KeptByOther) && !isContainer);
    // One that only borrows may share its code with one that adopts, and differ by a flag.
    const bool frees =
        learner.shows(parameter, Use::Freed) &&
        (!speaksOf(function.symbol, Topic::InPlace) || speaksOf(function.symbol, Topic::Adopting));
    if (learner.shows(parameter, Use::Referenced)) {
        // A reference that comes back as the result is that result's to drop.
        if (!isKept && !frees && function.parameters.size() == 1 &&
            !function.contract.first<claim::ReturnsOwned>())
            learner.infer(claim::Has{parameter.name, Property::Referenced});
        return;
    }
    // A const pointer is freed only on paths that a flag or an earlier copy rules out.
    // An allocator's context is passed to its free function without being freed.
    if (frees && !parameter.type.isConst && !isUserData(function, parameter) &&
        !(isContainer && (function.form == CallForm::Method || reusesParameterForResult(learner))))
        learner.infer(claim::Has{parameter.name, Property::TakenOver});
    else if (isKept && !isContainer && learner.shows(parameter, Use::Adopted) &&
             isDestructible(learner, parameter.type) &&
             !speaksOf(function.symbol, Topic::Borrowing))
        learner.guess(linked(learner, parameter));
    else if (isKept)
        learner.infer(claim::Has{parameter.name, Property::Retained});
}

void learnFateFromNames(Learner& learner, const Parameter& parameter)
{
    const Function& function = learner.function();
    const bool isLast = &parameter == &function.parameters.back();
    const bool isAlone = function.parameters.size() == 1;
    if (!isDestructible(learner, parameter.type) || !isLast)
        return;
    if (isAlone && speaksOf(function.symbol, Topic::Referencing) &&
        sharedWords(function.symbol, "lock") == 0)
        learner.guess(claim::Has{parameter.name, Property::Referenced});
    else if (!isAlone && sameBase(parameter.type, function.parameters.front().type) &&
             sharedWords(function.symbol, "add append prepend insert set replace") > 0 &&
             !speaksOf(function.symbol, Topic::Borrowing))
        learner.guess(sharedWords(function.symbol, "new") > 0
                          ? claim::Has{parameter.name, Property::TakenOver}
                          : linked(learner, parameter));
}

// A name or a comment can tell what a body that works by flags or by copies does not show.
void learnFateFromWords(Learner& learner, const Parameter& parameter)
{
    const Function& function = learner.function();
    const bool isGiven = &parameter != &function.parameters.front() || !function.returns.isVoid();
    const bool isData = learner.isPaired(parameter) && parameter.type.isBytePointer();
    if (!isGiven || learner.has(parameter, Property::TakenOnSuccess))
        return;
    const bool isLastObject =
        &parameter == &function.parameters.back() && function.parameters.size() > 1 &&
        parameter.type.base == BaseType::Record && !learner.has(parameter, Property::Filled);
    if (!parameter.type.isConst &&
        mentions(isLastObject ? learner.documentation() : learner.documentationOf(parameter),
                 {"takes ownership", "takes the ownership", "takes responsibility",
                  "takes the responsibility", "steals"}))
        learner.read(claim::Has{parameter.name, Property::TakenOver});
    else if (isData && !parameter.type.isConst && speaksOf(function.symbol, Topic::Adopting))
        learner.guess(claim::Has{parameter.name, Property::TakenOver});
    else if (speaksOf(function.symbol, Topic::Borrowing) &&
             !learner.has(parameter, Property::TakenOver) &&
             (isData ||
              (&parameter == &function.parameters.back() && function.form == CallForm::Free)))
        learner.guess(claim::Has{parameter.name, Property::Retained});
}

} // namespace

void learnArguments(Learner& learner)
{
    for (const Parameter& parameter : learner.function().parameters) {
        if (!parameter.type.isPointer() || parameter.type.base == BaseType::Function ||
            learner.has(parameter, Property::Released))
            continue;
        learnFilling(learner, parameter);
        if (learner.has(parameter, Property::TakenOnSuccess))
            continue;
        if (learner.body())
            learnFateFromBody(learner, parameter);
        else
            learnFateFromNames(learner, parameter);
        learnFateFromWords(learner, parameter);
    }
}

} // namespace assay
