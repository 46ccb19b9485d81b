#include "engine/search/agenda.h"

#include "engine/ordering.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace assay::search {
namespace {

constexpr int mostFruitless = 10;
constexpr int mostHeldBack = 4;
constexpr double worthOfAnyCall = 10; // in statements
constexpr double worthOfField = 5;
constexpr std::size_t callsForEachField = 2;
constexpr double worthOfVisitedCode = 0.03; // another way in may take other branches
constexpr double worthOnceUsed = 0.2;
constexpr double worthAfterFailure = 0.5;

} // namespace

Agenda::Agenda(const State& state) : m_state(state), m_reach(state.setting.library) {}

void Agenda::add(Prospect prospect)
{
    if (prospect.rivals.empty())
        return;
    std::list<Prospect>& waiting = m_topics[prospect.topic()].waiting;
    const auto deeper = std::ranges::find_if(waiting, [&](const Prospect& other) {
        return other.foothold->depth > prospect.foothold->depth;
    });
    waiting.insert(deeper, std::move(prospect));
}

double Agenda::promise(const std::string& name, const Topic& topic) const
{
    const int heldBack = m_state.lessons.timesHeldBack(name);
    if (topic.waiting.empty() || topic.fruitless >= mostFruitless || heldBack >= mostHeldBack ||
        m_state.distrusts(name))
        return 0;
    if (topic.waiting.front().setsField())
        return heldBack > 0 || topic.fruitless > 1 ? 0 : worthOfField / (1 + topic.fruitless);
    const double reach =
        worthOfAnyCall + m_reach.unvisited(name) + worthOfVisitedCode * m_reach.total(name);
    return reach * (topic.used ? worthOnceUsed : 1) *
           std::pow(worthAfterFailure, topic.fruitless + heldBack);
}

std::vector<Prospect> Agenda::next(std::size_t count)
{
    std::vector<std::pair<double, Topic*>> ranked;
    for (auto& [name, topic] : m_topics) {
        topic.waiting.remove_if([&](const Prospect& prospect) {
            return m_state.forest[prospect.foothold->graft].removed;
        });
        if (const double worth = promise(name, topic); worth > 0)
            ranked.emplace_back(worth, &topic);
    }
    sortStably(ranked, [](const auto& entry) { return -entry.first; });

    // The call graph cannot say what a field switches on, so fields have a share of their own.
    std::size_t fieldsLeft = count / (1 + callsForEachField);
    for (auto& [worth, topic] : ranked) {
        if (fieldsLeft > 0 && topic->waiting.front().setsField()) {
            worth = std::numeric_limits<double>::infinity();
            --fieldsLeft;
        }
    }
    sortStably(ranked, [](const auto& entry) { return -entry.first; });

    std::vector<Prospect> chosen;
    for (const auto& [worth, topic] : std::span(ranked).first(std::min(count, ranked.size()))) {
        chosen.push_back(std::move(topic->waiting.front()));
        topic->waiting.pop_front();
    }
    return chosen;
}

void Agenda::noteKept(const Graft& graft)
{
    m_reach.visit(graft.parts);
    m_topics[graft.topic].used = true;
}

void Agenda::noteFruitless(const std::string& topic)
{
    ++m_topics[topic].fruitless;
}

bool Agenda::isUsed(const std::string& topic) const
{
    const auto found = m_topics.find(topic);
    return found != m_topics.end() && found->second.used;
}

bool Agenda::hasUntriedTopic() const
{
    return std::ranges::any_of(m_topics, [&](const auto& entry) {
        const auto& [name, topic] = entry;
        return !topic.used && topic.fruitless == 0 && promise(name, topic) > 0;
    });
}

} // namespace assay::search
