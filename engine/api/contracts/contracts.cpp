#include "engine/api/contracts/contracts.h"

#include "engine/api/contracts/documentation.h"
#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

Role roleOf(const Learner& learner)
{
    const Function& function = learner.function();
    const auto anyParameter = [&](Property property) {
        return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
            return function.contract.has(parameter.name, property);
        });
    };
    if (function.form == CallForm::Constructor)
        return Role::Create;
    if (anyParameter(Property::Released))
        return Role::Destroy;
    if ((function.contract.first<claim::ReturnsOwned>() && function.returns.isPointer()) ||
        anyParameter(Property::Filled) || initialisesFirstParameter(learner.library(), function))
        return Role::Create;
    if (speaksOf(function.symbol, Topic::Resetting))
        return Role::Reset;
    if (function.contract.first<claim::Length>() || function.contract.first<claim::End>() ||
        anyParameter(Property::NulTerminated))
        return Role::Consume;
    const bool changesAnObject = std::ranges::any_of(function.parameters, [&](const auto& each) {
        return each.type.base == BaseType::Record && mayChange(learner.library(), function, each);
    });
    return changesAnObject || function.returns.isVoid() ? Role::Consume : Role::Query;
}

// The reader knows the standard library's contracts.
bool isStandard(const Function& function)
{
    return function.symbol.starts_with("std::");
}

void learnSignatures(Library& library, const std::map<std::string, Failure>& failures)
{
    for (Function& signature : library.api.callbacks) {
        ApiFunction subject{.function = signature};
        Learner learner(library, subject);
        learnSignature(learner);
        const auto failure = failures.find(signature.symbol);
        if (failure != failures.end() && signature.returns.isInteger())
            learner.infer(claim::FailsWith{failure->second});
        else if (signature.returns.isInteger())
            learnFailure(learner);
        signature.contract = std::move(subject.function.contract);
    }
}

void learnRecord(const Library& library, Record& record)
{
    ApiFunction subject{.function = {.parameters = record.fields, .contract = record.contract}};
    Learner learner(library, subject, record);
    for (const auto step :
         {learnPairs, learnTexts, learnFiles, learnChoices, learnRanges, learnCallbackUses})
        step(learner);
    record.contract = std::move(subject.function.contract);
}

} // namespace

bool Learner::isDocumentedAs(std::initializer_list<std::string_view> phrases) const
{
    return mentions(m_subject.documentation, phrases);
}

std::string Learner::documentationOf(const Parameter& parameter) const
{
    if (m_record == nullptr)
        return passageAbout(m_subject.documentation, parameter.name);
    const auto found = m_record->documentation.find(parameter.name);
    return found == m_record->documentation.end() ? "" : found->second;
}

const Usage* Learner::usageOf(const Parameter& parameter) const
{
    if (m_record == nullptr)
        return m_library.usageOf(function(), parameter);
    const auto found = m_library.fields.find(m_record->name + "." + parameter.name);
    return found == m_library.fields.end() ? nullptr : &found->second;
}

bool Learner::shows(const Parameter& parameter, Use use) const
{
    const Usage* usage = usageOf(parameter);
    return usage != nullptr && usage->has(use);
}

bool Learner::isPaired(const Parameter& parameter) const
{
    const auto pairs = [&](const auto& claims) {
        return std::ranges::any_of(claims, [&](const auto& claim) {
            const auto& [buffer, extent] = claim;
            return buffer == parameter.name || extent == parameter.name;
        });
    };
    const Contract& contract = function().contract;
    return pairs(contract.all<claim::Length>()) || pairs(contract.all<claim::Capacity>()) ||
           pairs(contract.all<claim::End>());
}

void learnContracts(Library& library, const std::map<std::string, Failure>& callbackFailures)
{
    learnSignatures(library, callbackFailures);
    for (Record& record : library.api.records)
        learnRecord(library, record);

    // Each step is taken for the whole API, since the next asks about other functions: who owns a
    // result depends on what can release it.
    for (const auto step :
         {learnRelease, learnPairs, learnTexts, learnSizes, learnFiles, learnNulls, learnFailure,
          learnResult, learnArguments, learnChoices, learnRanges, learnCallbackUses, learnExits}) {
        for (ApiFunction& each : library.api.functions) {
            Learner learner(library, each);
            if (!isStandard(each.function))
                step(learner);
        }
    }
    for (ApiFunction& each : library.api.functions) {
        if (!isStandard(each.function))
            each.function.role = roleOf(Learner(library, each));
    }
    spreadFailureConventions(library);
}

} // namespace assay
