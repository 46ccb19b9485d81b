#include "engine/control/mutants.h"

#include "model/message/texts/control.def"

#include <limits>

namespace assay {
namespace {

using sites::Flaw;

constexpr std::size_t mostMutants = 24;

struct Strengths {
    int slight = 0; // 0: it has no such form
    int blatant = 0;
};

// An index that is off by one mostly stays inside its array, and is then no memory error. An early
// free has no degrees.
const std::map<Flaw, Strengths> strengths{
    {Flaw::WeakenedBound, {1, 4096}},
    {Flaw::ShortenedAllocation, {2, std::numeric_limits<int>::max()}},
    {Flaw::EarlyFree, {1, 0}},
    {Flaw::WidenedCopy, {8, 4096}},
    {Flaw::ShiftedIndex, {0, 64}},
    {Flaw::NullReference, {0, 1}},
};

} // namespace

// The finaliser of SplitMix64.
std::uint64_t seededRank(std::uint64_t seed, std::uint64_t thing)
{
    std::uint64_t mixed = seed + (thing + 1) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

std::vector<Mutant> chooseMutants(const SiteMap& map, const std::vector<bool>& eligible,
                                  bool blatant, std::uint64_t seed)
{
    std::map<Flaw, std::vector<Mutant>> byFlaw;
    for (SiteId id = 0; id < map.sites().size(); ++id) {
        const std::optional<Flaw> flaw = map.sites()[id].site.flaw;
        if (!flaw || !eligible.at(id))
            continue;
        const Strengths& both = strengths.at(*flaw);
        if (const int strength = blatant ? both.blatant : both.slight; strength > 0)
            byFlaw[*flaw].push_back({id, blatant, strength});
    }
    for (auto& [flaw, mutants] : byFlaw)
        std::ranges::sort(mutants, {},
                          [&](const Mutant& mutant) { return seededRank(seed, mutant.site); });

    std::vector<Mutant> chosen;
    for (std::size_t turn = 0; turn < mostMutants; ++turn) {
        for (const auto& [flaw, mutants] : byFlaw) {
            if (turn < mutants.size() && chosen.size() < mostMutants)
                chosen.push_back(mutants[turn]);
        }
    }
    return chosen;
}

Message describe(const Mutant& mutant, const SiteMap& map)
{
    const sites::Site& site = map.sites().at(mutant.site).site;
    switch (site.flaw.value()) {
    case Flaw::WeakenedBound:
        return text::mutantBound(site.operation, mutant.strength);
    case Flaw::ShortenedAllocation:
        return mutant.blatant ? text::mutantLeastAllocation(site.operation)
                              : text::mutantHalfAllocation(site.operation);
    case Flaw::EarlyFree:
        return text::mutantEarlyFree(site.operation);
    case Flaw::WidenedCopy:
        return text::mutantCopy(site.operation, mutant.strength);
    case Flaw::ShiftedIndex:
        return text::mutantIndex(mutant.strength);
    case Flaw::NullReference:
        return text::mutantNull(site.operation);
    }
    return {};
}

} // namespace assay
