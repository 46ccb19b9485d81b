#include "engine/audit/lifting/walker.h"

#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/merging.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/message/texts/harness_lift.def"
#include "model/text/characters.h"

namespace assay {
namespace lifting {
namespace {

constexpr std::size_t fewRoutes = 6;
constexpr std::size_t mostRoutes = 48;
constexpr std::size_t mostWaypoints = 8;
constexpr std::size_t testsThatSteer = 3;
constexpr std::int64_t longestInput = std::int64_t{1} << 30;

void note(std::vector<LineNote>& notes, LineNote note)
{
    if (std::ranges::find(notes, note) == notes.end())
        notes.push_back(std::move(note));
}

} // namespace

Walker::Walker(const parsed::File& file, const Api& api, bool isCxx, const Survey* survey,
               std::stop_token stop)
    : m_file(file), m_api(api), m_isCxx(isCxx), m_survey(survey), m_stop(std::move(stop))
{
    for (const parsed::Variable& variable : file.variables)
        m_world.addObject({.name = variable.name, .type = file.types[variable.type].type});
    m_self = m_world.addObject({});
    for (const char* slice : {"input", "input_text", "input_number"})
        freshId(slice);
}

void Walker::run()
{
    Routes routes(1);
    m_scopes.emplace_back();
    m_runsOnce = true;
    for (const Node& global : m_file.globals)
        declare(global, routes);
    if (m_file.initialiser >= 0) {
        const parsed::Routine& routine = m_file.routines[m_file.initialiser];
        for (Route& route : routes) {
            for (std::size_t count = routine.parameters.size(); count > 0; --count)
                route.push(m_world.unknown());
        }
        callRoutine(m_file.initialiser, routine.body, routes, false);
        for (Route& route : routes)
            route.pop();
    }
    m_runsOnce = false;
    for (Route& route : routes) {
        for (auto& [object, status] : route.statuses)
            status.life = status.life == Life::Held ? Life::Kept : status.life;
        forgetGlobals(route);
    }
    join(routes);
    enter(m_file.routines[m_file.entry], routes);

    m_isSecondInput = true;
    if (m_forSecondInput.empty())
        return;
    m_scopes.resize(1);
    m_running.clear();
    enter(m_file.routines[m_file.entry], m_forSecondInput);
}

// Only then can the next input meet what this one did.
bool Walker::leavesGlobalDangling(const Route& route) const
{
    return std::ranges::any_of(route.cells, [&](const auto& cell) {
        const int holder = cell.first.first;
        const auto status = route.statuses.find(m_world.madeBy(cell.second));
        return holder < m_self && m_file.variables[holder].isGlobal &&
               status != route.statuses.end() && status->second.life == Life::Released &&
               m_world.objects[status->first].storage != Storage::Inline;
    });
}

// An earlier input, or a callback, may have changed any that is not constant.
void Walker::forgetGlobals(Route& route) const
{
    std::erase_if(route.cells, [&](const auto& cell) {
        const int object = cell.first.first;
        return object < m_self && m_file.variables[object].isGlobal &&
               cell.second.sort == Sort::Number && cell.second.taint == Taint::None &&
               !m_file.types[m_file.variables[object].type].isConst;
    });
}

void Walker::enter(const parsed::Routine& entry, Routes& routes)
{
    const int size =
        m_world.addTerm({.range = {0, longestInput, true},
                         .value = value::LengthOf{sliceNamed("input", SliceKind::Bytes)}});
    const int input = m_world.addObject({.kind = ObjectKind::Buffer, .name = "input"});
    const bool isMessage = entry.parameters.size() == 1;
    for (Route& route : routes) {
        route.isRare = false;
        route.turns.clear();
        route.statuses[input] = {
            .capacity = Amount{size}, .taint = Taint::Bytes, .isUnterminated = !isMessage};
        for (std::size_t at = 0; at < entry.parameters.size(); ++at)
            route.cells[{entry.parameters[at], ""}] =
                at == 0 ? (isMessage ? m_world.unknown(Taint::Bytes) : pointerAt(input))
                        : numberOf({size}, Taint::Size);
    }
    m_isInEntry = true;
    m_running.push_back(m_file.entry);
    m_scopes.push_back(entry.parameters);
    execute(entry.body, routes);
    for (const Route& route : routes) {
        if (route.jump == Jump::Goto)
            doubt(entry.body, text::unreadJump(route.label));
    }
    finish(routes, {m_file.files[entry.body.file], entry.lastLine});
}

void Walker::finish(Routes& routes, SourceLocation location)
{
    const Node end{.file = m_file.routines[m_file.entry].body.file, .line = location.line};
    for (std::size_t scope = m_scopes.size(); scope-- > 1;)
        endVariables(std::vector(m_scopes[scope]), end, routes);
    for (Route& route : std::exchange(routes, {})) {
        route.stack.clear();
        findLost(route, location);
        if (m_survey && !m_isSecondInput && m_forSecondInput.empty() && !route.isRare &&
            leavesGlobalDangling(route)) {
            m_forSecondInput.push_back(std::move(route));
            continue;
        }
        Step exit = stepAt(end, "return");
        exit.action = Exit{};
        m_draft.add(route, std::move(exit));
        m_draft.close(route);
    }
}

// The process ends, or goes on as another route does, so nothing leaks here.
void Walker::abandon(Route& route, const Node& at, const std::string& symbol)
{
    m_lift.plan.functions.try_emplace(symbol, Function{.symbol = symbol, .header = "stdlib.h"});
    Step step = stepAt(at, symbol);
    step.action = Call{.function = symbol, .markers = {std::string(mark::neverReturns)}};
    m_draft.add(route, std::move(step));
    m_draft.close(route);
}

// Merges one group of routes, if there is one.
bool Walker::mergeSome(Routes& routes, bool mayStrand)
{
    for (std::size_t first = 0; first + 1 < routes.size(); ++first) {
        std::vector<std::size_t> alike{first};
        for (std::size_t other = first + 1; other < routes.size(); ++other) {
            if (m_draft.meetingOf({routes[first].arm, routes[other].arm}) >= m_floor &&
                (!m_survey || canMerge(m_world, routes[first], routes[other])))
                alike.push_back(other);
        }
        for (std::size_t partner = alike.size(); partner-- > 1;) {
            const int meeting = m_draft.meetingOf({routes[first].arm, routes[alike[partner]].arm});
            std::vector<std::size_t> group;
            std::vector<int> arms;
            for (const std::size_t each : alike) {
                if (m_draft.isUnder(routes[each].arm, meeting)) {
                    group.push_back(each);
                    arms.push_back(routes[each].arm);
                }
            }
            if (!mayStrand && m_draft.routesUnder(meeting) != std::ssize(arms))
                continue;
            m_draft.meet(arms, meeting);
            routes[first].arm = meeting;
            for (std::size_t at = group.size(); at-- > 1;) {
                merge(m_world, routes[first], routes[group[at]]);
                routes.erase(routes.begin() + static_cast<std::ptrdiff_t>(group[at]));
            }
            return true;
        }
    }
    return false;
}

void Walker::join(Routes& routes)
{
    while (mergeSome(routes, false) || (routes.size() > fewRoutes / 2 && mergeSome(routes, true))) {
    }
    // Of those that the tree keeps apart, one can stand for all that are like it.
    for (std::size_t at = routes.size(); routes.size() > (m_survey ? fewRoutes : 1) && at-- > 1;) {
        const auto like = std::ranges::find_if(routes, [&](const Route& earlier) {
            return !m_survey || canMerge(m_world, earlier, routes[at]);
        });
        const bool isCovered = like - routes.begin() < static_cast<std::ptrdiff_t>(at);
        if (!isCovered && routes.size() <= mostRoutes)
            continue;
        const Step last = m_draft.entry(m_draft.size() - 1).step;
        if (isCovered)
            merge(m_world, *like, routes[at]);
        else
            note(m_lift.notUnderstood, {*last.location, text::unreadTooManyPaths()});
        abandon(routes[at], {.line = last.location->line}, "goto");
        routes.erase(routes.begin() + static_cast<std::ptrdiff_t>(at));
    }
    for (Route& route : routes)
        m_draft.rise(route, m_floor);
}

std::string Walker::freshId(const std::string& wanted)
{
    std::string id;
    std::ranges::copy_if(wanted, std::back_inserter(id), isWordCharacter);
    if (id.empty() || (id[0] >= '0' && id[0] <= '9'))
        id.insert(0, "it");
    const int count = ++m_ids[id];
    return count == 1 ? id : freshId(id + "_" + std::to_string(count));
}

Step Walker::stepAt(const Node& node, const std::string& name)
{
    return {.id = freshId(std::string(unqualified(name)) + "_line" + std::to_string(node.line)),
            .location = locationOf(node)};
}

SourceLocation Walker::locationOf(const Node& node) const
{
    return {m_file.files[node.file], node.line};
}

std::vector<Waypoint> Walker::waypointsOf(const std::vector<int>& turns, int since) const
{
    std::vector<Waypoint> path;
    for (const int arm : turns) {
        if (m_draft.arm(arm).fork > since && !m_draft.arm(arm).taken.what.empty())
            path.push_back(m_draft.arm(arm).taken);
    }
    if (path.size() > mostWaypoints)
        path.erase(path.begin(), path.end() - mostWaypoints);
    return path;
}

void Walker::doubt(const Node& at, Message what)
{
    note(m_lift.notUnderstood, {locationOf(at), std::move(what)});
}

void Walker::guess(const Node& at, Message what)
{
    if (std::ranges::find(m_lift.guesses, what, &LineNote::what) == m_lift.guesses.end())
        m_lift.guesses.push_back({locationOf(at), std::move(what)});
}

HarnessLift Walker::lift() &&
{
    m_lift.plan.body = m_draft.sequenceOf();
    for (int index = 0; index < m_draft.size(); ++index) {
        const Draft::Entry& entry = m_draft.entry(index);
        if (entry.step.call())
            m_lift.paths[entry.step.id] = waypointsOf(entry.turns);
    }
    for (const Node& skipped : m_file.missingHeaders.empty() ? std::vector<Node>() : m_file.skipped)
        note(m_lift.guesses, {locationOf(skipped), text::guessedSkipped()});

    const bool isFound =
        m_input.ambient && (!m_input.isWritten || m_input.isWrittenBlindly || !m_input.namesFile);
    if (isFound && !m_input.reachesLibrary)
        guess(*m_input.ambient, text::guessedAmbient());
    const bool isOwnTarget = !m_input.callsLibrary && m_input.isRead && !m_input.isWritten;
    if (m_input.reachesLibrary || isFound || isOwnTarget ||
        m_input.testedAt.size() >= testsThatSteer)
        m_lift.arrival = Arrival::Arrives;
    else if (m_input.isWritten || m_input.isRead || !m_input.testedAt.empty())
        m_lift.arrival = Arrival::Doubtful;
    return std::move(m_lift);
}

} // namespace lifting

HarnessLift liftHarness(const parsed::File& file, const Api& api, bool isCxx,
                        const std::stop_token& stop)
{
    lifting::Walker surveyor(file, api, isCxx, nullptr, stop);
    surveyor.run();
    lifting::Walker lifter(file, api, isCxx, &surveyor.findings(), stop);
    lifter.run();
    return std::move(lifter).lift();
}

} // namespace assay
