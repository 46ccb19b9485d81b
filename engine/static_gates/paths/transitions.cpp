#include "engine/static_gates/paths/transitions.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/paths/life_rules.h"
#include "engine/static_gates/paths/teardown.h"

namespace assay {
namespace {

using TrackNumber = std::optional<std::size_t>;

// What is borrowed from something borrowed, or from a view, lives as long as the true owner.
TrackNumber lenderBehind(const PlanIndex& index, const PathState& state, const std::string* id)
{
    const TrackNumber from = id ? index.resourceNumber(*id) : std::nullopt;
    if (!from)
        return from;
    const Track& track = state[*from];
    const bool isView = index.plan().resources[*from].storage == Storage::Object && track.owner;
    return track.may(phase::borrowed) || isView ? track.owner : from;
}

class CallRun {
public:
    CallRun(const PlanIndex& index, const Step& step, PathState& state)
        : m_index(index),
          m_step(step),
          m_call(*step.call()),
          m_site(index.site(&step)),
          m_state(state)
    {
    }

    std::vector<std::size_t> perform() &&
    {
        handOverAll(true);
        destroy(m_call.destroys);
        for (const std::string& id : m_call.alsoDestroys)
            destroy(id);
        if (const auto resource = m_index.resourceNumber(m_call.binds))
            bind(*resource);
        retainAll();
        if (const auto again = m_index.resourceNumber(markerOf(m_call, "__refills").value_or("")))
            m_state.change(*again).turn(phase::dead, phase::held);
        for (const std::string* id : {&m_call.binds, &m_call.destroys})
            keepAliveIfOut(*id);
        return std::move(m_expired);
    }

    void handOverAll(bool returns)
    {
        for (const Argument& argument : m_call.arguments) {
            const TrackNumber resource = passedBy(argument);
            if (!resource || givenAway(m_site, m_index.plan().resources[*resource]) != &argument)
                continue;
            const bool always =
                m_site->function.contract.has(argument.parameter, Property::TakenOver);
            if (always || returns)
                handOver(*resource, !always && m_site->function.contract.failure());
        }
    }

private:
    TrackNumber passedBy(const Argument& argument) const
    {
        const auto* whole = std::get_if<value::Resource>(&argument.value);
        return m_site && whole && !endsResource(m_call, whole->resource)
                   ? m_index.resourceNumber(whole->resource)
                   : std::nullopt;
    }

    // What a creator makes, or else the call's other resource.
    TrackNumber keeperOf(std::size_t resource) const
    {
        const std::string* other = m_site->firstResourceBut(m_index.plan().resources[resource].id);
        const bool creates =
            !m_call.binds.empty() && (m_site->function.role == Role::Create ||
                                      m_site->function.form == CallForm::Constructor);
        return m_index.resourceNumber(creates || !other ? m_call.binds : *other);
    }

    void handOver(std::size_t resource, bool mayRefuse)
    {
        if (!m_state[resource].may(phase::owned))
            return;
        const bool forgets =
            std::ranges::count(m_call.handsOver, m_index.plan().resources[resource].id) > 0;
        Track& track = m_state.change(resource);
        track.turn(phase::owned,
                   (forgets ? phase::given : phase::handedOver) | (mayRefuse ? phase::refused : 0));
        track.ender = &m_step;
        track.owner = keeperOf(resource);
    }

    // A second call of one setter replaces what the first had it keep.
    void retainAll()
    {
        for (const Argument& argument : m_call.arguments) {
            const TrackNumber resource = passedBy(argument);
            const Fact* retained =
                resource ? m_site->function.contract.find(argument.parameter, Property::Retained)
                         : nullptr;
            const TrackNumber keeper = retained ? keeperOf(*resource) : std::nullopt;
            if (!keeper)
                continue;
            std::vector<KeptPart>& parts = m_state.change(*keeper).parts;
            std::erase_if(parts, [&](const KeptPart& part) { return part.retained == retained; });
            parts.push_back({*resource, retained});
        }
    }

    void destroy(const std::string& id)
    {
        const TrackNumber resource = m_index.resourceNumber(id);
        if (!resource)
            return;
        Track& track = m_state.change(*resource);
        track.turn(phase::passesGuard, phase::dead);
        track.ender = &m_step;
        expireDependents(*resource);
    }

    void markParts(std::size_t resource, const Step* ender)
    {
        for (PathState::Entry& entry : m_state.changed()) {
            for (KeptPart& part : entry.track.parts)
                part.ender = part.resource == resource ? ender : part.ender;
        }
    }

