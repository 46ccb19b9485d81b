#include "backends/emitters/c/lifetimes.h"

#include "backends/emitters/c/types.h"
#include "model/match.h"

namespace assay::source {
namespace {

using StepTest = std::function<bool(const Step&)>;

std::ptrdiff_t countIn(const Step& step, const StepTest& holds)
{
    std::ptrdiff_t count = holds(step) ? 1 : 0;
    for (const Sequence* inner : childrenOf(step)) {
        for (const Step& each : *inner)
            count += countIn(each, holds);
    }
    return count;
}

std::ptrdiff_t countIn(std::span<const Step> steps, const StepTest& holds)
{
    std::ptrdiff_t count = 0;
    for (const Step& step : steps)
        count += countIn(step, holds);
    return count;
}

bool reads(const Step& step, const std::string& resource)
{
    const auto namesIt = [&](const Value* value) {
        return resourceOf(*value) != nullptr && *resourceOf(*value) == resource;
    };
    const bool namesItOtherwise = match(
        step.action,
        [&](const Call& call) { return std::ranges::count(call.guards, resource) > 0; },
        [&](const Assign& assign) { return assign.target.resource == resource; },
        [&](const Choice& choice) {
            return choice.when == Condition(condition::Created{resource}) ||
                   choice.when == Condition(condition::NotCreated{resource});
        },
        [](const auto&) { return false; });
    return namesItOtherwise || std::ranges::any_of(valuesOf(step), namesIt);
}

bool onlyDestructs(const Plan& plan, const Step& step, const std::string& object)
{
    const Call* call = step.call();
    return call && call->destroys == object && !call->once && call->alsoDestroys.empty() &&
           plan.function(call->function)->form == CallForm::Destructor &&
           std::ranges::count(call->guards, object) == std::ssize(call->guards);
}

} // namespace

bool sets(const Step& step, const std::string& resource)
{
    if (const auto* put = std::get_if<Put>(&step.action))
        return put->target == Value(value::Resource{resource});
    return step.call() != nullptr && step.call()->binds == resource;
}

bool ends(const Call& call, const std::string& resource)
{
    return call.destroys == resource || std::ranges::count(call.alsoDestroys, resource) > 0 ||
           std::ranges::count(call.handsOver, resource) > 0;
}

std::span<const Step> lifeInOneBlock(const Plan& plan, std::span<const Step> steps)
{
    const Call& maker = *steps.front().call();
    const std::string& object = maker.binds;
    const Type& made = plan.function(maker.function)->returns;
    const auto last = std::ranges::find_if(
        steps, [&](const Step& step) { return onlyDestructs(plan, step, object); });
    if (last == steps.end() || last == steps.begin() || maker.once || !holdsObject(made) ||
        !sameBase(made, plan.resource(object)->type) || reads(steps.front(), object))
        return {};

    const std::span<const Step> life(steps.begin(), last + 1);
    const StepTest changesIt = [&](const Step& step) {
        return sets(step, object) || (step.call() && ends(*step.call(), object));
    };
    const StepTest readsIt = [&](const Step& step) { return reads(step, object); };
    const bool isWhole =
        countIn(plan.body, changesIt) == 2 && countIn(plan.body, readsIt) == countIn(life, readsIt);
    return isWhole ? life : std::span<const Step>();
}

} // namespace assay::source
