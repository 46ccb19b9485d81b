#include "engine/propose/moves/native_moves.h"

#include "engine/propose/calls/c_functions.h"
#include "engine/propose/moves/calls.h"
#include "engine/propose/moves/openings.h"
#include "engine/propose/moves/round_trips.h"
#include "engine/propose/moves/settings.h"
#include "engine/propose/moves/walks.h"

namespace assay {
namespace {

class NativeMoves final : public MoveSet {
public:
    explicit NativeMoves(const Library& library)
        : m_catalogue(library, Trust::Probes), m_entries(entriesOf(m_catalogue))
    {
    }

    std::vector<Rivals<Opening>> openings() const override;
    std::vector<Site> sitesOf(const Plan& plan) const override;
    std::vector<Rivals<Extension>> extensionsAt(const Plan& plan, const Site& site) const override;
    Plan extras() const override;
    std::map<std::string, Message> uncallable() const override;

private:
    Catalogue m_catalogue;
    std::vector<Entry> m_entries;
};

std::vector<Rivals<Opening>> NativeMoves::openings() const
{
    return openingsOf(m_catalogue, m_entries);
}

std::vector<Site> NativeMoves::sitesOf(const Plan& plan) const
{
    std::vector<Site> sites;
    for (Spot& spot : spotsOf(m_catalogue, plan))
        sites.push_back(std::move(spot.site));
    return sites;
}

std::vector<Rivals<Extension>> NativeMoves::extensionsAt(const Plan& plan, const Site& site) const
{
    const std::vector<Spot> spots = spotsOf(m_catalogue, plan);
    const auto spot = std::ranges::find_if(spots, [&](const Spot& each) {
        return each.site.subject == site.subject && each.site.after == site.after &&
               each.site.kind == site.kind;
    });
    if (spot == spots.end())
        return {};
    Offers offers(m_catalogue, *spot);
    if (spot->output) {
        offerRoundTrips(offers, m_entries);
    } else if (site.subject.empty()) {
        offerCallsAlone(offers);
    } else {
        offerSettings(offers);
        offerWalks(offers);
        offerCallsOnSubject(offers);
    }
    return offers.take();
}

Plan NativeMoves::extras() const
{
    Plan plan;
    for (const Function* function : {&cCalloc(), &cFree()})
        plan.functions[function->key()] = *function;
    for (const Callable* callable : m_catalogue.callables()) {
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

std::map<std::string, Message> NativeMoves::uncallable() const
{
    return whyUncallable(m_catalogue);
}

} // namespace

std::unique_ptr<MoveSet> nativeMovesFor(const Library& library)
{
    return std::make_unique<NativeMoves>(library);
}

} // namespace assay
