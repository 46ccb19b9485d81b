// What a function returns when it fails.
#include "engine/api/contracts/contracts.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

// From the enumerator that sounds like success.
std::optional<Failure> failureOfStatus(const Enumeration& status)
{
    const auto success = std::ranges::find_if(status.constants, [](const NamedConstant& constant) {
        return speaksOf(constant.name, Topic::Success);
    });
    if (success == status.constants.end())
        return std::nullopt;
    return success->value == 0 ? Failure::NonZero : Failure::Zero;
}

std::optional<Failure> failureInComment(const Learner& learner)
{
    if (!learner.function().returns.isInteger())
        return std::nullopt;
    if (learner.isDocumentedAs({" 0 on success", " 0 if success", "returns zero on success"}))
        return Failure::NonZero;
    if (learner.isDocumentedAs(
            {" 0 on error", " 0 on failure", "false on error", "false on failure"}))
        return Failure::Zero;
    return std::nullopt;
}

} // namespace

void learnFailure(Learner& learner)
{
    const Function& function = learner.function();
    const Behaviour* body = learner.body() ? &learner.body()->behaviour : nullptr;
    // Which return is the successful one is a judgement, so a comment that disagrees is believed.
    const auto documented = failureInComment(learner);
    if (function.returns.isPointer()) {
        const bool seen = body && body->returns.contains({Origin::Kind::Sign, 0});
        if (seen || function.contract.first<claim::ReturnsOwned>())
            learner.conclude(claim::FailsWith{Failure::Null}, seen);
    } else if (function.returns.isInteger() && body && body->failure &&
               (!documented ||
                (*documented == Failure::Zero) == (*body->failure == Failure::Zero))) {
        learner.infer(claim::FailsWith{*body->failure});
    } else if (documented) {
        learner.read(claim::FailsWith{*documented});
    } else if (const Enumeration* status = learner.library().api.enumeration(function.returns)) {
        if (const auto failure = failureOfStatus(*status))
            learner.guess(claim::FailsWith{*failure});
    }
}

} // namespace assay
