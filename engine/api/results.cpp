#include "engine/api/results.h"

namespace assay {
namespace {

using Kind = Origin::Kind;

// The limit is what must hold for the library to go on.
std::optional<Failure> failureOutside(const flow::Limit& limit)
{
    switch (limit.relation) {
    case flow::Relation::Equal:
        return limit.constant == 0 ? Failure::NonZero : Failure::Zero;
    case flow::Relation::Unequal:
        if (limit.constant > 0)
            return std::nullopt;
        return limit.constant == 0 ? Failure::Zero : Failure::Negative;
    case flow::Relation::AtLeast:
        return limit.constant > 0 ? Failure::Zero : Failure::Negative;
    case flow::Relation::AtMost:
        break;
    }
    return std::nullopt;
}

} // namespace

// The value that the main exit returns is success, and the others then tell what failure is.
std::optional<Failure> failureOf(const Body& body, const ValueFlow& flow)
{
    Origins main;
    Origins all;
    for (const Operation& operation : body.operations) {
        if (const auto* exit = std::get_if<flow::Return>(&operation)) {
            const Origins& origins = flow.originsOf(exit->value);
            all.insert(origins.begin(), origins.end());
            if (exit->isMainExit)
                main = origins;
        }
    }
    const auto returns = [&](int sign) { return all.contains({Kind::Sign, sign}); };
    const auto passesOn = [&](Failure failure) {
        return all.contains({Kind::Status, static_cast<int>(failure)});
    };
    // A dispatcher's last line is its "cannot happen", and the results that it passes on know
    // better.
    const bool passesZero = passesOn(Failure::Zero);
    if (passesZero != (passesOn(Failure::NonZero) || passesOn(Failure::Negative)) &&
        main == Origins{{Kind::Sign, passesZero ? 0 : 1}})
        return static_cast<Failure>(std::ranges::find(all, Kind::Status, &Origin::kind)->index);
    if (main == Origins{{Kind::Sign, 0}} && (returns(1) || returns(-1)))
        return returns(1) ? Failure::NonZero : Failure::Negative;
    if (main == Origins{{Kind::Sign, 1}} && returns(0) && !returns(-1))
        return Failure::Zero;
    if (const auto passed = std::ranges::find(main, Kind::Status, &Origin::kind);
        passed != main.end())
        return static_cast<Failure>(passed->index);
    return returns(-1) ? std::optional(Failure::Negative) : std::nullopt;
}

std::map<std::string, Failure> failuresOfCallbacks(const std::vector<Body>& bodies)
{
    std::map<std::string, std::map<Failure, int>> votes;
    for (const Body& body : bodies) {
        for (const Operation& operation : body.operations) {
            const auto* limit = std::get_if<flow::Limit>(&operation);
            if (limit == nullptr || limit->signature.empty())
                continue;
            if (const auto failure = failureOutside(*limit))
                ++votes[limit->signature][*failure];
        }
    }
    std::map<std::string, Failure> failures;
    for (const auto& [signature, counts] : votes)
        failures[signature] = std::ranges::max_element(counts, {}, [](const auto& vote) {
                                  return vote.second;
                              })->first;
    return failures;
}

} // namespace assay
