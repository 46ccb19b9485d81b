// Collects the extensions that are drafted for one spot.
#pragma once

#include "engine/propose/moves/scope.h"

namespace assay {

// Drafts one reading of a call, or returns why it cannot.
using Drafting = std::function<std::optional<Message>(Draft&, const Callable&, const CallStyle&)>;

class Offers {
public:
    Offers(const Catalogue& catalogue, const Spot& spot) : m_catalogue(catalogue), m_spot(spot) {}

    const Catalogue& catalogue() const { return m_catalogue; }
    const Spot& spot() const { return m_spot; }
    const LiveObject& subject() const { return m_spot.objects.back(); }
    Draft draft() const { return Draft(m_catalogue, m_spot.objects); }

    // One rival for each reading of the call, and a last one with plain arguments.
    void offer(const Callable& callable, const CallStyle& style, const Drafting& drafting);
    void offer(const Draft& draft, const std::string& topic, const Position& at);

    std::vector<Rivals<Extension>> take() { return std::move(m_offered); }

private:
    Extension extensionOf(const Draft& draft, const std::string& topic, const Position& at) const;
    void add(Rivals<Extension> rivals);

    const Catalogue& m_catalogue;
    const Spot& m_spot;
    std::vector<Rivals<Extension>> m_offered;
};

std::vector<Assumption> assumptionsOf(const Draft& draft);

} // namespace assay
