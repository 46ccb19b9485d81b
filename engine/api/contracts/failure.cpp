// What a function returns when it fails.
#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

// From the enumerator that sounds like success: `OK`, `NO_ERROR` or `ERROR_NONE`.
std::optional<Failure> failureOfStatus(const Enumeration& status)
{
    const auto success = std::ranges::find_if(status.constants, [](const NamedConstant& constant) {
        return speaksOf(constant.name, Topic::Success) ||
               (speaksOf(constant.name, Topic::Nothing) && speaksOf(constant.name, Topic::Erring));
    });
    if (success == status.constants.end())
        return std::nullopt;
    if (std::ranges::any_of(status.constants, [](const auto& each) { return each.value < 0; }))
        return Failure::Negative;
    return success->value == 0 ? Failure::NonZero : Failure::Zero;
}

std::optional<Failure> failureInComment(const Learner& learner)
{
    for (const std::string& sentence : sentencesOf(learner.documentation())) {
        const bool isOfFailure = mentions(sentence, {"error", "fail"});
        if (isOfFailure && mentions(sentence, {"return", "result"}) &&
            (mentions(sentence, {"negative", "< 0", "<0"}) ||
             sentence.find(" -1") != std::string::npos))
            return Failure::Negative;
        if (mentions(sentence, {" 0 on success", " 0 if success", "returns zero on success",
                                "non zero on error", "nonzero on error", "non zero on failure"}))
            return Failure::NonZero;
        if (mentions(sentence,
                     {" 0 on error", " 0 on failure", " 0 in case of error", " zero on error",
                      " 0 if an error", "false on error", "false on failure", "false in case of",
                      "false if", " 1 on success", "true on success", "true if"}))
            return Failure::Zero;
    }
    return std::nullopt;
}

bool isTruth(const Type& type)
{
    return type.base == BaseType::Bool || sharedWords(type.name, "bool boolean") > 0;
}

// It fills a buffer, and has no other way to tell how far.
bool returnsCount(const Function& function)
{
    return function.contract.first<claim::Capacity>() != nullptr &&
           std::ranges::none_of(function.parameters, [](const Parameter& each) {
               return each.type.base == BaseType::Integer && each.type.isPointer();
           });
}

void learnOfNumber(Learner& learner)
{
    const Function& function = learner.function();
    auto seen = learner.body() ? learner.body()->behaviour.failure : std::nullopt;
    if (seen == Failure::NonZero && returnsCount(function))
        seen.reset();
    const Enumeration* status = learner.library().api.enumeration(function.returns);
    const auto named = status ? failureOfStatus(*status) : std::nullopt;
    const auto documented = failureInComment(learner);
    // Which return is the successful one is a judgement, so a type or comment that disagrees wins.
    if (named)
        learner.conclude(claim::FailsWith{*named}, named == seen);
    else if (isTruth(function.returns))
        learner.conclude(claim::FailsWith{Failure::Zero}, seen == Failure::Zero);
    else if (seen == Failure::NonZero && speaksOf(function.symbol, Topic::Fetching) &&
             function.returns.resolved.starts_with("unsigned"))
        learner.guess(claim::FailsWith{Failure::Zero}); // a getter that ends on "not found"
    else if (seen && (!documented || (*documented == Failure::Zero) == (*seen == Failure::Zero)))
        learner.infer(claim::FailsWith{*seen});
    else if (documented)
        learner.read(claim::FailsWith{*documented});
}

// A plain `int` from a function that does something, and does not answer a question.
bool returnsStatus(const Function& function)
{
    return function.returns.name == "int" && function.role != Role::Query &&
           !returnsCount(function) && !speaksOf(function.symbol, Topic::Fetching) &&
           !speaksOf(function.symbol, Topic::Asking);
}

} // namespace

void learnFailure(Learner& learner)
{
    const Type& result = learner.function().returns;
    if (result.isPointer() && !result.isReference) {
        learner.conclude(claim::FailsWith{Failure::Null},
                         learner.body() &&
                             learner.body()->behaviour.returns.contains({Origin::Kind::Sign, 0}));
    } else if (result.isInteger()) {
        learnOfNumber(learner);
    }
}

void spreadFailureConventions(Library& library)
{
    constexpr int fewestWitnesses = 3;
    std::map<Failure, int> votes;
    int witnesses = 0;
    for (const ApiFunction& each : library.api.functions) {
        if (const auto failure = each.function.contract.failure();
            failure && returnsStatus(each.function)) {
            ++votes[*failure];
            ++witnesses;
        }
    }
    for (const auto& [failure, count] : votes) {
        if (count < fewestWitnesses || 5 * count < 4 * witnesses)
            continue;
        for (ApiFunction& each : library.api.functions) {
            if (returnsStatus(each.function) && !each.function.contract.failure())
                Learner(library, each).guess(claim::FailsWith{failure});
        }
    }
}

} // namespace assay
