// Who frees what: destructors, results, objects made through a parameter, and pointers kept.
#include "engine/api/contracts/contracts.h"
#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

using Kind = Origin::Kind;

// A buffer that the library has no function for came from malloc.
std::string releaserName(const Learner& learner, const Type& pointer)
{
    const Function* own =
        releaserOf(learner.library(), pointer, Placement::Heap, learner.function().symbol);
    if (own)
        return own->symbol;
    return pointer.base != BaseType::Record && learner.body() ? "free" : "";
}

// It may hand back one of the caller's own buffers, which must then not be freed.
bool mayReturnCallersBuffer(const Function& function, const Behaviour& body)
{
    return std::ranges::any_of(body.returns, [&](Origin origin) {
        return origin.kind == Kind::Parameter &&
               function.parameters.at(origin.index).type.isBytePointer();
    });
}

bool saysCallerFrees(const Learner& learner)
{
    return learner.isDocumentedAs({"caller's responsibility to free", "caller must free",
                                   "caller should free", "must be freed", "should be freed",
                                   "responsible for freeing", "newly allocated", "new reference"});
}

void learnResult(Learner& learner)
{
    const Function& function = learner.function();
    const Type& result = function.returns;
    if (!result.isPointer() || result.base == BaseType::Function)
        return;
    const claim::ReturnsOwned owned{releaserName(learner, result)};
    if (const Behaviour* body = learner.body() ? &learner.body()->behaviour : nullptr) {
        const bool fresh = body->mayReturn(Kind::Fresh);
        if (fresh && mayReturnCallersBuffer(function, *body))
            return;
        if (fresh && !body->mayReturn(Kind::Inside))
            return learner.infer(owned);
        if (!fresh && saysCallerFrees(learner))
            return learner.read(owned);
        if (body->mayReturn(Kind::Inside) && !result.isConst && !owned.releasedBy.empty() &&
            speaksOf(function.symbol, Topic::HandingOver))
            return learner.guess(owned);
        if (!fresh && (body->mayReturn(Kind::Inside) || body->mayReturn(Kind::Parameter) ||
                       body->mayReturn(Kind::Static)))
            return learner.infer(claim::ReturnsBorrowed{});
    }
    if (saysCallerFrees(learner))
        learner.read(owned);
    else if (result.isConst || speaksOf(function.symbol, Topic::Fetching))
        learner.guess(claim::ReturnsBorrowed{});
    else if (speaksOf(function.symbol, Topic::Making) && !owned.releasedBy.empty())
        learner.guess(owned);
}

// Beside a function that says it destroys, one that closes or ends is only a step towards that.
bool hasPlainDestructor(const Api& api, const Type& object)
{
    return std::ranges::any_of(api.functions, [&](const ApiFunction& each) {
        const std::vector<Parameter>& parameters = each.function.parameters;
        return parameters.size() == 1 && parameters[0].type.resolved == object.resolved &&
               speaksOf(each.function.symbol, Topic::Destroying);
    });
}

void learnFilling(Learner& learner, const Parameter& parameter)
{
    const Library& library = learner.library();
    const Function& function = learner.function();
    const claim::Has filled{parameter.name, Property::Filled};
    const bool seen = learner.shows(parameter, Use::Filled);
    if (parameter.type.isConst)
        return;
    if (parameter.type.indirection == 2) {
        const bool likely =
            parameter.type.base == BaseType::Record && !learner.body() &&
            releaserOf(library, pointeeOf(parameter.type), Placement::Heap, function.symbol) &&
            !speaksOf(function.symbol, Topic::Fetching);
        if (seen || likely)
            learner.conclude(filled, seen);
        return;
    }
    const bool isFirst = &parameter == &function.parameters.front();
    const bool setsUp = isFirst          ? initialisesFirstParameter(library, function)
                        : learner.body() ? learner.shows(parameter, Use::Initialised)
                                         : speaksOf(function.symbol, Topic::Stepping);
    if (setsUp && parameter.type.indirection == 1 && library.api.record(parameter.type) &&
        releaserOf(library, parameter.type, Placement::Inline, function.symbol))
        learner.conclude(filled, learner.body() != nullptr);
}

} // namespace

void learnRelease(Learner& learner)
{
    const Function& function = learner.function();
    if (function.parameters.size() != 1 || function.returns.isPointer())
        return;
    const Parameter& object = function.parameters.front();
    if (!object.type.isPointer() || object.type.base == BaseType::Function)
        return;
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

void learnOwnership(Learner& learner)
{
    const Function& function = learner.function();
    if (function.contract.first<claim::ReturnsOwned>()) {
        // An attribute says that the result is new, and not what frees it.
        learner.declare(claim::ReturnsOwned{releaserName(learner, function.returns)});
    }
    learnResult(learner);
    for (const Parameter& parameter : function.parameters) {
        if (!parameter.type.isPointer() ||
            function.contract.has(parameter.name, Property::Released))
            continue;
        learnFilling(learner, parameter);
        // A const pointer is freed only on paths that a flag or an earlier copy rules out.
        // An allocator's context is passed to its free function without being freed.
        if (learner.shows(parameter, Use::Freed) && !parameter.type.isConst &&
            !isUserData(function, parameter))
            learner.infer(claim::Has{parameter.name, Property::TakenOver});
        else if (learner.shows(parameter, Use::KeptByOther) ||
                 learner.shows(parameter, Use::KeptByResult))
            learner.infer(claim::Has{parameter.name, Property::Retained});
    }
}

} // namespace assay
