#include "engine/static_gates/paths/jumps.h"

#include "engine/static_gates/jvm/java_calls.h"

namespace assay {
namespace {

constexpr int longestChain = 4;

const Step* attemptAround(const PlanIndex& index, const Step& step, const auto& stops)
{
    for (const Step* outer = index.parentOf(step); outer; outer = index.parentOf(*outer)) {
        const auto* attempt = std::get_if<Attempt>(&outer->action);
        if (attempt && stops(*attempt))
            return outer;
    }
    return nullptr;
}

// Whether an attempt's jump buffer is this call's result, or is got from what it makes.
bool leadsToJumpBuffer(const PlanIndex& index, const Step& step, int hops)
{
    const auto takesIt = [&](const Step* user) {
        return std::holds_alternative<Attempt>(user->action) ||
               (user != &step && user->call() && hops > 0 &&
                leadsToJumpBuffer(index, *user, hops - 1));
    };
    const PlanIndex::Steps users = index.usersOfResource(step.call()->binds);
    return std::ranges::any_of(index.readersOfStep(step.id), takesIt) ||
           std::ranges::any_of(users, takesIt);
}

} // namespace

const Fact* jumpOf(const PlanIndex& index, const CallSite& site)
{
    const Fact* fact = site.function.contract.first<claim::MayJump>();
    if (!fact || !site.call.destroys.empty())
        return nullptr;
    const bool prepares =
        !landingOfJump(index, site.step) && leadsToJumpBuffer(index, site.step, longestChain);
    return prepares ? nullptr : fact;
}

const Step* landingOfJump(const PlanIndex& index, const Step& step)
{
    return attemptAround(index, step, [&](const Attempt& attempt) {
        return attempt.jumpBuffer || index.hasEscapeStub();
    });
}

const Step* landingOfException(const PlanIndex& index, const Step& step, std::string_view type)
{
    return attemptAround(index, step, [&](const Attempt& attempt) {
        return std::ranges::any_of(attempt.catches, [&](const std::string& caught) {
            return caught == type || caught == "std::exception" || caught == "...";
        });
    });
}

const Step* landingOfJavaException(const PlanIndex& index, const Step& step,
                                   const claim::Throws& thrown)
{
    return attemptAround(index, step, [&](const Attempt& attempt) {
        return std::ranges::any_of(
            attempt.catches, [&](const std::string& caught) { return isCaughtBy(thrown, caught); });
    });
}

std::vector<const Step*> landingsOf(const PlanIndex& index, const CallSite& site)
{
    std::vector<const Step*> landings;
    const auto add = [&](const Step* attempt) {
        if (attempt && std::ranges::count(landings, attempt) == 0)
            landings.push_back(attempt);
    };
    if (jumpOf(index, site))
        add(landingOfJump(index, site.step));
    if (!site.call.destroys.empty())
        return landings;
    if (index.isOnJvm()) {
        for (const claim::Throws& thrown : javaExceptionsOf(site.function))
            add(landingOfJavaException(index, site.step, thrown));
    } else {
        for (const std::string& type : site.function.declaredExceptions)
            add(landingOfException(index, site.step, type));
    }
    return landings;
}

} // namespace assay
