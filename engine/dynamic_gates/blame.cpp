#include "engine/dynamic_gates/blame.h"

#include "model/message/texts/dynamic_gates.def"

namespace assay {
namespace {

using Blame = std::optional<Suspicion>;

bool isGuess(const Fact* fact)
{
    return fact != nullptr && fact->isGuess();
}

Blame certain(Message why)
{
    return Suspicion{std::move(why)};
}

// The fuzzer's own buffer, or the harness's copy of a slice of it.
bool touchedInput(const Scene& scene)
{
    if (scene.report.kind != "heap-buffer-overflow" && scene.report.kind != "unknown-crash")
        return false;
    const std::optional<Place> place = scene.allocatedBy.placeIn(scene.emitted);
    return scene.allocatedBy.startsIn(Owner::Runtime) ||
           (scene.allocatedBy.startsIn(Owner::Harness) && place && place->kind == PlaceKind::Slice);
}

Blame blameOverflow(const Scene& scene, const PlannedCall& call)
{
    if (touchedInput(scene)) {
        const std::optional<std::string> slice = call.bytesWithoutLength();
        return slice ? certain(text::blameNoLength(call.function.symbol, *slice)) : std::nullopt;
    }
    const bool harnessOwnsIt =
        scene.allocatedBy.startsIn(Owner::Harness) ||
        Path(scene.report.definedIn).filename() == scene.emitted.harness.name;
    if (harnessOwnsIt && !call.isToldEveryCapacity())
        return Suspicion{text::blameOwnBuffer(call.function.symbol), call.isToldSomeCapacity()};
    return std::nullopt;
}

Blame blameUseAfterFree(const Scene& scene, const PlannedCall& call)
{
    const bool wasLocal = scene.freedBy.frames.empty();
    const Stack& lender = wasLocal ? scene.allocatedBy : scene.freedBy;
    if (lender.startsIn(Owner::Harness) || (!wasLocal && lender.startsIn(Owner::Runtime)))
        return certain(text::blameLentMemory(call.function.symbol));

    // A call that frees something and then trips over it does so with no help from the plan.
    const std::optional<PlannedCall> freer = callUnder(scene.freedBy, scene);
    if (!freer || &freer->step == &call.step)
        return std::nullopt;
    const std::optional<PlannedCall> maker = callUnder(scene.allocatedBy, scene);
    if (freer->releases() || (maker && freer->isHandedAsItem(maker->call.binds)))
        return Suspicion{text::blameFreedByPlan(freer->function.symbol, call.function.symbol),
                         !freer->releases()};
    return std::nullopt;
}

Blame blameCall(const Scene& scene, const PlannedCall& call)
{
    const std::string& symbol = call.function.symbol;
    const Contract& contract = call.function.contract;
    switch (scene.report.harm) {
    case Harm::Overflow:
        return blameOverflow(scene, call);
    case Harm::UseAfterFree:
        return blameUseAfterFree(scene, call);
    case Harm::BadFree:
        return call.releases() ? certain(text::blameBadFree(symbol)) : std::nullopt;
    case Harm::NullAccess: {
        const std::optional<std::string> parameter = call.parameterLeftEmpty();
        if (!parameter)
            return std::nullopt;
        return Suspicion{text::blameNull(symbol, *parameter),
                         isGuess(contract.find(*parameter, Property::NonNull)) ||
                             isGuess(contract.find(*parameter, Property::Nullable))};
    }
    case Harm::Leak:
        if (!call.leavesSomethingUnreleased())
            return std::nullopt;
        return Suspicion{text::blameLeak(symbol),
                         isGuess(contract.first<claim::ReturnsOwned>()) ||
                             isGuess(contract.first<claim::ReturnsBorrowed>())};
    default:
        return std::nullopt;
    }
}

// A stub that escapes with nowhere to go aborts, and one that acts on a guess may be wrong.
bool isInDoubtfulStub(const Scene& scene)
{
    const Place* place = scene.stack.stubIn(scene.emitted);
    const Stub* stub = place ? scene.plan.stub(place->id) : nullptr;
    return stub && (stub->use == CallbackUse::Escape ||
                    std::ranges::any_of(stub->signature.contract.facts, &Fact::isGuess));
}

Blame blame(const Scene& scene)
{
    if (scene.report.harm == Harm::Exhaustion)
        return std::nullopt;
    if (scene.report.harm == Harm::InputOverwritten)
        return certain(text::blameInputOverwritten());
    if (scene.stack.startsIn(Owner::Harness))
        return certain(text::blameTopFrame());
    if (const std::optional<PlannedCall> call = callUnder(scene.stack, scene))
        return blameCall(scene, *call);

    // A prebuilt library has no frame pointers, so the stack of an allocation may stop inside it.
    if (scene.report.harm == Harm::Leak) {
        for (const Step* step : scene.plan.calls()) {
            const std::optional<PlannedCall> call = PlannedCall::at(scene.plan, step->id);
            if (const Blame found = call ? blameCall(scene, *call) : std::nullopt)
                return found;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<PlannedCall> callUnder(const Stack& stack, const Scene& scene)
{
    const std::optional<Place> place = stack.placeIn(scene.emitted);
    if (!place || place->kind != PlaceKind::Step)
        return std::nullopt;
    return PlannedCall::at(scene.plan, place->id);
}

std::optional<Suspicion> suspectHarness(const Scene& scene)
{
    const Emitted& emitted = scene.emitted;
    return blame({scene.plan, emitted, scene.report,
                  isInDoubtfulStub(scene) ? scene.stack : scene.stack.pastStub(emitted),
                  scene.freedBy.pastStub(emitted), scene.allocatedBy.pastStub(emitted)});
}

} // namespace assay
