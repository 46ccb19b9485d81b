// Whether the caller must release what a function returns, and with what.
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
        return own->key();
    const bool isPlain = pointer.base != BaseType::Record || pointer.indirection > 1;
    return isPlain && (learner.body() || learner.isDocumentedAs({"free"})) ? "free" : "";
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

bool soundsOwned(const Function& function)
{
    if (speaksOf(function.symbol, Topic::HandingOver) ||
        sharedWords(function.symbol, "create dup duplicate copy clone") > 0)
        return true;
    return !function.returns.isConst && !speaksOf(function.symbol, Topic::Fetching) &&
           sharedWords(function.symbol, "add append insert into") == 0 &&
           (speaksOf(function.symbol, Topic::Making) ||
            speaksOf(function.symbol, Topic::Producing));
}

// False if the body leaves it open.
bool learnFromBody(Learner& learner, const Behaviour& body, const claim::ReturnsOwned& owned)
{
    const Function& function = learner.function();
    const bool fresh = body.mayReturn(Kind::Fresh);
    const bool existing = body.mayReturn(Kind::Inside) || body.mayReturn(Kind::Parameter);
    if (reusesParameterForResult(learner))
        learner.guess(owned);
    else if (fresh && mayReturnCallersBuffer(function, body))
        learner.guess(claim::ReturnsBorrowed{});
    else if (fresh && !body.mayReturn(Kind::Inside))
        learner.infer(owned);
    else if (fresh || saysCallerFrees(learner))
        return false;
    else if (existing && !function.returns.isConst && !owned.releasedBy.empty() &&
             speaksOf(function.symbol, Topic::HandingOver))
        learner.guess(owned);
    else if (existing || body.mayReturn(Kind::Static))
        learner.infer(claim::ReturnsBorrowed{});
    else
        return false;
    return true;
}

} // namespace

bool reusesParameterForResult(const Learner& learner)
{
    const Function& function = learner.function();
    return !function.parameters.empty() && function.returns.base == BaseType::Record &&
           function.parameters.front().type == function.returns &&
           sharedWords(unqualified(function.symbol), "create new") > 0 &&
           learner.shows(function.parameters.front(), Use::Freed);
}

void learnResult(Learner& learner)
{
    const Function& function = learner.function();
    const Type& result = function.returns;
    if (!result.isPointer() || result.isReference || result.base == BaseType::Function)
        return;
    const claim::ReturnsOwned owned{releaserName(learner, result)};
    // An attribute says that the result is new, and not what frees it.
    if (function.contract.first<claim::ReturnsOwned>())
        return learner.declare(owned);
    if (learner.body() && learnFromBody(learner, learner.body()->behaviour, owned))
        return;
    if (saysCallerFrees(learner))
        learner.read(owned);
    else if (soundsOwned(function) && !owned.releasedBy.empty())
        learner.guess(owned);
    else if (!soundsOwned(function))
        learner.guess(claim::ReturnsBorrowed{});
}

} // namespace assay
