// S2: a stub can do what it is for, and is the kind of function that its parameter wants.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code badStub{"S2.BAD_STUB"};
constexpr Code callbackType{"S2.CALLBACK_TYPE"};
constexpr Code callbackUse{"S2.CALLBACK_USE"};

std::optional<Message> faultOf(const PlanIndex& index, const Stub& stub)
{
    const Function& signature = stub.signature;
    const Parameter* counter = signature.parameter(stub.countThrough);
    if (!stub.countThrough.empty() && !(counter && counter->type.isPointer()))
        return text::s2StubCount(stub.id, stub.countThrough);
    const Slice* source = index.slice(stub.source);
    if (stub.use == CallbackUse::Supply && (!source || source->fixedWidth()))
        return text::s2StubSource(stub.id);
    if (stub.use == CallbackUse::Supply && !signature.contract.first<claim::Capacity>())
        return text::s2StubBuffer(stub.id);
    const bool allocates = stub.use == CallbackUse::Allocate || stub.use == CallbackUse::Reallocate;
    if (allocates && !signature.returns.isPointer() && !isUnresolved(signature.returns))
        return text::s2StubMemory(stub.id);
    return std::nullopt;
}

// Doing nothing is a sound way to release.
void checkUse(const CallSite& site, const std::string& name, const Stub& stub, Checked& found)
{
    for (const Fact& fact : site.function.contract.facts) {
        const auto* wanted = std::get_if<claim::CallsBack>(&fact.claim);
        if (!wanted || wanted->parameter != name || wanted->use == stub.use ||
            (wanted->use == CallbackUse::Release && stub.use == CallbackUse::Observe))
            continue;
        Stub mended = stub;
        mended.use = wanted->use;
        found.report(severityOf(fact), callbackUse, site.place(name),
                     text::s2CallbackUse(name, site.function.symbol, wordFor(wanted->use),
                                         describeSource(fact), stub.id, wordFor(stub.use)),
                     {text::mendSetUse(stub.id, wordFor(wanted->use)), {edit::Declare{mended}}});
    }
}

} // namespace

void checkStubs(const PlanIndex& index, Checked& found)
{
    for (const Stub& stub : index.plan().stubs) {
        if (const auto fault = faultOf(index, stub))
            found.block(badStub, {PlaceKind::Stub, stub.id}, *fault, {text::mendEditStub(stub.id)});
    }
}

void checkCallbacks(const PlanIndex& index, const CallSite& site, Checked& found)
{
    for (const auto& [name, value] : site.call.arguments) {
        const Stub* stub = stubOf(value) ? index.stub(*stubOf(value)) : nullptr;
        const Parameter* parameter = stub ? site.function.parameter(name) : nullptr;
        if (!parameter)
            continue;
        if (fitOf(*stub, parameter->type) != Fit::Wrong)
            checkUse(site, name, *stub, found);
        else
            found.block(
                callbackType, site.place(name),
                text::s2CallbackType(name, site.function.symbol, parameter->type.name, stub->id),
                passNeutral(site, name));
    }
}

} // namespace assay