    void expireDependents(std::size_t ended)
    {
        markParts(ended, &m_step);
        std::vector<std::size_t> dying{ended};
        for (std::size_t next = 0; next < dying.size(); ++next) {
            for (auto& [resource, track] : m_state.changed()) {
                if (track.owner == dying[next] && std::ranges::count(dying, resource) == 0 &&
                    expire(resource, track))
                    dying.push_back(resource);
            }
        }
    }

    // Whether what depends on it goes too.
    bool expire(std::size_t resource, Track& track)
    {
        if (track.may(phase::borrowed | phase::handedOver)) {
            track.turn(phase::borrowed | phase::handedOver, phase::expired);
            track.ender = &m_step;
            m_expired.push_back(resource);
        } else if (m_index.plan().resources[resource].storage == Storage::Object &&
                   track.may(phase::held)) {
            track.outlived = &m_step;
        } else if (!track.may(phase::given)) {
            return false;
        }
        markParts(resource, &m_step);
        return true;
    }

    void bind(std::size_t resource)
    {
        const Resource& declared = m_index.plan().resources[resource];
        const bool isObject = declared.storage == Storage::Object;
        Track born{.phases = phase::held, .creator = &m_step};
        if (m_site && m_site->lends() && (isObject || !isHeldInPlace(declared))) {
            born.phases = isObject ? phase::held : phase::borrowed;
            born.owner = lenderBehind(m_index, m_state, m_site->firstResourceBut({}));
        }
        // A pointer can be NULL whatever the contract says, so a test of it has two live arms.
        if (!isHeldInPlace(declared) ||
            (!isObject && m_site && m_site->function.contract.failure()))
            born.phases |= phase::failed;
        if (isObject && m_state[resource].may(phase::owned))
            expireDependents(resource);
        markParts(resource, nullptr);
        m_state.restart(resource, std::move(born));
    }

    void keepAliveIfOut(const std::string& id)
    {
        const TrackNumber resource = m_index.resourceNumber(id);
        if (resource && m_index.plan().resources[*resource].storage == Storage::Out)
            m_state.change(*resource).phases = phase::held;
    }

    const PlanIndex& m_index;
    const Step& m_step;
    const Call& m_call;
    std::optional<CallSite> m_site;
    PathState& m_state;
    std::vector<std::size_t> m_expired;
};

} // namespace

const Argument* givenAway(const std::optional<CallSite>& site, const Resource& resource)
{
    const Argument* taken = takenOver(site, resource.id);
    if (!taken || resource.storage != Storage::Object)
        return taken;
    return std::ranges::count(site->call.handsOver, resource.id) > 0 ? taken : nullptr;
}

std::vector<std::size_t> performCall(const PlanIndex& index, const Step& step, PathState& state)
{
    return CallRun(index, step, state).perform();
}

void abandonCall(const PlanIndex& index, const Step& step, PathState& state)
{
    CallRun(index, step, state).handOverAll(false);
}

void skipCreation(const Step& step, std::size_t resource, PathState& state)
{
    if (!state[resource].may(phase::unborn | phase::gone))
        return;
    Track& track = state.change(resource);
    const bool forgetsDeath = track.may(phase::gone);
    track.turn(phase::unborn | phase::gone, phase::skipped);
    track.creator = track.creator ? track.creator : &step;
    if (forgetsDeath)
        state.restart(resource, track);
}

void performPut(const PlanIndex& index, const Step& step, std::size_t target, PathState& state)
{
    const Value& from = std::get<Put>(step.action).value;
    const auto call = stepOf(from) ? index.site(*stepOf(from)) : std::nullopt;
    // What a Java method returns outlives the object that it came from.
    const std::string* source =
        call && !index.isOnJvm() ? call->firstResourceBut({}) : resourceOf(from);
    const bool isObject = index.plan().resources[target].storage == Storage::Object;
    const auto set = [&](PathState& paths, Phases phases) {
        if (paths.reachable())
            paths.restart(target,
                          {.phases = phases,
                           .creator = &step,
                           .owner = isObject ? std::nullopt : lenderBehind(index, paths, source)});
    };
    const auto* whole = std::get_if<value::Resource>(&from);
    const TrackNumber copied = whole ? index.resourceNumber(whole->resource) : std::nullopt;
    if (isObject)
        return set(state, phase::held);
    if (!copied)
        return set(state, isNullLiteral(from) ? phase::failed : phase::borrowed | phase::failed);
    PathState absent = state.where(*copied, phase::failsGuard);
    state.narrow(*copied, phase::passesGuard);
    set(absent, phase::failed);
    set(state, phase::borrowed);
    state.join(absent);
}

} // namespace assay
