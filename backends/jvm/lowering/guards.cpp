#include "backends/jvm/lowering/guards.h"

#include "backends/jvm/lowering/calls.h"
#include "backends/jvm/lowering/conversions.h"
#include "model/api/java_types.h"

namespace assay::java {
namespace {

// The resources that it, or a step inside it, may set or end.
Created changedBy(const Step& step)
{
    Created changed;
    if (const Call* call = step.call()) {
        const std::vector<std::string> ended = endedBy(*call);
        changed.insert(ended.begin(), ended.end());
        changed.insert(call->binds);
    }
    if (const auto* put = std::get_if<Put>(&step.action); put && resourceOf(put->target))
        changed.insert(*resourceOf(put->target));
    for (const Sequence* inner : childrenOf(step)) {
        for (const Step& each : *inner)
            changed.merge(changedBy(each));
    }
    return changed;
}

// The resources without which it does nothing.
std::vector<std::string> neededBy(const Step& step)
{
    if (const Call* call = step.call())
        return call->guards;
    const auto* choice = std::get_if<Choice>(&step.action);
    const auto* created = choice ? std::get_if<condition::Created>(&choice->when) : nullptr;
    if (created && choice->otherwise.empty())
        return {created->resource};
    return {};
}

bool isOnlyMakerOf(const Plan& plan, const Step& step, const std::string& resource)
{
    return std::ranges::none_of(allSteps(plan.body), [&](const Step* other) {
        const auto* put = std::get_if<Put>(&other->action);
        return other != &step && ((other->call() && other->call()->binds == resource) ||
                                  (put && put->target == Value(value::Resource{resource})));
    });
}

const Call* leadingCallOf(const Step& step)
{
    const auto* loop = std::get_if<Loop>(&step.action);
    return loop && !loop->body.empty() ? leadingCallOf(loop->body.front()) : step.call();
}

// What is missing when a test of some guards fails, as it grows from step to step.
class Absences {
public:
    Absences(const Plan& plan, std::vector<std::string> tested)
        : m_plan(plan), m_tested(std::move(tested))
    {
    }

    // Whether the step then calls nothing and changes nothing.
    bool cover(const Step& step)
    {
        if (const auto* loop = std::get_if<Loop>(&step.action)) {
            const auto first =
                std::ranges::find_if_not(loop->body, [&](const Step& each) { return cover(each); });
            return first == loop->body.end() || leavesLoop(*first);
        }
        if (!isSkipped(step))
            return false;
        m_skipped.insert(step.id);
        const Call* call = step.call();
        if (call && !call->binds.empty() && isOnlyMakerOf(m_plan, step, call->binds))
            m_unmade.insert(call->binds);
        return true;
    }

private:
    bool isSkipped(const Step& step) const
    {
        const std::vector<std::string> needed = neededBy(step);
        const auto isNeeded = [&](const std::string& id) {
            return std::ranges::count(needed, id) > 0;
        };
        return std::ranges::all_of(m_tested, isNeeded) || std::ranges::any_of(m_unmade, isNeeded);
    }

    // As a loop does that drains something, once nothing has come.
    bool leavesLoop(const Step& step) const
    {
        const auto* choice = std::get_if<Choice>(&step.action);
        const auto* exit = choice && !choice->then.empty()
                               ? std::get_if<Exit>(&choice->then.front().action)
                               : nullptr;
        if (!exit || exit->scope != ExitScope::Loop)
            return false;
        if (const auto* missing = std::get_if<condition::NotCreated>(&choice->when))
            return m_unmade.contains(missing->resource);
        const auto* compare = std::get_if<condition::Compare>(&choice->when);
        const auto* result = compare ? std::get_if<value::ResultOf>(&compare->left) : nullptr;
        return result && m_skipped.contains(result->step) &&
               compare->right == Value(value::Number{"0"}) &&
               (compare->comparison == Comparison::Equal ||
                compare->comparison == Comparison::LessOrEqual);
    }

    const Plan& m_plan;
    std::vector<std::string> m_tested;
    Created m_unmade;
    std::set<std::string> m_skipped;
};

} // namespace

Created createdThroughout(const Step& step, Created known)
{
    for (const std::string& resource : changedBy(step))
        known.erase(resource);
    return known;
}

Created createdAfter(const Plan& plan, const Step& step, Created known)
{
    const Call* call = step.call();
    const bool runs = call && std::ranges::all_of(call->guards, [&](const std::string& guard) {
                          return known.contains(guard);
                      });
    known = createdThroughout(step, std::move(known));
    if (const Resource* made = runs ? plan.resource(call->binds) : nullptr) {
        const Function& function = calleeOf(plan, step);
        const bool neverGivesNull = function.form == CallForm::Constructor || isJavaField(function);
        if (neverGivesNull && erasureOf(function.returns) == erasureOf(made->type))
            known.insert(made->id);
    }
    const auto* choice = std::get_if<Choice>(&step.action);
    const auto* missing = choice ? std::get_if<condition::NotCreated>(&choice->when) : nullptr;
    if (missing && choice->otherwise.empty() && !choice->then.empty() &&
        std::holds_alternative<Exit>(choice->then.back().action))
        known.insert(missing->resource);
    return known;
}

std::span<const Step> lifeAtStartOf(const Plan& plan, std::span<const Step> steps)
{
    const Call* maker = steps.front().call();
    if (!maker || maker->binds.empty())
        return {};
    const auto end = std::ranges::find_if(
        steps.subspan(1), [&](const Step& step) { return changedBy(step).contains(maker->binds); });
    const bool closes = end != steps.end() && end->call() && closesResource(plan, *end->call());
    return closes ? std::span(steps.begin(), end + 1) : std::span<const Step>();
}

GuardedSteps guardedAtStartOf(const Plan& plan, std::span<const Step> steps, const Created& known)
{
    GuardedSteps run;
    if (const Call* call = leadingCallOf(steps.front())) {
        for (const std::string& guard : call->guards) {
            if (!known.contains(guard) && std::ranges::count(run.tested, guard) == 0)
                run.tested.push_back(guard);
        }
    }
    if (run.tested.empty())
        return run;

    Absences absences(plan, run.tested);
    std::size_t count = 0;
    while (count < steps.size() && absences.cover(steps[count]))
        ++count;
    run.steps = steps.first(count);
    return run;
}

} // namespace assay::java
