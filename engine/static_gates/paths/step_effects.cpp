#include "engine/static_gates/paths/step_effects.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/paths/life_rules.h"
#include "engine/static_gates/paths/teardown.h"

#include <algorithm>

namespace assay {
namespace {

class StepRun {
public:
    StepRun(const PlanIndex& index, const Step& step, PathState& state)
        : m_index(index), m_step(step), m_site(index.site(&step)), m_state(state)
    {
    }

    std::vector<ResourceEvent> run() &&
    {
        if (const Call* call = m_step.call())
            runGuarded(*call);
        else
            touchFields();
        return std::move(m_events);
    }

private:
    void runGuarded(const Call& call)
    {
        m_arriving = m_state;
        PathState skipping;
        for (const std::string& guard : call.guards) {
            if (const auto resource = m_index.resourceNumber(guard)) {
                skipping.join(m_state.where(*resource, phase::failsGuard));
                m_state = m_state.where(*resource, phase::passesGuard);
            }
        }
        judgeCall(call);
        if (m_state.reachable())
            performCall(call);
        const auto bound = m_index.resourceNumber(call.binds);
        if (bound && skipping.reachable())
            skipCreation(skipping, *bound);
        m_state.join(skipping);
    }

    // A guard makes a missing resource harmless, but does not excuse the use of a dead one.
    Encounter encounter(std::size_t resource, const std::string& parameter) const
    {
        const Track& arriving = m_arriving.reachable() ? m_arriving[resource] : m_state[resource];
        const Phases running = m_state.reachable() ? m_state[resource].phases : 0;
        return {m_index, m_step, m_index.plan().resources[resource], parameter, arriving, running};
    }

    void record(std::size_t resource, std::optional<LifeEvent> event)
    {
        if (event)
            m_events.push_back({resource, std::move(*event)});
    }

    void judgeCall(const Call& call)
    {
        for (const Argument& argument : call.arguments)
            judgeArgument(call, argument);
        if (const auto resource = m_index.resourceNumber(call.destroys)) {
            const Argument* passed = m_site ? m_site->passing(call.destroys) : nullptr;
            record(*resource, judgeRelease(encounter(*resource, passed ? passed->parameter : ""),
                                           LifeEventKind::Destroyed));
        }
        if (const auto resource = m_index.resourceNumber(call.binds)) {
            const Encounter binding = encounter(*resource, {});
            if (call.destroys != call.binds && !takenOver(m_site, call.binds))
                record(*resource, judgeRebinding(binding));
            LifeEvent born = eventOf(binding, LifeEventKind::Born);
            born.creator = m_step.id;
            record(*resource, born);
        }
    }

    void judgeArgument(const Call& call, const Argument& argument)
    {
        const std::string* id = resourceOf(argument.value);
        const auto resource = id ? m_index.resourceNumber(*id) : std::nullopt;
        if (!resource)
            return;
        const Encounter use = encounter(*resource, argument.parameter);
        if (*id == call.binds && *id != call.destroys && isFilledThrough(use))
            return;
        const bool handsOver = *id != call.destroys && takenOver(m_site, *id) == &argument;
        const LifeEvent event = judgeUse(use);
        if (isFault(event.kind) || (*id != call.destroys && !handsOver))
            record(*resource, event);
        if (handsOver)
            record(*resource, judgeRelease(use, LifeEventKind::HandedOver));
        else if (use.arriving.part && *id != call.destroys)
            record(*resource, judgePart(use, m_arriving[*use.arriving.part]));
    }

    void performCall(const Call& call)
    {
        forEachGiven(Property::TakenOver, [&](std::size_t resource, auto keeper) {
            Track& track = m_state[resource];
            if (track.may(phase::owned)) {
                track.turn(phase::owned, phase::handedOver);
                track.ender = &m_step;
                track.owner = keeper;
            }
        });
        if (const auto resource = m_index.resourceNumber(call.destroys))
            destroy(*resource);
        if (const auto resource = m_index.resourceNumber(call.binds))
            bind(*resource);
        forEachGiven(Property::Retained, [&](std::size_t resource, auto keeper) {
            if (keeper)
                m_state[*keeper].part = resource;
        });
        if (const auto refilled = m_index.resourceNumber(markerOf(call, "__refills").value_or("")))
            m_state[*refilled].turn(phase::dead, phase::owned);
        for (const std::string* id : {&call.binds, &call.destroys})
            keepAliveIfOut(*id);
    }

    // Visits each resource passed with this property, and the resource that is to keep it: what a
    // creator makes, or else the call's other resource.
    void forEachGiven(Property property, const auto& visit)
    {
        if (!m_site)
            return;
        const Call& call = m_site->call;
        for (const auto& [parameter, value] : call.arguments) {
            const auto* whole = std::get_if<value::Resource>(&value);
            const auto resource = whole ? m_index.resourceNumber(whole->resource) : std::nullopt;
            if (!resource || whole->resource == call.destroys ||
                !m_site->function.contract.has(parameter, property))
                continue;
            const std::string* other = m_site->firstResourceBut(whole->resource);
            const bool creates = m_site->function.role == Role::Create && !call.binds.empty();
            visit(*resource, m_index.resourceNumber(creates || !other ? call.binds : *other));
        }
    }

