#include "engine/static_gates/lifetimes.h"

#include "engine/static_gates/paths/life_rules.h"
#include "engine/static_gates/paths/path_walk.h"
#include "engine/static_gates/paths/teardown.h"

#include <algorithm>

namespace assay {
namespace {

const LifeEvent* destructionOf(const Lifetime& lifetime)
{
    const auto found =
        std::ranges::find(lifetime.events, LifeEventKind::Destroyed, &LifeEvent::kind);
    return found == lifetime.events.end() ? nullptr : &*found;
}

// The step that destroys what the creator was given, or what that was made from, and so on.
const Step* ownersEnd(const PlanIndex& index, const Lifetimes& lifetimes, std::string_view resource)
{
    for (std::size_t hops = 0; hops < lifetimes.resources.size(); ++hops) {
        const auto creator = index.site(index.binderOf(resource));
        const std::string* owner = creator ? creator->firstResourceBut(resource) : nullptr;
        const auto number = owner ? index.resourceNumber(*owner) : std::nullopt;
        if (!number)
            break;
        if (const LifeEvent* end = destructionOf(lifetimes.resources[*number]))
            return index.step(end->step);
        resource = *owner;
    }
    return nullptr;
}

// A freeing call of the creator's family that names no resource, like `pool_cleanup()`.
const Step* bulkEnd(const PlanIndex& index, const CallSite& creator)
{
    const auto familyOf = [](const CallSite& site) {
        return site.function.symbol.substr(0, site.function.symbol.find('_'));
    };
    for (const CallSite& site : index.calls()) {
        const std::string& name = site.function.symbol;
        if (site.call.destroys.empty() && !site.firstResourceBut({}) &&
            index.orderOf(site.step.id) > index.orderOf(creator.step.id) &&
            familyOf(site) == familyOf(creator) && (hasDestroyVerb(name) || hasCleanupVerb(name)))
            return &site.step;
    }
    return nullptr;
}

bool isLeak(const LifeEvent& event)
{
    return event.kind == LifeEventKind::Leaked || event.kind == LifeEventKind::Overwritten;
}

// With no fact that the caller owns it, something else may be meant to free it.
void excuseLeaks(const PlanIndex& index, const Lifetimes& lifetimes, Lifetime& lifetime)
{
    const auto creator = index.site(index.binderOf(lifetime.resource));
    if (!creator || index.isOnJvm() || creator->ownership() || destructionOf(lifetime) ||
        index.resource(lifetime.resource)->storage == Storage::Object ||
        std::ranges::none_of(lifetime.events, isLeak))
        return;
    const Step* withOwner = ownersEnd(index, lifetimes, lifetime.resource);
    const Step* ender = withOwner ? withOwner : bulkEnd(index, *creator);
    if (ender && std::erase_if(lifetime.events, isLeak) > 0) {
        lifetime.events.push_back(
            {.kind = withOwner ? LifeEventKind::FreedWithOwner : LifeEventKind::FreedInBulk,
             .creator = creator->step.id,
             .ender = ender->id});
    }
}

} // namespace

Lifetimes lifetimesOf(const PlanIndex& index)
{
    PathWalk walk = walkPaths(index);
    const PathState start = initialState(index);
    Lifetimes lifetimes{.unreachable = std::move(walk.unreachable)};
    for (std::size_t resource = 0; resource < index.plan().resources.size(); ++resource)
        lifetimes.resources.push_back(
            {index.plan().resources[resource].id, start[resource].is(phase::alive)});
    for (auto& [resource, event] : walk.events)
        lifetimes.resources[resource].events.push_back(std::move(event));
    for (Lifetime& lifetime : lifetimes.resources)
        excuseLeaks(index, lifetimes, lifetime);
    return lifetimes;
}

Lifetimes lifetimesOf(const Plan& plan)
{
    return lifetimesOf(PlanIndex(plan));
}

std::vector<LiveResource> liveResourcesAt(const Plan& plan, const Position& at)
{
    const Step probe{plan.freshId("probe"), Call{}};
    const Plan probed = applyEdits(plan, {edit::InsertStep{at, probe}});
    const PlanIndex index(probed);
    const PathState state = walkPaths(index, index.step(probe.id)).beforeWatched;
    std::vector<LiveResource> live;
    for (std::size_t number = 0; state.reachable() && number < probed.resources.size(); ++number) {
        const Track& track = state[number];
        const Resource& resource = probed.resources[number];
        if (track.may(phase::alive) && !track.may(phase::dead | phase::expired) && !track.outlived)
            live.push_back({resource.id, track.may(phase::missing | phase::given),
                            mustBeReleased(index, resource, track)});
    }
    return live;
}

} // namespace assay
