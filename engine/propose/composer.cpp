#include "engine/propose/composer.h"

#include "engine/propose/calls/c_functions.h"
#include "engine/propose/moves/calls.h"
#include "engine/propose/moves/openings.h"
#include "engine/propose/moves/round_trips.h"
#include "engine/propose/moves/settings.h"
#include "engine/propose/moves/walks.h"

namespace assay {

struct Composer::Parts {
    explicit Parts(const Library& library)
        : catalogue(library, Trust::Probes), entries(entriesOf(catalogue))
    {
    }

    Catalogue catalogue;
    std::vector<Entry> entries;
};

Composer::Composer(const Library& library) : m_parts(std::make_unique<Parts>(library)) {}

Composer::~Composer() = default;

std::vector<Rivals<Opening>> Composer::openings() const
{
    return openingsOf(m_parts->catalogue, m_parts->entries);
}

std::vector<Site> Composer::sitesOf(const Plan& plan) const
{
    std::vector<Site> sites;
    for (Spot& spot : spotsOf(m_parts->catalogue, plan))
        sites.push_back(std::move(spot.site));
    return sites;
}

std::vector<Rivals<Extension>> Composer::extensionsAt(const Plan& plan, const Site& site) const
{
    const std::vector<Spot> spots = spotsOf(m_parts->catalogue, plan);
    const auto spot = std::ranges::find_if(spots, [&](const Spot& each) {
        return each.site.subject == site.subject && each.site.after == site.after &&
               each.site.kind == site.kind;
    });
    if (spot == spots.end())
        return {};
    Offers offers(m_parts->catalogue, *spot);
    if (spot->output) {
        offerRoundTrips(offers, m_parts->entries);
    } else if (site.subject.empty()) {
        offerCallsAlone(offers);
    } else {
        offerSettings(offers);
        offerWalks(offers);
        offerCallsOnSubject(offers);
    }
    return offers.take();
}

Plan Composer::extras() const
{
    Plan plan;
    for (const Function* function : {&cCalloc(), &cFree()})
        plan.functions[function->key()] = *function;
    for (const Callable* callable : m_parts->catalogue.callables()) {
        if (callable->function.variadic)
            plan.functions[callable->function.key()] = callable->function;
        // Tests may pass constants that are expressions, which the API does not list.
        for (const Need& need : callable->needs) {
            const auto* scalar = std::get_if<need::Scalar>(&need);
            if (scalar == nullptr)
                continue;
            const auto* choice =
                scalar->varied ? std::get_if<value::OneOf>(&*scalar->varied) : nullptr;
            if (choice || std::holds_alternative<value::Constant>(scalar->plain))
                plan.body.push_back({{}, Put{value::Null{}, choice ? *choice : scalar->plain}});
        }
    }
    return plan;
}

std::map<std::string, Message> Composer::uncallable() const
{
    return whyUncallable(m_parts->catalogue);
}

} // namespace assay
