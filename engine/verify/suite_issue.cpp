#include "engine/verify/suite_issue.h"

#include "engine/ordering.h"
#include "engine/run/lines.h"
#include "engine/verify/joint_reach.h"
#include "model/message/texts/verify.def"
#include "model/version.h"

#include <ctime>
#include <fmt/chrono.h>
#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr std::size_t mostExhibits = 40;

// One harness may reach what another misses, so these are worked out afresh.
constexpr auto jointIds = words("unreachable_functions", "unentered_functions", "unreachable_sinks",
                                "unreached_sinks", "surviving_mutants");

struct SharedSpot {
    BlindSpot spot;
    Certificates holders;
};

void merge(SharedSpot& shared, const BlindSpot& other, const Certificate* holder)
{
    BlindSpot& spot = shared.spot;
    shared.holders.push_back(holder);
    for (const Exhibit& exhibit : other.exhibits) {
        if (std::ranges::count(spot.exhibits, exhibit) == 0)
            spot.exhibits.push_back(exhibit);
    }
    spot.leftOut = std::max(spot.leftOut, other.leftOut);
    if (spot.remedy != other.remedy)
        spot.remedy.reset();
}

// What one harness cannot find stays hidden in the code that it alone reaches, so none is dropped.
std::vector<SharedSpot> ownSpotsOf(const Certificates& all)
{
    std::vector<SharedSpot> spots;
    for (const Certificate* certificate : all) {
        for (const BlindSpot& spot : certificate->cannotFind) {
            const auto same = std::ranges::find_if(spots, [&](const SharedSpot& known) {
                return known.spot.id == spot.id && known.spot.text == spot.text;
            });
            if (same != spots.end())
                merge(*same, spot, certificate);
            else if (!isAnyOf(spot.id, jointIds))
                spots.push_back({spot, {certificate}});
        }
    }
    return spots;
}

void addJoint(std::vector<SharedSpot>& spots, const std::string& id, const Sentence<1>& sentence,
              const Missed& missed, Outcome outcome)
{
    std::vector<Exhibit> exhibits = missed.withOutcome(outcome);
    const bool mayHideSome =
        !missed.complete && std::ranges::all_of(missed.measured, [&](const Certificate* each) {
            return std::ranges::count(each->cannotFind, id, &BlindSpot::id) > 0;
        });
    if (exhibits.empty() && !mayHideSome)
        return;
    const Message count =
        missed.complete ? asArgument(exhibits.size()) : text::suiteAtLeast(exhibits.size());
    spots.push_back({{id, sentence(count), std::move(exhibits)}, missed.measured});
}

std::vector<SharedSpot> jointSpotsOf(const Certificates& all)
{
    using enum Outcome;
    const Missed functions = functionsMissedByAll(all);
    const Missed sinks = sinksMissedByAll(all);
    std::vector<SharedSpot> spots;
    addJoint(spots, "unreachable_functions", text::suiteFunctionsBeyond, functions, NotApplicable);
    addJoint(spots, "unentered_functions", text::suiteFunctionsUnentered, functions, Fail);
    addJoint(spots, "unreachable_sinks", text::suiteSinksBeyond, sinks, NotApplicable);
    addJoint(spots, "unreached_sinks", text::suiteSinksUnreached, sinks, Fail);
    addJoint(spots, "surviving_mutants", text::suiteMutantsSurvived, mutantsMissedByAll(all), Fail);
    return spots;
}

BlindSpot worded(SharedSpot shared, std::size_t harnesses)
{
    BlindSpot& spot = shared.spot;
    if (spot.exhibits.size() > mostExhibits) {
        spot.leftOut += static_cast<std::int64_t>(spot.exhibits.size() - mostExhibits);
        spot.exhibits.resize(mostExhibits);
    }
    std::vector<std::string> names;
    for (const Certificate* holder : shared.holders)
        names.push_back(holder->plan);
    if (names.size() < harnesses)
        spot.text = text::suiteSpotOfSome(fmt::format("{}", fmt::join(names, ", ")), spot.text);
    return spot;
}

std::vector<BlindSpot> blindSpotsOfSuite(const Certificates& all)
{
    std::vector<SharedSpot> shared = jointSpotsOf(all);
    std::ranges::move(ownSpotsOf(all), std::back_inserter(shared));
    sortStably(shared, [&](const SharedSpot& each) {
        return each.holders.size() < all.size() ? each.spot.id : std::string();
    });
    std::vector<BlindSpot> spots;
    for (SharedSpot& each : shared)
        spots.push_back(worded(std::move(each), all.size()));
    return spots;
}

} // namespace

SuiteCertificate issueSuiteCertificate(std::vector<SuiteMember> harnesses,
                                       std::optional<std::int64_t> edges)
{
    Certificates all;
    for (const SuiteMember& member : harnesses)
        all.push_back(&member.certificate);
    SuiteCertificate suite{
        .target = all.empty() ? "" : all.front()->target,
        .assayVersion = std::string(assayVersion()),
        .issuedAt = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
        .edges = edges,
        .cannotFind = blindSpotsOfSuite(all)};
    suite.harnesses = std::move(harnesses);
    return suite;
}

} // namespace assay
