#include "engine/static_gates/paths/step_effects.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/paths/life_rules.h"
#include "engine/static_gates/paths/transitions.h"

#include <algorithm>

namespace assay {
namespace {

class StepRun {
public:
    StepRun(const PlanIndex& index, const Step& step, PathState& state)
        : m_index(index), m_step(step), m_site(index.site(&step)), m_state(state)
    {
    }

    std::vector<ResourceEvent> run(PathState* abandoned) &&
    {
        if (const Call* call = m_step.call())
            runGuarded(*call, abandoned);
        else
            touchFields();
        if (const auto* put = std::get_if<Put>(&m_step.action))
            runPut(*put);
        return std::move(m_events);
    }

private:
    void runGuarded(const Call& call, PathState* abandoned)
    {
        PathState skipping = passGuards(call);
        judgeCall(call);
        if (m_state.reachable() && abandoned) {
            *abandoned = m_state;
            abandonCall(m_index, m_step, *abandoned);
        }
        if (m_state.reachable()) {
            for (const std::size_t expired : performCall(m_index, m_step, m_state))
                recordExpiry(expired);
        }
        const auto bound = m_index.resourceNumber(call.binds);
        if (bound && skipping.reachable())
            skipCreation(m_step, *bound, skipping);
        m_state.join(skipping);
    }

    // Gives the paths that do not pass.
    PathState passGuards(const Call& call)
    {
        PathState skipping;
        for (const std::string& guard : call.guards) {
            const auto resource = m_index.resourceNumber(guard);
            if (!resource || m_state[*resource].is(phase::passesGuard))
                continue;
            if (!m_arriving.reachable())
                m_arriving = m_state;
            PathState failing = m_state.where(*resource, phase::failsGuard);
            if (skipping.reachable())
                skipping.join(failing);
            else
                skipping = std::move(failing);
            m_state.narrow(*resource, phase::passesGuard);
        }
        return skipping;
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

    void recordExpiry(std::size_t resource)
    {
        record(resource, eventOf(encounter(resource, {}), LifeEventKind::Expired));
    }

    void judgeCall(const Call& call)
    {
        for (const Argument& argument : call.arguments)
            judgeArgument(call, argument);
        judgeEnding(call.destroys);
        for (const std::string& id : call.alsoDestroys)
            judgeEnding(id);
        if (const auto resource = m_index.resourceNumber(call.binds))
            judgeBinding(*resource,
                         endsResource(call, call.binds) || takenOver(m_site, call.binds));
    }

    void judgeEnding(const std::string& id)
    {
        if (const auto resource = m_index.resourceNumber(id)) {
            const Argument* passed = m_site ? m_site->passing(id) : nullptr;
            record(*resource, judgeRelease(encounter(*resource, passed ? passed->parameter : ""),
                                           LifeEventKind::Destroyed));
        }
    }

    void judgeBinding(std::size_t resource, bool endsTheOldOne)
    {
        const Encounter binding = encounter(resource, {});
        if (!endsTheOldOne)
            record(resource, judgeRebinding(binding));
        LifeEvent born = eventOf(binding, LifeEventKind::Born);
        born.creator = m_step.id;
        record(resource, std::move(born));
    }

    void judgeArgument(const Call& call, const Argument& argument)
    {
        const std::string* id = resourceOf(argument.value);
        const auto resource = id ? m_index.resourceNumber(*id) : std::nullopt;
        if (!resource)
            return;
        const Encounter use = encounter(*resource, argument.parameter);
        const bool ends = endsResource(call, *id);
        if (*id == call.binds && !ends && isFilledThrough(use))
            return;
        const bool handsOver = !ends && givenAway(m_site, use.resource) == &argument;
        LifeEvent event = judgeUse(use);
        if (isFault(event.kind) || (!ends && !handsOver))
            record(*resource, std::move(event));
        if (handsOver)
            record(*resource, judgeRelease(use, LifeEventKind::HandedOver));
        else if (!ends)
            record(*resource, judgeParts(use));
    }

    // Comparing a whole resource only tests it, and setting a field of the harness's own object
    // is harmless at any time.
    void touchFields()
    {
        const Assign* assign = std::get_if<Assign>(&m_step.action);
        const bool onlyTests = std::holds_alternative<Choice>(m_step.action);
        for (const Value* value : valuesOf(m_step)) {
            const std::string* id = resourceOf(*value);
            const auto resource = id ? m_index.resourceNumber(*id) : std::nullopt;
            const bool isField = std::holds_alternative<value::Field>(*value);
            if (resource && (isField || !onlyTests))
                judgeReading(*resource, !isField && std::holds_alternative<Put>(m_step.action));
        }
        if (const auto resource = m_index.resourceNumber(assign ? assign->target.resource : "")) {
            const Encounter use = encounter(*resource, {});
            const bool isThere =
                isHeldInPlace(use.resource) && use.resource.storage != Storage::Object;
            record(*resource, isThere ? LifeEvent{.step = m_step.id} : judgeUse(use));
        }
    }

    // Copying a pointer that is NULL does no harm yet.
    void judgeReading(std::size_t resource, bool onlyCopies)
    {
        Encounter use = encounter(resource, {});
        if (onlyCopies && !isHeldInPlace(use.resource))
            use.running &= ~phase::missing;
        record(resource, judgeUse(use));
    }

    void runPut(const Put& put)
    {
        const auto* whole = std::get_if<value::Resource>(&put.target);
        if (const auto target = whole ? m_index.resourceNumber(whole->resource) : std::nullopt) {
            judgeBinding(*target, false);
            performPut(m_index, m_step, *target, m_state);
        }
    }

    const PlanIndex& m_index;
    const Step& m_step;
    std::optional<CallSite> m_site;
    PathState& m_state;
    PathState m_arriving; // before a call's guards, if they rule out any path
    std::vector<ResourceEvent> m_events;
};

} // namespace

PathState initialState(const PlanIndex& index)
{
    std::vector<bool> alive;
    for (const Resource& resource : index.plan().resources) {
        const bool needsCreator =
            resource.storage == Storage::Handle ||
            (resource.storage == Storage::Object && !isUnresolved(resource.type)) ||
            (resource.storage != Storage::Out && index.binderOf(resource.id));
        alive.push_back(!needsCreator);
    }
    return PathState(std::move(alive));
}

std::vector<ResourceEvent> runStep(const PlanIndex& index, const Step& step, PathState& state,
                                   PathState* abandoned)
{
    return StepRun(index, step, state).run(abandoned);
}

std::vector<ResourceEvent> leaksOnLeaving(const PlanIndex& index, const Step* exit,
                                          const PathState& state)
{
    static const Step endOfPlan;
    const std::vector<Resource>& resources = index.plan().resources;
    std::vector<ResourceEvent> leaks;
    for (const auto& [resource, track] : state.changed()) {
        if (resource >= resources.size())
            break;
        if (auto leak = judgeLeaving(
                {index, exit ? *exit : endOfPlan, resources[resource], {}, track, track.phases}))
            leaks.push_back({resource, std::move(*leak)});
    }
    return leaks;
}

} // namespace assay
