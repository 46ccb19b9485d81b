#include "engine/propose/moves/offers.h"

#include <ranges>

namespace assay {
namespace {

constexpr int oddsBeforeTuning = 4;

bool isSame(const Extension& left, const Extension& right)
{
    return left.parts.body == right.parts.body && left.parts.slices == right.parts.slices &&
           left.parts.functions == right.parts.functions;
}

} // namespace

std::vector<Assumption> assumptionsOf(const Draft& draft)
{
    std::vector<Assumption> assumptions;
    for (const Callable* callable : draft.called()) {
        for (const Claim& claim : callable->doubts)
            assumptions.push_back({callable->function.key(), claim});
    }
    return assumptions;
}

Extension Offers::extensionOf(const Draft& draft, const std::string& topic,
                              const Position& at) const
{
    Plan parts = draft.finish({}, {});
    const Callable* callable = m_catalogue.callable(topic);
    const std::string id = "maybe_" + stepNameOf(callable ? callable->function : Function{topic});
    parts.body = {{id, Choice{condition::Sometimes{oddsBeforeTuning, 1}, std::move(parts.body)}}};
    return {topic, at, std::move(parts), assumptionsOf(draft)};
}

void Offers::add(Rivals<Extension> rivals)
{
    if (rivals.empty())
        return;
    for (const Rivals<Extension>& earlier : m_offered | std::views::reverse) {
        if (earlier.front().topic != rivals.front().topic)
            break;
        if (isSame(earlier.front(), rivals.front()))
            return;
    }
    m_offered.push_back(std::move(rivals));
}

void Offers::offer(const Draft& draft, const std::string& topic, const Position& at)
{
    add({extensionOf(draft, topic, at)});
}

void Offers::offer(const Callable& callable, const CallStyle& style, const Drafting& drafting)
{
    // What changes the subject goes first, so that what reads it sees the change.
    const bool changes =
        !style.subject.empty() && m_catalogue.changes(callable, style.subjectAt) &&
        !takesOver(callable.function, callable.function.parameters[style.subjectAt]);
    Rivals<Extension> rivals;
    const auto addRival = [&](const Callable& reading, const CallStyle& manner) {
        Draft drafted = draft();
        if (drafting(drafted, reading, manner))
            return;
        Extension rival =
            extensionOf(drafted, callable.function.key(), changes ? m_spot.first : m_spot.last);
        if (rivals.empty() || !isSame(rivals.front(), rival))
            rivals.push_back(std::move(rival));
    };
    for (const Callable& reading : m_catalogue.readings(callable))
        addRival(reading, style);
    if (!style.goesLarge && !style.isTight && !style.suppliesOptional) {
        CallStyle plain = style;
        plain.variesOptions = false;
        addRival(callable, plain);
    }
    add(std::move(rivals));
}

} // namespace assay
