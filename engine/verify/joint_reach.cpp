#include "engine/verify/joint_reach.h"

#include <map>
#include <set>

namespace assay {
namespace {

using Identity = std::tuple<std::string, std::string, int, std::string>;
using Identify = Identity (*)(const Exhibit&);

Identity placeOf(const Exhibit& exhibit)
{
    const SourceLocation location = exhibit.location.value_or(SourceLocation());
    return {exhibit.function, location.file, location.line, ""};
}

// One line may hold several sinks or mutants.
Identity placeAndKindOf(const Exhibit& exhibit)
{
    Identity identity = placeOf(exhibit);
    std::get<3>(identity) = inWords(exhibit.what);
    return identity;
}

bool isMissed(const Exhibit& exhibit)
{
    return exhibit.outcome == Outcome::Fail || exhibit.outcome == Outcome::NotApplicable;
}

std::vector<Exhibit> alsoMissedIn(const std::vector<Exhibit>& missed,
                                  const std::vector<Exhibit>& others, Identify identify)
{
    std::multimap<Identity, const Exhibit*> unmatched;
    for (const Exhibit& other : others) {
        if (isMissed(other))
            unmatched.emplace(identify(other), &other);
    }
    std::vector<Exhibit> common;
    for (const Exhibit& exhibit : missed) {
        if (const auto twin = unmatched.find(identify(exhibit)); twin != unmatched.end()) {
            common.push_back(exhibit.outcome == Outcome::Fail ? exhibit : *twin->second);
            unmatched.erase(twin);
        }
    }
    return common;
}

// The gate may leave out a list that would be empty.
Missed missedByAll(const Certificates& certificates, std::string_view key, Identify identify)
{
    Missed missed;
    for (const Certificate* certificate : certificates) {
        const GateResult* result = resultOf(certificate->gates, Gate::D4);
        if (result == nullptr || result->reason() != nullptr)
            continue;
        const ExhibitList* found = listOf(*certificate, Gate::D4, key);
        const ExhibitList list = found ? *found : ExhibitList();
        if (missed.measured.empty())
            std::ranges::copy_if(list.exhibits, std::back_inserter(missed.exhibits), isMissed);
        else
            missed.exhibits = alsoMissedIn(missed.exhibits, list.exhibits, identify);
        missed.measured.push_back(certificate);
        missed.complete = missed.complete && list.leftOut == 0;
    }
    return missed;
}

std::optional<std::int64_t> bestFigure(const Certificates& certificates, std::string_view key)
{
    std::optional<std::int64_t> best;
    for (const Certificate* certificate : certificates) {
        const GateResult* result = resultOf(certificate->gates, Gate::D4);
        if (result == nullptr)
            continue;
        for (const Measurement& measurement : result->evidence()) {
            const auto* figure = std::get_if<std::int64_t>(&measurement.value);
            if (measurement.key == key && figure != nullptr)
                best = std::max(best, std::optional(*figure));
        }
    }
    return best;
}

// The sinks that any harness lists with one of these outcomes.
std::int64_t sinksListedAs(const Certificates& certificates, const std::set<Outcome>& outcomes)
{
    std::map<Identity, std::int64_t> most;
    for (const Certificate* certificate : certificates) {
        const ExhibitList* list = listOf(*certificate, Gate::D4, "sinks");
        if (list == nullptr)
            continue;
        std::map<Identity, std::int64_t> own;
        for (const Exhibit& exhibit : list->exhibits) {
            const Identity identity = placeAndKindOf(exhibit);
            if (outcomes.contains(exhibit.outcome))
                most[identity] = std::max(most[identity], ++own[identity]);
        }
    }
    std::int64_t count = 0;
    for (const auto& [identity, times] : most)
        count += times;
    return count;
}

void raiseTo(std::optional<std::int64_t>& figure, std::int64_t least)
{
    if (figure)
        figure = std::max(*figure, least);
}

} // namespace

const ExhibitList* listOf(const Certificate& certificate, Gate gate, std::string_view key)
{
    const GateResult* result = resultOf(certificate.gates, gate);
    if (result == nullptr)
        return nullptr;
    const auto list = std::ranges::find(result->lists(), key, &ExhibitList::key);
    return list == result->lists().end() ? nullptr : &*list;
}

std::vector<Exhibit> Missed::withOutcome(Outcome outcome) const
{
    std::vector<Exhibit> chosen;
    std::ranges::copy_if(exhibits, std::back_inserter(chosen),
                         [&](const Exhibit& exhibit) { return exhibit.outcome == outcome; });
    return chosen;
}

Missed functionsMissedByAll(const Certificates& certificates)
{
    return missedByAll(certificates, "functions", placeOf);
}

Missed sinksMissedByAll(const Certificates& certificates)
{
    return missedByAll(certificates, "sinks", placeAndKindOf);
}

Missed mutantsMissedByAll(const Certificates& certificates)
{
    Missed missed;
    std::set<Identity> settled;
    std::vector<Exhibit> tried;
    for (const Certificate* certificate : certificates) {
        if (const ExhibitList* list = listOf(*certificate, Gate::D2, "mutants")) {
            missed.measured.push_back(certificate);
            missed.complete = missed.complete && list->leftOut == 0;
            tried.insert(tried.end(), list->exhibits.begin(), list->exhibits.end());
        }
    }
    for (const Exhibit& mutant : tried) {
        if (mutant.outcome == Outcome::Pass)
            settled.insert(placeAndKindOf(mutant));
    }
    for (const Exhibit& mutant : tried) {
        if (mutant.outcome == Outcome::Fail && settled.insert(placeAndKindOf(mutant)).second)
            missed.exhibits.push_back(mutant);
    }
    return missed;
}

JointReach jointReachOf(const Certificates& certificates)
{
    JointReach reach{bestFigure(certificates, "functions_reachable"),
                     bestFigure(certificates, "functions_entered"),
                     bestFigure(certificates, "sinks_reachable"),
                     bestFigure(certificates, "sinks_reached")};
    if (certificates.size() < 2)
        return reach;
    raiseTo(reach.sinksReachable, sinksListedAs(certificates, {Outcome::Pass, Outcome::Fail}));
    raiseTo(reach.sinksReached, sinksListedAs(certificates, {Outcome::Pass}));
    const Missed missed = functionsMissedByAll(certificates);
    if (const auto all = bestFigure(certificates, "functions"); all && missed.complete) {
        raiseTo(reach.functionsReachable,
                *all - std::ssize(missed.withOutcome(Outcome::NotApplicable)));
        raiseTo(reach.functionsEntered, *all - std::ssize(missed.exhibits));
    }
    return reach;
}

} // namespace assay
