#include "engine/static_gates/paths/conditions.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/paths/scopes.h"
#include "model/match.h"

namespace assay {
namespace {

struct Knowledge {
    std::optional<std::size_t> track;
    Phases phases = phase::any;
};

bool compares(std::int64_t left, Comparison comparison, std::int64_t right)
{
    switch (comparison) {
    case Comparison::Equal:
        return left == right;
    case Comparison::NotEqual:
        return left != right;
    case Comparison::Less:
        return left < right;
    case Comparison::LessOrEqual:
        return left <= right;
    case Comparison::Greater:
        return left > right;
    case Comparison::GreaterOrEqual:
        return left >= right;
    }
    return false;
}

bool meansFailure(std::int64_t result, Failure failure)
{
    if (failure == Failure::Negative)
        return result < 0;
    return failure == Failure::NonZero ? result != 0 : result == 0;
}

// `takesArm` says whether a result leads into the arm. It compares with `bound`, so a few results
// stand for them all.
Phases phasesByResult(Failure failure, std::int64_t bound, const auto& takesArm)
{
    using Limits = std::numeric_limits<std::int64_t>;
    Phases phases = takesArm(0) ? phase::neverBound : 0; // a call that has not run reads as 0
    for (const std::int64_t result :
         std::initializer_list<std::int64_t>{Limits::min(), -1, 0, 1, bound, Limits::max()}) {
        if (takesArm(result))
            phases |= meansFailure(result, failure) ? phase::failed : phase::made;
    }
    return phases;
}

// `outcomes` is what the arm would say of a resource that the call bound.
Knowledge fromTaking(const PlanIndex& index, const PathState& state, const CallSite& site,
                     Phases outcomes)
{
    for (const auto& [parameter, value] : site.call.arguments) {
        const std::string* id = resourceOf(value);
        const auto number = id ? index.resourceNumber(*id) : std::nullopt;
        if (!number || state[*number].ender != &site.step ||
            !site.function.contract.has(parameter, Property::TakenOnSuccess))
            continue;
        const Phases taken = phase::handedOver | phase::given | phase::expired;
        return {number, phase::any & ~(outcomes & phase::failed ? 0 : phase::refused) &
                            ~(outcomes & phase::made ? 0 : taken)};
    }
    return {};
}

Knowledge fromComparison(const PlanIndex& index, const PathState& state,
                         const condition::Compare& compare, bool holds)
{
    const bool flipped = isNullLiteral(compare.left) || integerIn(compare.left);
    const Value& tested = flipped ? compare.right : compare.left;
    const Value& literal = flipped ? compare.left : compare.right;
    const auto bound = isNullLiteral(literal) ? 0 : integerIn(literal);
    if (!bound)
        return {};
    const auto takesArm = [&](std::int64_t result) {
        return holds == (flipped ? compares(*bound, compare.comparison, result)
                                 : compares(result, compare.comparison, *bound));
    };

    if (const auto* whole = std::get_if<value::Resource>(&tested)) {
        const Resource* resource = index.resource(whole->resource);
        if (!resource || isHeldInPlace(*resource) || *bound != 0)
            return {};
        return {index.resourceNumber(whole->resource),
                (takesArm(0) ? phase::failsGuard : 0) | (takesArm(1) ? phase::passesGuard : 0)};
    }
    const auto* result = std::get_if<value::ResultOf>(&tested);
    const Step* source = result ? index.step(result->step) : nullptr;
    if (source && std::holds_alternative<Attempt>(source->action)) {
        const std::size_t track = trackOfAttempt(index, *source);
        return state[track].creator
                   ? Knowledge{track, phasesByResult(Failure::NonZero, *bound, takesArm)}
                   : Knowledge{};
    }
    const auto site = index.site(source);
    const auto failure = site ? site->function.contract.failure() : std::nullopt;
    if (!failure)
        return {};
    const Phases outcomes = phasesByResult(*failure, *bound, takesArm);
    const auto made = index.resourceNumber(site->call.binds);
    if (!made || index.plan().resources[*made].storage == Storage::Object)
        return fromTaking(index, state, *site, outcomes);
    return state[*made].creator == source ? Knowledge{made, outcomes} : Knowledge{};
}

} // namespace

PathState assuming(const PlanIndex& index, PathState state, const Condition& condition, bool holds)
{
    const auto* draw = std::get_if<condition::Sometimes>(&condition);
    if (draw && draw->oneIn == 1 && !holds)
        return {};
    const auto created = [&](std::string_view resource, bool passes) {
        return Knowledge{index.resourceNumber(resource),
                         passes ? phase::passesGuard : phase::failsGuard};
    };
    const Knowledge known = match(
        condition, [&](const condition::Created& test) { return created(test.resource, holds); },
        [&](const condition::NotCreated& test) { return created(test.resource, !holds); },
        [&](const condition::Compare& test) { return fromComparison(index, state, test, holds); },
        [](const condition::Sometimes&) { return Knowledge{}; });
    if (known.track)
        state.narrow(*known.track, known.phases);
    return state;
}

} // namespace assay
