#include "engine/edit/draws.h"

#include <set>

namespace assay {
namespace {

using Salts = std::set<std::uint32_t>;

// A slice with no salt has none to keep apart.
void forEachSalt(Plan& plan, const std::function<void(std::uint32_t&)>& visit)
{
    for (Slice& slice : plan.slices) {
        if (slice.salt != 0)
            visit(slice.salt);
    }
    forEachStep(plan.body, [&](Step& step) {
        if (isOptional(step))
            visit(std::get<condition::Sometimes>(std::get<Choice>(step.action).when).salt);
    });
}

Salts saltsOf(Plan plan)
{
    Salts salts;
    forEachSalt(plan, [&](std::uint32_t salt) { salts.insert(salt); });
    return salts;
}

std::uint32_t takeUnused(Salts& taken)
{
    std::uint32_t salt = 1;
    while (!taken.insert(salt).second)
        ++salt;
    return salt;
}

} // namespace

std::uint32_t freshSalt(const Plan& plan)
{
    Salts taken = saltsOf(plan);
    return takeUnused(taken);
}

Condition freshDraw(const Plan& plan)
{
    return condition::Sometimes{.salt = freshSalt(plan)};
}

void saltApart(Plan& clip, const Plan& plan)
{
    const Salts clashing = saltsOf(plan);
    Salts taken = saltsOf(clip);
    taken.insert(clashing.begin(), clashing.end());
    forEachSalt(clip, [&](std::uint32_t& salt) {
        if (clashing.contains(salt))
            salt = takeUnused(taken);
    });
}

} // namespace assay
