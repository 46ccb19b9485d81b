#include "engine/static_gates/paths/scopes.h"

#include "engine/static_gates/paths/life_rules.h"

namespace assay {
namespace {

bool isGuardedBy(const Step& step, const std::string& resource)
{
    return step.call() && std::ranges::count(step.call()->guards, resource) > 0;
}

// The first step to name it sets it, and each other runs only when that one just has.
bool isRenewed(const PlanIndex& index, const std::string& resource, PlanIndex::Steps users)
{
    const Step& binder = *users.front();
    const auto site = index.site(&binder);
    if (index.binderOf(resource) != &binder || isGuardedBy(binder, resource) ||
        index.orderOf(*users.back()) >= index.endOf(index.sequenceOf(binder).back()))
        return false;
    const auto isShared = [&](const std::string& guard) {
        const Step* maker = index.binderOf(guard);
        const bool isSteady = !maker || !index.loopAround(*maker);
        return isSteady || std::ranges::all_of(
                               users, [&](const Step* user) { return isGuardedBy(*user, guard); });
    };
    return !site || std::ranges::all_of(site->call.guards, isShared);
}

} // namespace

std::size_t trackOfAttempt(const PlanIndex& index, const Step& attempt)
{
    return index.plan().resources.size() + index.orderOf(attempt);
}

Scopes::Scopes(const PlanIndex& index) : m_index(index)
{
    for (const Resource& resource : index.plan().resources) {
        const PlanIndex::Steps users = index.usersOfResource(resource.id);
        m_resources.push_back(users.empty() ? Scope()
                                            : Scope{index.orderOf(*users.front()),
                                                    index.orderOf(*users.back()),
                                                    isRenewed(index, resource.id, users)});
    }
}

Scopes::Scope Scopes::scopeOf(std::size_t track) const
{
    if (track < m_resources.size())
        return m_resources[track];
    const std::size_t order = track - m_resources.size();
    const PlanIndex::Steps readers = m_index.readersOfStep(m_index.steps()[order]->id);
    return {order, std::max(order, m_index.orderOf(*readers.back())), true};
}

void Scopes::forgetWithin(const Step& first, const Step& last, PathState& state) const
{
    const std::size_t begin = m_index.orderOf(first);
    const std::size_t end = m_index.endOf(last);
    const bool repeats = m_index.loopAround(first) != nullptr;
    for (std::size_t at = state.changed().size(); at-- > 0;) {
        const auto& [number, track] = state.changed()[at];
        const Scope scope = scopeOf(number);
        if (scope.first < begin || scope.last >= end)
            continue;
        const bool isSpent = !track.may(phase::passesGuard) && !state.isAliveFromStart(number);
        const bool isOwed = number < m_resources.size() &&
                            mustBeReleased(m_index, m_index.plan().resources[number], track);
        if (!isOwed && (!repeats || scope.isRenewed || isSpent))
            state.forget(number);
    }
}

} // namespace assay