    void destroy(std::size_t resource)
    {
        m_state[resource].turn(phase::passesGuard, phase::dead);
        m_state[resource].ender = &m_step;
        expireDependents(resource);
    }

    void expireDependents(std::size_t owner)
    {
        for (std::size_t resource = 0; resource < m_state.size(); ++resource) {
            Track& track = m_state[resource];
            if (track.owner != owner || !track.may(phase::borrowed | phase::handedOver))
                continue;
            track.turn(phase::borrowed | phase::handedOver, phase::expired);
            track.ender = &m_step;
            record(resource, eventOf(encounter(resource, {}), LifeEventKind::Expired));
            expireDependents(resource);
        }
    }

    void bind(std::size_t resource)
    {
        const Resource& declared = m_index.plan().resources[resource];
        Track born{.phases = phase::owned, .creator = &m_step};
        if (m_site && m_site->function.contract.first<claim::ReturnsBorrowed>() &&
            !isHeldInPlace(declared)) {
            born.phases = phase::borrowed;
            born.owner = lender();
        }
        // A pointer can be NULL whatever the contract says, so a test of it has two live arms.
        if (!isHeldInPlace(declared) || (m_site && m_site->function.contract.failure()))
            born.phases |= phase::failed;
        m_state.restart(resource, born);
    }

    // What is borrowed from something borrowed lives as long as the true owner.
    std::optional<std::size_t> lender() const
    {
        const std::string* first = m_site->firstResourceBut({});
        const auto from = first ? m_index.resourceNumber(*first) : std::nullopt;
        return from && m_state[*from].may(phase::borrowed) ? m_state[*from].owner : from;
    }

    void skipCreation(PathState& skipping, std::size_t resource) const
    {
        Track track = skipping[resource];
        if (!track.may(phase::unborn | phase::dead))
            return;
        const bool forgetsDeath = track.may(phase::dead);
        track.turn(phase::unborn | phase::dead, phase::skipped);
        track.creator = track.creator ? track.creator : &m_step;
        if (forgetsDeath)
            skipping.restart(resource, {track.phases, track.creator, track.ender, track.owner});
        else
            skipping[resource] = track;
    }

    void keepAliveIfOut(const std::string& id)
    {
        const auto resource = m_index.resourceNumber(id);
        if (resource && m_index.plan().resources[*resource].storage == Storage::Out)
            m_state[*resource].phases = phase::owned;
    }

    // Comparing a whole resource only tests it, and setting a field of the harness's own object
    // is harmless at any time.
    void touchFields()
    {
        const Assign* assign = std::get_if<Assign>(&m_step.action);
        for (const Value* value : valuesOf(m_step)) {
            const std::string* id = resourceOf(*value);
            const auto resource = id ? m_index.resourceNumber(*id) : std::nullopt;
            if (resource && (assign || std::holds_alternative<value::Field>(*value)))
                record(*resource, judgeUse(encounter(*resource, {})));
        }
        if (const auto resource = m_index.resourceNumber(assign ? assign->target.resource : "")) {
            const Encounter use = encounter(*resource, {});
            record(*resource,
                   isHeldInPlace(use.resource) ? LifeEvent{.step = m_step.id} : judgeUse(use));
        }
    }

    const PlanIndex& m_index;
    const Step& m_step;
    std::optional<CallSite> m_site;
    PathState& m_state;
    PathState m_arriving; // before a call's guards
    std::vector<ResourceEvent> m_events;
};

} // namespace

PathState initialState(const PlanIndex& index)
{
    std::vector<Track> tracks;
    for (const Resource& resource : index.plan().resources) {
        const bool needsCreator = resource.storage == Storage::Handle ||
                                  (resource.storage != Storage::Out && index.binderOf(resource.id));
        tracks.push_back({.phases = needsCreator ? phase::unborn : phase::owned});
    }
    return PathState(std::move(tracks));
}

std::vector<ResourceEvent> runStep(const PlanIndex& index, const Step& step, PathState& state)
{
    return StepRun(index, step, state).run();
}

std::vector<ResourceEvent> leaksOnLeaving(const PlanIndex& index, const Step* exit,
                                          const PathState& state)
{
    static const Step endOfPlan;
    std::vector<ResourceEvent> leaks;
    for (std::size_t resource = 0; resource < state.size(); ++resource) {
        const Track& track = state[resource];
        if (auto leak = judgeLeaving({index,
                                      exit ? *exit : endOfPlan,
                                      index.plan().resources[resource],
                                      {},
                                      track,
                                      track.phases}))
            leaks.push_back({resource, std::move(*leak)});
    }
    return leaks;
}

} // namespace assay
