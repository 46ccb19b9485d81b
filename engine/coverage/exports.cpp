#include "engine/coverage/exports.h"

#include "engine/coverage/moves.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "engine/propose/calls/needs.h"
#include "engine/propose/producer.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/coverage.def"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

using Reasons = std::map<std::string, Message>;
using Judgement = std::pair<ReachStatus, Message>;

void addCrashedCalls(const Plan& plan, const Certificate& certificate, Reasons& reasons)
{
    const GateResult* validInputs = resultOf(certificate.gates, Gate::D3);
    if (validInputs == nullptr)
        return;
    for (const Violation& violation : validInputs->violations()) {
        const Step* step = plan.step(violation.place.id);
        const Function* function =
            step && step->call() ? plan.function(step->call()->function) : nullptr;
        if (function && violation.severity == Severity::Block)
            reasons.emplace(function->variadic ? function->symbol : function->key(),
                            text::reachCrashedIn(plan.name, violation.message));
    }
}

void addProposedCalls(const Library& library, FunctionKeys& called, const Job& job)
{
    for (const Producer produce : allProducers()) {
        for (const Plan& plan : produce(library).plans) {
            job.throwIfCancelled();
            if (!isBlocked(validate(plan)))
                addCallsOf(plan, library.api, called);
        }
    }
}

// For each body that these can lead to, the one of them that leads to the least else.
std::map<int, std::string> nearestCallers(const Library& library, const FunctionKeys& called)
{
    std::map<int, std::string> callers;
    for (const auto& [key, body] : library.bodies) {
        if (!called.contains(key))
            continue;
        for (const int reached : body.reaches) {
            std::string& caller = callers.emplace(reached, key).first->second;
            if (body.reaches.size() < library.bodies.at(caller).reaches.size())
                caller = key;
        }
    }
    return callers;
}

class ExportJudge {
public:
    ExportJudge(const Library& library, const ChosenPlans& chosen, const Reasons& heldBack,
                const Job& job)
        : m_library(library), m_basis(chosen.basis), m_heldBack(heldBack)
    {
        const Composer composer(library);
        m_uncallable = composer.uncallable();
        m_callable = calledByAnyMove(composer, library.api, m_uncallable, job);
        addProposedCalls(library, m_callable, job);
        if (m_basis == ReachBasis::Proposals)
            m_called = m_callable;
        for (const Plan& plan : chosen.plans)
            addCallsOf(plan, library.api, m_called);
        m_callers = nearestCallers(library, m_called);
    }

    Judgement judge(const Function& function) const
    {
        if (m_called.contains(function.key())) {
            const bool isProposed = m_basis == ReachBasis::Proposals;
            return {ReachStatus::Called, isProposed ? text::reachCanCall() : text::reachCalled()};
        }
        const BodyEvidence* body = m_library.bodyOf(function);
        if (body && m_callers.contains(body->self))
            return {ReachStatus::Indirect, text::reachThrough(m_callers.at(body->self))};
        return whyNot(function.key());
    }

private:
    Judgement whyNot(const std::string& key) const
    {
        if (const auto held = m_heldBack.find(key); held != m_heldBack.end())
            return {ReachStatus::HeldBack, held->second};
        if (m_callable.contains(key)) {
            const bool isSuite = m_basis == ReachBasis::Suite;
            return {ReachStatus::NotInPlans,
                    isSuite ? text::reachNotInSuite() : text::reachNotInPlans()};
        }
        const auto why = m_uncallable.find(key);
        if (why == m_uncallable.end())
            return {ReachStatus::NoSite, text::reachNoSite()};
        const bool isUndefined = why->second == text::notDefined();
        return {isUndefined ? ReachStatus::NotDefined : ReachStatus::Uncallable, why->second};
    }

    const Library& m_library;
    ReachBasis m_basis;
    const Reasons& m_heldBack;
    Reasons m_uncallable;
    FunctionKeys m_callable;
    FunctionKeys m_called;
    std::map<int, std::string> m_callers;
};

} // namespace

Reasons recallLessons(Library& library, Project& project, TargetId target)
{
    Reasons heldBack;
    for (const Standing& row : project.standings(target)) {
        if (row.outcome(Gate::D3) != Outcome::Fail)
            continue;
        const auto stored = project.plan(row.id);
        if (const auto issued = project.certificate(row.id); issued && stored)
            addCrashedCalls(stored->plan, issued->certificate, heldBack);
    }
    const Api taught = project.api(target).value_or(Api());
    for (ApiFunction& each : library.api.functions) {
        const std::string key = each.function.key();
        const ApiFunction* stored = taught.function(key);
        if (stored == nullptr || stored->function.parameters != each.function.parameters)
            continue;
        for (const Fact& fact : stored->function.contract.facts) {
            if (fact.source != FactSource::Measured)
                continue;
            each.function.contract.learn(fact);
            if (std::holds_alternative<claim::NeedsState>(fact.claim))
                heldBack.emplace(key, text::reachTaught());
        }
    }
    return heldBack;
}

std::vector<Export> judgeExports(const Library& library, const ChosenPlans& chosen,
                                 const Reasons& heldBack, const Job& job)
{
    const ExportJudge judge(library, chosen, heldBack, job);
    std::vector<Export> exports;
    for (const ApiFunction& each : library.api.functions) {
        if (isJvm(library.target) ? !isUnderTest(each.function, library.target)
                                  : isStandard(each.function))
            continue;
        auto [status, why] = judge.judge(each.function);
        exports.push_back({each.function.key(), status, std::move(why),
                           each.definedAt.value_or(each.declaredAt), each.reach});
    }
    return exports;
}

} // namespace assay
