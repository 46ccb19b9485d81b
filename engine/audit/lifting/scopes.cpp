// Calls of the harness's own routines, the end of variables, and what is lost with them.
#include "engine/audit/lifting/walker.h"
#include "model/message/texts/harness_lift.def"

#include <ranges>

namespace assay::lifting {
namespace {

constexpr std::size_t deepestCall = 12;

std::set<int> reachableIn(const World& world, const Route& route)
{
    std::set<int> reached;
    std::vector<int> fresh;
    const auto reach = [&](const Held& held) {
        if (held.sort == Sort::Pointer && reached.insert(held.object).second)
            fresh.push_back(held.object);
    };
    std::ranges::for_each(route.stack, reach);
    for (const auto& [cell, held] : route.cells) {
        if (world.objects[cell.first].kind == ObjectKind::Variable)
            reach(held);
    }
    while (!fresh.empty()) {
        const int object = fresh.back();
        fresh.pop_back();
        for (auto cell = route.cells.lower_bound({object, ""});
             cell != route.cells.end() && cell->first.first == object; ++cell)
            reach(cell->second);
    }
    return reached;
}

} // namespace

// The arguments are on the stack, after `this` if it has one, and the result takes their place.
void Walker::callRoutine(int index, const Node& at, Routes& routes, bool hasSelf)
{
    const parsed::Routine& routine = m_file.routines[index];
    const Cell self{m_self, std::to_string(m_running.size() + 1)};
    const bool isFollowed =
        std::ranges::count(m_running, index) == 0 && m_running.size() < deepestCall;
    for (Route& route : routes) {
        const std::vector<Held> arguments = route.pop(routine.parameters.size());
        const Cell outer{m_self, std::to_string(m_running.size())};
        if (hasSelf || route.cells.contains(outer))
            route.cells[self] = hasSelf ? route.pop() : route.cells[outer];
        for (std::size_t next = 0; next < arguments.size(); ++next) {
            const int parameter = routine.parameters[next];
            const parsed::TypeInfo& type = m_file.types[m_file.variables[parameter].type];
            const bool isPlace =
                arguments[next].text == "&" && arguments[next].sort == Sort::Pointer;
            if (!isFollowed)
                keep(route, arguments[next]);
            else if (isPlace)
                (route.cells[{parameter, "&"}] = arguments[next]).text.clear();
            else
                route.cells[{parameter, ""}] = narrowed(route, arguments[next], type);
        }
    }
    if (isFollowed) {
        m_running.push_back(index);
        m_scopes.push_back(routine.parameters);
        execute(routine.body, routes);
        endVariables(routine.parameters, {.file = routine.body.file, .line = routine.lastLine},
                     routes);
        m_scopes.pop_back();
        m_running.pop_back();
    } else {
        doubt(at, text::unreadRecursion(routine.name));
    }
    for (Route& route : routes) {
        if (route.jump == Jump::Goto)
            doubt(routine.body, text::unreadJump(route.label));
        if (route.jump != Jump::Return)
            route.push(m_world.unknown());
        route.jump = Jump::None;
        route.label.clear();
        route.cells.erase(self);
        route.cells.erase({m_self, "line"});
    }
    join(routes);
}

void Walker::callHelper(const Node& node, Routes& routes)
{
    const int index = static_cast<int>(node.number);
    const parsed::Routine& routine = m_file.routines[index];
    const bool constructs = node.callForm == CallForm::Constructor;
    const int object =
        constructs ? m_world.addObject({.kind = ObjectKind::Buffer, .name = node.text}) : -1;
    for (Route& route : routes)
        route.stack.insert(route.stack.end(), constructs ? 2 : 0, pointerAt(object));
    evaluateArguments(node, routes);
    const std::size_t given = node.parts.size() - (node.callForm == CallForm::Method ? 1 : 0);
    for (Route& route : routes) {
        // Variable arguments stay with the first that is named, so that their input is not lost.
        for (std::size_t count = given; count > routine.parameters.size(); --count) {
            const Held extra = route.pop();
            keep(route, extra);
            if (m_world.taintOf(route, extra) == Taint::Bytes && !routine.parameters.empty())
                route.stack.back().taint = Taint::Bytes;
        }
        for (std::size_t count = given; count < routine.parameters.size(); ++count)
            route.push(m_world.unknown());
    }
    callRoutine(index, node, routes, node.callForm != CallForm::Free);
    for (Route& route : routes) {
        if (constructs)
            route.pop();
        // What a helper returns goes by the name that its caller gives it.
        const int made = m_world.madeBy(route.stack.back());
        if (made >= 0 && m_destination.call == &node && !m_world.objects[made].id.empty())
            m_lift.names[m_world.objects[made].id] = verbatim(m_destination.name);
    }
}

// Nothing says when the library calls it, so it is walked aside, only to see that it can be read.
void Walker::readCallback(const Held& callback, const Invocation& registration)
{
    const int index = static_cast<int>(callback.function->number);
    if (index < 0 || !m_callbacksRead.insert(index).second)
        return;
    guess(registration.node, text::guessedCallback(m_file.routines[index].name));
    Routes aside{registration.route};
    aside[0].arm = m_draft.detachedArm();
    for (std::size_t count = m_file.routines[index].parameters.size(); count > 0; --count)
        aside[0].push(m_world.unknown(registration.taint));
    const bool wasInCallback = std::exchange(m_isInCallback, true);
    const int floor = std::exchange(m_floor, aside[0].arm);
    const std::vector<Routes> thrown = std::exchange(m_thrown, {});
    const Destination destination = m_destination;
    callRoutine(index, registration.node, aside, false);
    for (const Route& route : aside) {
        for (auto& [object, status] : registration.route.statuses) {
            if (m_world.isOwed(registration.route, object) && !m_world.isOwed(route, object))
                status.life = Life::Kept;
        }
        if (m_world.taintOf(route, route.stack.back()) == Taint::Bytes &&
            registration.taint != Taint::Bytes)
            m_input.reachesLibrary = true;
    }
    m_destination = destination;
    m_thrown = thrown;
    m_floor = floor;
    m_isInCallback = wasInCallback;
}

void Walker::endVariables(const std::vector<int>& variables, const Node& at, Routes& routes)
{
    for (const int index : variables | std::views::reverse) {
        const parsed::Variable& variable = m_file.variables[index];
        const parsed::TypeInfo& type = m_file.types[variable.type];
        for (Route& route : std::exchange(routes, {})) {
            const auto cells = cellsIn(route, index);
            for (const auto& [cell, held] : cells)
                route.cells.erase(cell);
            route.cells.erase({index, "&"});
            const Held held =
                cells.empty() || !cells[0].first.second.empty() ? Held() : cells[0].second;
            const bool isLast =
                held.sort == Sort::Pointer && !type.isReference &&
                (type.destructor >= 0 || type.shape == Shape::Owner) &&
                (route.stack.empty() || route.stack.back().object != held.object) &&
                std::ranges::none_of(route.cells, [&](const auto& cell) {
                    const int holder = cell.first.first;
                    return cell.second.object == held.object &&
                           (holder >= m_self ||
                            m_file.types[m_file.variables[holder].type].shape == type.shape);
                });
            Routes ending{std::move(route)};
            if (isLast && type.destructor >= 0) {
                const Jump jump = std::exchange(ending[0].jump, Jump::None);
                const std::string label = std::exchange(ending[0].label, {});
                ending[0].push(held);
                callRoutine(type.destructor, at, ending, true);
                for (Route& each : ending) {
                    each.pop();
                    each.jump = jump;
                    each.label = label;
                }
            } else if (isLast || variable.releasesItself) {
                endManaged(ending[0], held, at);
            } else if (type.destructor >= 0) { // an aggregate, whose destructor is not followed
                for (const auto& [cell, field] : cells)
                    keep(ending[0], field);
            }
            append(routes, std::move(ending));
        }
    }
    for (Route& route : routes) {
        const auto line = route.cells.find({m_self, "line"});
        const bool returns = route.jump == Jump::Return && line != route.cells.end();
        if (!variables.empty())
            findLost(route, {m_file.files[at.file],
                             returns ? static_cast<int>(line->second.amount.offset) : at.line});
    }
}

void Walker::endManaged(Route& route, const Held& held, const Node& at)
{
    const int object = m_world.madeBy(held);
    if (object < 0 || m_world.isMissing(route, object))
        return;
    const Node end{.form = Form::Call,
                   .parts = {Node()},
                   .file = at.file,
                   .line = at.line,
                   .callee = parsed::Callee::Standard};
    Invocation call = begin(end, route, {held}, "scope_end");
    call.function->role = Role::Destroy;
    call.function->contract.learn(
        {claim::Has{call.parameter(0), Property::Released}, FactSource::Guessed});
    pass(call);
    release(call, object, Finality::Destroys);
    record(call);
}

void Walker::findLost(Route& route, const SourceLocation& location)
{
    std::optional<std::set<int>> reached;
    for (auto& [index, status] : route.statuses) {
        if (!m_world.isOwed(route, index))
            continue;
        if (!reached)
            reached = reachableIn(m_world, route);
        if (reached->contains(index))
            continue;
        status.life = Life::Kept;
        const Object& object = m_world.objects[index];
        const auto release =
            m_survey ? m_survey->releases.find(object.origin) : m_findings.releases.end();
        const bool isEverReleased = m_survey && release != m_survey->releases.end();
        if (!m_survey || m_isInCallback || m_runsOnce || route.isRare || status.isManaged ||
            !status.givenTo.empty() || (status.isInDoubt && isEverReleased))
            continue;
        m_lift.lost.try_emplace(object.id,
                                LostResource{location, waypointsOf(route.turns, object.creator),
                                             !status.isExposed && !status.isInDoubt,
                                             isEverReleased ? release->second.function : ""});
    }
}

void Walker::keep(Route& route, const Held& held, int depth)
{
    if (held.sort != Sort::Pointer || depth == 0)
        return;
    if (const auto status = route.statuses.find(held.object);
        status != route.statuses.end() && status->second.life == Life::Held)
        status->second.life = Life::Kept;
    for (const auto& [cell, inner] : cellsIn(route, held.object, held.field))
        keep(route, inner, depth - 1);
}

} // namespace assay::lifting
