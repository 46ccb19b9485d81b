#include "engine/audit/lifting/draft.h"

namespace assay::lifting {
namespace {

bool doesNothing(const Sequence& body)
{
    return std::ranges::none_of(allSteps(body), [](const Step* step) {
        const auto* exit = std::get_if<Exit>(&step->action);
        return exit ? exit->scope == ExitScope::Harness : childrenOf(*step).empty();
    });
}

} // namespace

int Draft::add(const Route& route, Step step)
{
    m_entries.push_back({std::move(step), route.turns});
    m_arms[route.arm].entries.push_back(size() - 1);
    return size() - 1;
}

Route Draft::fork(Route& route, Step choice, Message whenTrue, Message whenFalse)
{
    const Place place{PlaceKind::Step, choice.id};
    const std::optional<SourceLocation> location = choice.location;
    const int fork = add(route, std::move(choice));
    m_arms[route.arm].openFork = fork;
    m_arms[route.arm].isOpen = false;
    Route other = route;
    const auto enter = [&](Route& each, Message what) {
        m_arms.push_back(
            {.parent = each.arm, .fork = fork, .taken = {std::move(what), place, location}});
        each.arm = static_cast<int>(m_arms.size()) - 1;
        each.turns.push_back(each.arm);
        m_entries[fork].arms.push_back(each.arm);
    };
    enter(route, std::move(whenTrue));
    enter(other, std::move(whenFalse));
    return other;
}

int Draft::detachedArm()
{
    m_arms.emplace_back();
    return static_cast<int>(m_arms.size()) - 1;
}

int Draft::meetingOf(const std::vector<int>& arms) const
{
    const auto outward = [&](int arm) {
        const Arm& it = m_arms[arm];
        return it.parent >= 0 && m_arms[it.parent].openFork == it.fork ? it.parent : -1;
    };
    int meeting = arms.front();
    for (int arm : arms) {
        // An arm is always made after those around it.
        while (arm != meeting && arm >= 0 && meeting >= 0) {
            int& inner = arm > meeting ? arm : meeting;
            inner = outward(inner);
        }
        if (arm != meeting || meeting < 0)
            return -1;
    }
    return meeting;
}

int Draft::routesUnder(int arm) const
{
    const Arm& it = m_arms[arm];
    if (it.openFork < 0)
        return it.isOpen ? 1 : 0;
    int count = 0;
    for (const int inner : m_entries[it.openFork].arms)
        count += routesUnder(inner);
    return count;
}

void Draft::meet(const std::vector<int>& arms, int meeting)
{
    for (int arm : arms) {
        for (; arm != meeting; arm = m_arms[arm].parent) {
            m_arms[arm].isOpen = false;
            m_arms[arm].openFork = -1;
        }
    }
    m_arms[meeting].isOpen = true;
    m_arms[meeting].openFork = -1;
}

void Draft::rise(Route& route, int floor)
{
    while (route.arm > floor) {
        const int parent = m_arms[route.arm].parent;
        if (parent < floor || m_arms[parent].openFork != m_arms[route.arm].fork ||
            routesUnder(parent) != 1)
            return;
        meet({route.arm}, parent);
        route.arm = parent;
    }
}

void Draft::wrap(int arm, std::size_t first, Step loop)
{
    const int body = detachedArm();
    std::vector<int>& entries = m_arms[arm].entries;
    m_arms[body].entries.assign(entries.begin() + static_cast<std::ptrdiff_t>(first),
                                entries.end());
    entries.resize(first);
    m_entries.push_back({std::move(loop), {}, {body}});
    entries.push_back(size() - 1);
}

bool Draft::isUnder(int arm, int outer) const
{
    while (arm > outer)
        arm = m_arms[arm].parent;
    return arm == outer;
}

Sequence Draft::sequenceOf(int arm) const
{
    Sequence steps;
    for (const int index : m_arms[arm].entries) {
        const Entry& entry = m_entries[index];
        Step step = entry.step;
        const std::vector<Sequence*> children = childrenOf(step);
        bool isEmpty = !children.empty();
        for (std::size_t at = 0; at < children.size(); ++at) {
            *children[at] = sequenceOf(entry.arms[at]);
            isEmpty = isEmpty &&
                      (children.size() == 1 ? doesNothing(*children[at]) : children[at]->empty());
        }
        if (!isEmpty)
            steps.push_back(std::move(step));
    }
    return steps;
}

} // namespace assay::lifting
