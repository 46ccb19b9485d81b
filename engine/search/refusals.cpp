#include "engine/search/refusals.h"

#include "engine/jvm/judge_exception.h"
#include "engine/run/lines.h"
#include "engine/run/logs/java_trace.h"
#include "model/api/java_types.h"
#include "model/message/texts/java_producers.def"

#include <algorithm>

namespace assay::search {
namespace {

constexpr auto failuresToLink =
    words("java.lang.ClassNotFoundException", "java.lang.NoClassDefFoundError",
          "java.lang.UnsatisfiedLinkError");

// A trace does not say whether a class is public, nor what it descends from.
std::optional<claim::Throws> knownException(const Api& api, const std::string& name)
{
    for (const ApiFunction& each : api.functions) {
        for (const Fact& fact : each.function.contract.facts) {
            const auto* thrown = std::get_if<claim::Throws>(&fact.claim);
            if (thrown != nullptr && thrown->exception == name)
                return *thrown;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Ruling> ruleOnRefusal(const State& state, const Charge& charge)
{
    const Report& report = charge.mishap.report;
    if (report.reporter != Reporter::Jvm)
        return std::nullopt;
    if (isAnyOf(report.kind, failuresToLink))
        return Ruling{Cause::Undecided, text::searchMissingClass()};
    if (judgeException(report, state.bench.stackOf(report)).verdict != ExceptionVerdict::Contract)
        return std::nullopt;

    const std::vector<std::string> chain = logs::exceptionChainIn(report.text);
    const auto thrown =
        knownException(state.setting.library.api, chain.empty() ? report.kind : chain.front());
    const Sequence& body = charge.suspect.parts.body;
    const Step* failed = charge.plan.step(charge.mishap.step);
    if (!thrown || isCatchAll(thrown->exception) || body.empty() ||
        !std::holds_alternative<Attempt>(body.front().action))
        return Ruling{Cause::Undecided, text::searchUnknownRefusal()};

    Step attempt = body.front();
    std::get<Attempt>(attempt.action).catches.push_back(javaSourceName(thrown->exception));
    Repair repair{edit::ReplaceStep{std::move(attempt)}};
    if (failed != nullptr && failed->call())
        repair.lesson = Assumption{failed->call()->function, *thrown};
    return Ruling{Cause::WrongCall, text::searchRefusal(), std::move(repair)};
}

} // namespace assay::search
