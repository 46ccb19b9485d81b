// A turn that leaves the resources as it found them makes a loop of the plan. Any other is
// followed by a second turn, and both are written out.
#include "engine/audit/lifting/merging.h"
#include "engine/audit/lifting/walker.h"

namespace assay::lifting {
namespace {

using parsed::Form;
using parsed::Node;

constexpr int turnsOfLiftedLoop = 256;
constexpr int deepestUnrolling = 2;

bool hasEffects(const Node& node)
{
    return node.form == Form::Call || node.form == Form::Assign || node.form == Form::Declare ||
           std::ranges::any_of(node.parts, hasEffects);
}

} // namespace

void Walker::loop(const Node& node, Routes& routes)
{
    ++m_loopDepth;
    for (Route& route : std::exchange(routes, {}))
        loopFrom(node, std::move(route), routes);
    --m_loopDepth;
}

// What the loop counts with may be anything on a later turn.
void Walker::forgetCounters(const Node& loop, const Node& part, Route& route)
{
    for (const Node& inner : part.parts)
        forgetCounters(loop, inner, route);
    if (part.form != Form::Assign || (part.text.empty() && part.parts[1].form == Form::Number))
        return;
    const Node* target = &part.parts[0];
    while (target->form == Form::Member)
        target = &target->parts[0];
    if (target->form != Form::Variable)
        return;
    for (const auto& [cell, held] : cellsIn(route, static_cast<int>(target->number))) {
        Held& now = route.cells[cell];
        const bool isPointerVariable =
            typeOf(part.parts[0]).shape != Shape::Number && part.text.empty();
        if (held.sort == Sort::Pointer && !isPointerVariable) {
            now.amount = {m_world.addTerm()};
        } else if (held.sort == Sort::Number && !(isPointerVariable && held.isNull())) {
            const bool counts = &part == &loop.parts[2] && part.text == "+" && held.isConstant() &&
                                part.parts[1].number == 1 && !hasEffects(loop.parts[0]) &&
                                loop.parts[0].text.starts_with('<');
            m_world.blur(route, held.amount.term);
            now = m_world.unknown(held.taint);
            if (counts)
                m_world.terms[now.amount.term].range = {held.amount.offset, Range::far, true};
        }
    }
}

// Gives the routes that leave the loop, or jump out of it. Those that would turn again stay.
Routes Walker::turn(const Node& node, Routes& routes, bool mustEnter)
{
    Routes leaving;
    const auto applyTest = [&] {
        auto [yes, no] = test(node.parts[0], std::exchange(routes, {}));
        routes = std::move(yes);
        append(leaving, std::move(no));
    };
    if (node.number == 0)
        applyTest();
    // The test stands for that of later turns too, but these routes are sure to run the body.
    for (Route& route : mustEnter ? std::exchange(leaving, {}) : Routes())
        m_draft.close(route);
    execute(node.parts[1], routes);
    for (Route& route : std::exchange(routes, {})) {
        const bool goesOn = route.jump == Jump::None || route.jump == Jump::Continue;
        if (goesOn || route.jump == Jump::Break)
            route.jump = Jump::None;
        (goesOn ? routes : leaving).push_back(std::move(route));
    }
    join(routes);
    execute(node.parts[2], routes);
    if (node.number == 1)
        applyTest();
    return leaving;
}

void Walker::loopFrom(const Node& node, Route start, Routes& after)
{
    const Node& condition = node.parts[0];
    const bool isEndless = condition.form == Form::Number && condition.number != 0;
    bool mustEnter = false;
    if (node.number == 0 && !isEndless && !hasEffects(condition)) {
        Route trial = start;
        trial.arm = m_draft.detachedArm();
        const Split first = test(condition, {std::move(trial)});
        if (first.yes.empty())
            return after.push_back(std::move(start));
        mustEnter = first.no.empty();
    }
    const bool isOnce = node.number == 1 && condition.form == Form::Number && !isEndless;
    if (!isOnce)
        forgetCounters(node, node, start);
    const int arm = start.arm;
    const std::size_t firstEntry = m_draft.arm(arm).entries.size();
    const int outerFloor = std::exchange(m_floor, arm);
    Routes turning{start};
    Routes leaving = turn(node, turning, mustEnter);
    // Having run at least once, it can only be left by those that have been round.
    const bool leavesAfterTurn = mustEnter && !turning.empty();

    const auto isLikeStart = [&](const Route& route) {
        return !m_survey || canMerge(m_world, start, route);
    };
    const bool isSteady = std::ranges::all_of(turning, isLikeStart);
    std::vector<int> arms;
    for (const Routes* group : {&turning, &leaving})
        std::ranges::transform(*group, std::back_inserter(arms), &Route::arm);
    const auto goesOn = [&](const Route& route) {
        return route.jump == Jump::None && isLikeStart(route);
    };
    arms.push_back(arm);
    if (isSteady && !turning.empty() && (leavesAfterTurn || !leaving.empty()) &&
        std::ranges::all_of(leaving, goesOn) && m_draft.meetingOf(arms) == arm) {
        for (const Route& route : leaving) {
            Step exit = stepAt(condition, "break");
            exit.action = Exit{ExitScope::Loop};
            m_draft.add(route, std::move(exit));
        }
        m_draft.meet(arms, arm);
        Step loop = stepAt(node, "loop");
        loop.action = Loop{turnsOfLiftedLoop};
        m_draft.wrap(arm, firstEntry, std::move(loop));
        append(leaving, std::move(turning));
        for (std::size_t at = 1; at < leaving.size(); ++at)
            merge(m_world, leaving.front(), leaving[at]);
        leaving.front().arm = arm;
        m_floor = outerFloor;
        return after.push_back(std::move(leaving.front()));
    }

    m_floor = outerFloor;
    if (!isSteady && m_loopDepth <= deepestUnrolling) {
        for (Route& route : turning)
            forgetCounters(node, node, route);
        append(leaving, turn(node, turning, false));
    }
    // Further turns are taken to show nothing new.
    for (Route& route : turning) {
        forgetCounters(node, node, route);
        if (isEndless || (hasEffects(condition) && !leaving.empty()))
            abandon(route, node, "goto");
        else
            leaving.push_back(std::move(route));
    }
    append(after, std::move(leaving));
}

} // namespace assay::lifting
