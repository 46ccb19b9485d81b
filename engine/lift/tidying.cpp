#include "engine/lift/tidying.h"

#include "model/match.h"

#include <set>

namespace assay::usage {
namespace {

std::set<std::string> idsUsedBy(const Sequence& body)
{
    std::set<std::string> used;
    for (const Step* step : allSteps(body)) {
        if (const Call* call = step->call())
            used.insert({call->function, call->binds});
        if (const auto* assign = std::get_if<Assign>(&step->action))
            used.insert(assign->target.resource);
        if (const auto* advance = std::get_if<Advance>(&step->action))
            used.insert(advance->piece);
        for (const Value* value : valuesOf(*step)) {
            for (const auto* id :
                 {sliceOf(*value), resourceOf(*value), scratchOf(*value), stubOf(*value)}) {
                if (id != nullptr)
                    used.insert(*id);
            }
        }
    }
    return used;
}

} // namespace

void nestWhatFollows(Sequence& steps)
{
    for (auto at = std::ssize(steps) - 1; at >= 0; --at) {
        const auto step = steps.begin() + at;
        const std::vector<Sequence*> inside = childrenOf(*step);
        if (inside.empty() || !inside.front()->empty())
            continue;
        std::move(step + 1, steps.end(), std::back_inserter(*inside.front()));
        steps.erase(inside.front()->empty() ? step : step + 1, steps.end());
    }
}

void removeUnusedDeclarations(Plan& plan)
{
    std::set<std::string> used = idsUsedBy(plan.body);
    const auto keepUsed = [&](auto& declarations, auto source) {
        for (auto each = declarations.rbegin(); each != declarations.rend(); ++each) {
            if (used.contains(each->id))
                used.insert(std::invoke(source, *each));
        }
        std::erase_if(declarations, [&](const auto& each) { return !used.contains(each.id); });
    };
    keepUsed(plan.stubs, &Stub::source);
    keepUsed(plan.scratch, &Scratch::startsFrom);
    keepUsed(plan.slices, &Slice::source);
    keepUsed(plan.resources, &Resource::id);
    std::erase_if(plan.functions, [&](const auto& each) { return !used.contains(each.first); });
}

void addOnce(std::vector<std::string>& ids, const std::string& id)
{
    if (std::ranges::count(ids, id) == 0)
        ids.push_back(id);
}

Condition oppositeOf(const Condition& condition)
{
    using enum Comparison;
    constexpr std::array opposites{NotEqual, Equal, GreaterOrEqual, Greater, LessOrEqual, Less};
    return match(
        condition,
        [](const condition::Created& each) -> Condition {
            return condition::NotCreated{each.resource};
        },
        [](const condition::NotCreated& each) -> Condition {
            return condition::Created{each.resource};
        },
        [&](condition::Compare each) -> Condition {
            each.comparison = opposites.at(static_cast<std::size_t>(each.comparison));
            return each;
        },
        [](const condition::Sometimes& each) -> Condition { return each; });
}

} // namespace assay::usage
