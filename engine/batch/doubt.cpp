#include "engine/batch/doubt.h"

#include "engine/edit/remove.h"
#include "engine/run/report.h"
#include "model/message/texts/batch.def"

namespace assay {
namespace {

bool isChosenByInput(const Value* value)
{
    return std::holds_alternative<value::Flags>(*value) ||
           std::holds_alternative<value::OneOf>(*value) ||
           std::holds_alternative<value::Bounded>(*value);
}

bool readsZeroedStruct(const Plan& plan, const Call& call)
{
    return std::ranges::any_of(call.arguments, [&](const Argument& argument) {
        const Parameter* parameter = plan.function(call.function)->parameter(argument.parameter);
        return std::holds_alternative<value::Out>(argument.value) && parameter &&
               parameter->type.isConst && parameter->type.indirection == 1;
    });
}

// An option can change a contract in a way that no header says.
bool variesOptionsUpTo(const Plan& plan, const std::string& last)
{
    for (const Step* step : plan.calls()) {
        if (std::ranges::any_of(valuesOf(*step), isChosenByInput) ||
            readsZeroedStruct(plan, *step->call()))
            return true;
        if (step->id == last)
            break;
    }
    return false;
}

// A call that a plan can do without: it is neither fed the input nor needed for that, and is not
// the only work done on an input that was merely stored.
bool isOptional(const Plan& plan, const std::string& id)
{
    const auto atTop = std::ranges::find(plan.body, id, &Step::id);
    if (atTop == plan.body.end() || !atTop->call() || !atTop->call()->destroys.empty())
        return false;
    const bool comesFirst = std::ranges::any_of(
        atTop, plan.body.end(), [&](const Step& step) { return &step == plan.entryCall(); });
    return &*atTop != plan.entryCall() && (!comesFirst || atTop->call()->binds.empty());
}

// These are how a function answers a call that is made in the wrong state.
bool suggestsMisuse(const Fault& fault)
{
    return fault.kind.find("overflow") == std::string::npos && fault.kind != "timeout" &&
           fault.kind != "out-of-memory";
}

std::optional<Message> whyDoubtful(const Plan& plan, const Fault& fault)
{
    if (fault.harnessAtFault)
        return fault.harnessAtFault;
    if (variesOptionsUpTo(plan, fault.step))
        return text::doubtfulOptions(fault.kind, fault.topFrame);
    // A leak is reported where the memory was made, which any later call may have held on to.
    const bool mayBeHeld =
        fault.kind == "memory-leak" &&
        std::ranges::any_of(plan.body, [&](const Step& step) { return isOptional(plan, step.id); });
    if (mayBeHeld || (isOptional(plan, fault.step) && suggestsMisuse(fault)))
        return text::doubtfulCall(fault.kind, fault.topFrame);
    return std::nullopt;
}

bool isBeyondDoubtIn(const Trial& trial, const Fault& fault)
{
    return trial.measured && !trial.doubt &&
           std::ranges::any_of(trial.measured->certificate.faults, [&](const Fault& other) {
               return other.kind == fault.kind && other.topFrame == fault.topFrame &&
                      !whyDoubtful(trial.plan(), other);
           });
}

} // namespace

bool isCrash(const Fault& fault)
{
    return !isUndefinedBehaviour(fault);
}

std::optional<Doubt> doubtAbout(const Trial& trial, std::span<const Trial> others)
{
    for (const Fault& fault : trial.measured->certificate.faults) {
        const auto why = isCrash(fault) ? whyDoubtful(trial.plan(), fault) : std::nullopt;
        const auto vouches = [&](const Trial& other) { return isBeyondDoubtIn(other, fault); };
        if (why && (fault.harnessAtFault || std::ranges::none_of(others, vouches)))
            return Doubt{*why, isOptional(trial.plan(), fault.step) ? fault.step : ""};
    }
    return std::nullopt;
}

Plan pruned(const Plan& plan, const std::string& step)
{
    const Call& call = *plan.step(step)->call();
    std::vector<Place> places{{PlaceKind::Step, step}};
    if (!call.binds.empty())
        places.push_back({PlaceKind::Resource, call.binds});
    Plan smaller = removePlaces(plan, places);
    smaller.name += "_without_" + call.function;
    return smaller;
}

} // namespace assay
