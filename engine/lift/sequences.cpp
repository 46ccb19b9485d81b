#include "engine/lift/sequences.h"

#include <map>

namespace assay::usage {
namespace {

class DependencyGroups {
public:
    explicit DependencyGroups(const std::vector<const Event*>& events)
    {
        for (const Event* event : events) {
            if (event->happening != Happening::Call && event->happening != Happening::Store)
                continue;
            for (const Term& term : event->terms)
                join(identityOfResult(event->id), term);
        }
    }

    std::string groupOf(std::string identity) const
    {
        for (auto up = m_parents.find(identity); up != m_parents.end();
             up = m_parents.find(identity))
            identity = up->second;
        return identity;
    }

    bool mentions(const Term& term, const std::string& group) const
    {
        return groupOf(memberFor(term)) == group ||
               std::ranges::any_of(term.parts,
                                   [&](const Term& part) { return mentions(part, group); });
    }

private:
    static std::string memberFor(const Term& term)
    {
        return term.holds == Holds::Written ? identityOfResult(term.event) : identityOf(term);
    }

    void join(const std::string& member, const Term& term)
    {
        const std::string newer = groupOf(member);
        const std::string older = groupOf(memberFor(term));
        if (!older.empty() && older != newer)
            m_parents[newer] = older;
        for (const Term& part : term.parts)
            join(member, part);
    }

    std::map<std::string, std::string> m_parents;
};

struct GroupCutter {
    const DependencyGroups& groups;
    std::string group;
    bool hasBegun = false;

    bool belongs(const Event& event) const
    {
        if (event.happening == Happening::Call || event.happening == Happening::Store)
            return groups.groupOf(identityOfResult(event.id)) == group;
        const Term& term = event.terms.front();
        if (event.happening == Happening::Jump && term.holds != Holds::Result)
            return true;
        return groups.mentions(term, group);
    }

    void addContainer(const Event& event, std::vector<Event>& kept)
    {
        const bool hadBegun = hasBegun;
        Event cut{.happening = event.happening, .id = event.id, .terms = event.terms};
        cut.body = keptOf(event.body);
        if (hadBegun || !hasBegun)
            cut.otherwise = keptOf(event.otherwise);
        if (hadBegun || event.happening == Happening::Try) {
            if (!cut.body.empty() || !cut.otherwise.empty())
                kept.push_back(std::move(cut));
            return;
        }
        for (Event& inner : cut.otherwise.empty() ? cut.body : cut.otherwise) {
            if (event.happening != Happening::Loop || inner.happening != Happening::Until)
                kept.push_back(std::move(inner));
        }
    }

    std::vector<Event> keptOf(const std::vector<Event>& events)
    {
        std::vector<Event> kept;
        for (const Event& event : events) {
            if (!event.body.empty() || !event.otherwise.empty()) {
                addContainer(event, kept);
            } else if (event.happening != Happening::Loop && belongs(event)) {
                kept.push_back(event);
                hasBegun = hasBegun || event.function != nullptr;
            }
        }
        return kept;
    }
};

} // namespace

std::vector<Trace> sequencesOf(const Trace& trace)
{
    constexpr std::size_t mostSequences = 16;
    const std::vector<const Event*> events = allEvents(trace.events);
    const DependencyGroups groups(events);
    std::map<std::string, int> calls;
    std::vector<Trace> sequences;
    for (const Event* event : events) {
        if (!event->function || !releasedBy(*event).empty() || sequences.size() == mostSequences)
            continue;
        const std::string group = groups.groupOf(identityOfResult(event->id));
        if (++calls[group] == 2)
            sequences.push_back(
                {trace.routine, trace.file, GroupCutter{groups, group}.keptOf(trace.events)});
    }
    return sequences;
}

} // namespace assay::usage
