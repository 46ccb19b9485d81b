#include "engine/search/lessons.h"

#include "engine/search/bench.h"

#include <algorithm>

namespace assay::search {
namespace {

std::vector<const Call*> callsTo(const std::string& function, std::span<const Plan> plans)
{
    std::vector<const Call*> calls;
    for (const Plan& plan : plans) {
        for (const Step* step : plan.calls()) {
            if (step->call()->function == function)
                calls.push_back(step->call());
        }
    }
    return calls;
}

bool isNull(const Argument* argument)
{
    return argument != nullptr && std::holds_alternative<value::Null>(argument->value);
}

// The one NULL of a wrong call that no sound call of that function has.
std::optional<std::string> nullToBlame(const Call& wrong, const std::vector<const Call*>& sound)
{
    std::vector<std::string> suspects;
    for (const Argument& argument : wrong.arguments) {
        const auto passesNull = [&](const Call* call) {
            return isNull(call->argument(argument.parameter));
        };
        if (isNull(&argument) && std::ranges::none_of(sound, passesNull))
            suspects.push_back(argument.parameter);
    }
    return suspects.size() == 1 ? std::optional(suspects.front()) : std::nullopt;
}

std::optional<Assumption> lessonOf(const Crash& crash, std::span<const Plan> soundPlans)
{
    if (crash.ruling.cause != Cause::WrongCall)
        return std::nullopt;
    if (crash.ruling.repair)
        return crash.ruling.repair->lesson;
    const std::vector<const Call*> sound = callsTo(crash.topic, soundPlans);
    if (sound.empty())
        return Assumption{crash.topic, claim::NeedsState{}};

    const Step* step = crash.plan.step(crash.mishap.step);
    const Call* call = step ? step->call() : nullptr;
    if (!call || call->function != crash.topic || crash.mishap.report.harm != Harm::NullAccess)
        return std::nullopt;
    if (const auto parameter = nullToBlame(*call, sound))
        return Assumption{crash.topic, claim::Has{*parameter, Property::NonNull}};
    return std::nullopt;
}

// A clean run inside a limit says nothing about the values beyond it.
bool limitsValues(const Claim& claim)
{
    const auto* has = std::get_if<claim::Has>(&claim);
    return std::holds_alternative<claim::Range>(claim) ||
           std::holds_alternative<claim::Among>(claim) ||
           (has != nullptr && has->property == Property::NonNull);
}

void learnAll(Contract& contract, const Contract& measured)
{
    for (const Fact& fact : measured.facts)
        contract.learn(fact);
}

} // namespace

void Lessons::confirm(const std::vector<Assumption>& assumptions)
{
    for (const auto& [function, claim] : assumptions) {
        if (!limitsValues(claim))
            m_measured[function].learn({claim, FactSource::Measured});
    }
}

void Lessons::retract(const std::vector<Assumption>& assumptions)
{
    for (const Assumption& assumption : assumptions)
        std::erase_if(m_measured[assumption.function].facts,
                      [&](const Fact& fact) { return fact.claim == assumption.claim; });
}

bool Lessons::forget(const std::string& function)
{
    return m_measured.erase(function) > 0;
}

// A guess is not learnt where a measured fact answers the same question.
bool Lessons::contradicts(const std::vector<Assumption>& assumptions) const
{
    return std::ranges::any_of(assumptions, [&](const Assumption& assumption) {
        const auto measured = m_measured.find(assumption.function);
        if (measured == m_measured.end())
            return false;
        Contract contract = measured->second;
        contract.learn({assumption.claim, FactSource::Guessed});
        return contract.find(assumption.claim) == nullptr;
    });
}

void Lessons::record(Crash crash)
{
    if (crash.ruling.cause != Cause::Content && !crash.ruling.repair)
        ++m_heldBack[crash.topic];
    m_crashes.push_back(std::move(crash));
}

bool Lessons::isKnownFinding(const Report& report) const
{
    return std::ranges::any_of(m_crashes, [&](const Crash& crash) {
        return crash.ruling.cause == Cause::Content && isSameCrash(crash.mishap.report, report);
    });
}

int Lessons::timesHeldBack(const std::string& topic) const
{
    const auto found = m_heldBack.find(topic);
    return found == m_heldBack.end() ? 0 : found->second;
}

void Lessons::applyTo(Plan& plan) const
{
    for (auto& [key, function] : plan.functions) {
        if (const auto measured = m_measured.find(key); measured != m_measured.end())
            learnAll(function.contract, measured->second);
    }
}

void Lessons::teach(Api& api, std::span<const Plan> sound) const
{
    auto taught = m_measured;
    for (const Crash& crash : m_crashes) {
        if (const auto lesson = lessonOf(crash, sound))
            taught[lesson->function].learn({lesson->claim, FactSource::Measured});
    }
    for (ApiFunction& each : api.functions) {
        if (const auto measured = taught.find(each.function.key()); measured != taught.end())
            learnAll(each.function.contract, measured->second);
    }
}

} // namespace assay::search
