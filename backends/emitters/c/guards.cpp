#include "backends/emitters/c/guards.h"

#include "backends/emitters/c/lifetimes.h"
#include "backends/emitters/c/memory_use.h"

namespace assay::source {
namespace {

bool holds(const Tests& tests, const Test& test)
{
    return std::ranges::find(tests, test) != tests.end();
}

std::string chained(const Tests& tests, std::string_view prefix, std::string_view joint)
{
    std::string text;
    for (const Test& test : tests)
        text.append(text.empty() ? "" : joint).append(prefix).append(test.variable);
    return text;
}

} // namespace

std::string allPass(const Tests& tests)
{
    return tests.empty() ? "1" : chained(tests, "", " && ");
}

std::string anyFails(const Tests& tests)
{
    return tests.empty() ? "0" : chained(tests, "!", " || ");
}

Tests joined(Tests tests, const Tests& more)
{
    for (const Test& test : more) {
        if (!holds(tests, test))
            tests.push_back(test);
    }
    return tests;
}

Tests without(Tests tests, const Tests& known)
{
    std::erase_if(tests, [&](const Test& test) { return holds(known, test); });
    return tests;
}

std::optional<Failure> visibleFailure(const Function& function)
{
    const Type& type = function.returns;
    const bool isTestable =
        holdsPointer(type) || holdsNumber(type) || type.base == BaseType::Unknown;
    return isTestable ? function.contract.failure() : std::nullopt;
}

std::string succeeded(const Operand& result, Failure failure)
{
    const Type& type = *result.type;
    // A scoped enumeration compares with no number.
    const bool isScoped = type.base == BaseType::Enum && !holdsPointer(type);
    const std::string value = isScoped ? cast("int", result.text) : result.text;
    if (failure == Failure::NonZero)
        return value + (holdsPointer(type) ? " == NULL" : " == 0");
    if (failure != Failure::Negative)
        return value + (holdsPointer(type) ? " != NULL" : " != 0");
    if (!isUnsigned(type) && !holdsPointer(type))
        return value + " >= 0";
    const Words words = wordsIn(type.name + " " + type.resolved);
    const bool isWide = holdsPointer(type) || words.contains("long") || words.contains("size_t");
    return cast(isWide ? "intptr_t" : "int", result.text) + " >= 0";
}

Tests Guards::testsOf(const std::string& resource) const
{
    const Storage storage = m_plan.resource(resource)->storage;
    Tests tests;
    if (storage == Storage::Inline || storage == Storage::OutParam ||
        (storage == Storage::Object && !m_variables.isCxx()))
        tests.push_back({resource, m_variables.createdFlag(resource)});
    if (storage == Storage::Handle || storage == Storage::OutParam || m_variables.isBoxed(resource))
        tests.push_back({resource, m_variables.resource(resource).text});
    return tests;
}

GuardedRun Guards::runAtStartOf(std::span<const Step> steps, const Tests& known, bool inLoop) const
{
    GuardedRun run{pendingTests(steps.front(), known), steps.first(1)};
    while (!run.tests.empty() && run.steps.size() < steps.size()) {
        const Tests next = pendingTests(steps[run.steps.size()], known);
        // What only this run creates does not exist unless the run's tests passed. In a loop it may
        // be left from an earlier turn.
        const bool implied = !inLoop && std::ranges::any_of(next, [&](const Test& test) {
            return isCreatedOnlyIn(run.steps, test.resource);
        });
        Tests shared = knownThroughout(run.steps.back(), run.tests);
        std::erase_if(shared, [&](const Test& test) { return !implied && !holds(next, test); });
        if (shared.empty())
            break;
        run = {std::move(shared), steps.first(run.steps.size() + 1)};
    }
    return run;
}

Tests Guards::knownThroughout(const Step& step, Tests known) const
{
    std::erase_if(known, [&](const Test& test) { return mayChange(step, test.resource); });
    return known;
}

Tests Guards::knownAfter(const Step& step, Tests known) const
{
    const Call* call = step.call();
    const bool surelyBinds = call && !call->binds.empty() && !call->once &&
                             pendingTests(step, known).empty() &&
                             !visibleFailure(*m_plan.function(call->function));
    if (const auto* choice = std::get_if<Choice>(&step.action)) {
        const auto* missing = std::get_if<condition::NotCreated>(&choice->when);
        if (missing && !choice->then.empty() &&
            std::holds_alternative<Exit>(choice->then.back().action))
            known = joined(std::move(known), testsOf(missing->resource));
    }
    known = knownThroughout(step, std::move(known));
    if (surelyBinds)
        known.push_back({call->binds, m_variables.isBoxed(call->binds)
                                          ? m_variables.resource(call->binds).text
                                          : m_variables.createdFlag(call->binds)});
    return known;
}

Tests Guards::pendingTests(const Step& step, const Tests& known) const
{
    Tests tests;
    if (const Call* call = step.call()) {
        for (const std::string& resource : call->guards)
            tests = joined(std::move(tests), testsOf(resource));
    }
    return without(std::move(tests), known);
}

bool Guards::mayCreate(const Step& step, const std::string& resource) const
{
    if (!step.call())
        return sets(step, resource);
    const Call& call = *step.call();
    const auto writesPointer = [&](const Argument& argument) {
        const auto* given = std::get_if<value::Resource>(&argument.value);
        if (!given || given->resource != resource)
            return false;
        const Resource& held = *m_plan.resource(resource);
        const Parameter* parameter = m_plan.function(call.function)->parameter(argument.parameter);
        return parameter && isHeldByPointer(held) && isPassedByAddress(held, parameter->type);
    };
    return call.binds == resource ||
           (!ends(call, resource) && std::ranges::any_of(call.arguments, writesPointer));
}

bool Guards::mayChange(const Step& step, const std::string& resource) const
{
    if (mayCreate(step, resource) || (step.call() && ends(*step.call(), resource)))
        return true;
    return std::ranges::any_of(childrenOf(step), [&](const Sequence* inner) {
        return std::ranges::any_of(*inner,
                                   [&](const Step& each) { return mayChange(each, resource); });
    });
}

bool Guards::isCreatedOnlyIn(std::span<const Step> steps, const std::string& resource) const
{
    const auto creates = [&](const Step& step) { return mayCreate(step, resource); };
    const auto inside = std::ranges::count_if(steps, creates);
    return inside > 0 &&
           inside == std::ranges::count_if(allSteps(m_plan.body),
                                           [&](const Step* step) { return creates(*step); });
}

} // namespace assay::source
