#include "engine/audit/jvm/judge_compiled.h"

#include "engine/audit/judge.h"
#include "engine/static_gates/jvm/java_calls.h"
#include "engine/static_gates/static_gates.h"
#include "model/api/java_types.h"
#include "model/append.h"
#include "model/message/texts/harness_lift.def"
#include "model/message/texts/java_audit.def"
#include "model/message/texts/jvm_gates.def"

namespace assay {
namespace {

// Of what the gates say of a plan, this keeps what holds of the code that it was lifted from, and
// as gravely as the code shows it. A code that is not named is the compiler's to find.
class CompiledJudge {
public:
    explicit CompiledJudge(const LiftedEntry& entry) : m_entry(entry), m_index(entry.plan) {}

    std::optional<LocatedViolation> locate(Gate gate, Violation violation) const
    {
        LocatedViolation located{gate, std::move(violation), m_entry.location, "input"};
        Violation& it = located.violation;
        it.fix.edits.clear();
        it.path.clear();
        const auto site = m_index.site(it.place.id);
        if (site) {
            located.location = *site->step.location;
            located.subject = site->function.symbol;
        }
        bool holds = false;
        if (it.code == "S5.INPUT_NOT_CONSUMED")
            holds = judgeArrival(it);
        else if (it.code.starts_with("S6.SWALLOWS_"))
            holds = judgeClause(located);
        else if (site)
            holds = judgeCall(located, *site);
        return holds ? std::optional(std::move(located)) : std::nullopt;
    }

private:
    static void atMostWarn(Violation& violation)
    {
        violation.severity = std::min(violation.severity, Severity::Warn);
    }

    bool isFed(const CallSite& site) const { return m_entry.fedCalls.contains(site.step.id); }

    bool judgeArrival(Violation& it) const
    {
        const bool isDoubtful = m_entry.arrival == Arrival::Doubtful;
        it.message = isDoubtful ? text::s5NotSeenToArrive() : text::s5NeverArrives();
        it.fix.advice = text::adviseFeed();
        if (isDoubtful)
            atMostWarn(it);
        return m_entry.arrival != Arrival::Arrives;
    }

    // Around set-up or clean-up, a catch hides nothing that an input can cause.
    bool judgeClause(LocatedViolation& located) const
    {
        Violation& it = located.violation;
        located.subject = it.message.arguments.at(0).verbatim;
        const CatchClause& clause = m_entry.clauses.at({it.place.id, located.subject});
        located.location = clause.location;
        if (it.code == "S6.SWALLOWS_DEFECT") { // a comment that was not read may allow it
            it.message = text::s6MaySwallowDefect(located.subject);
            atMostWarn(it);
        }
        bool hidesInput = false;
        for (const Step* step :
             allSteps(std::get<Attempt>(m_index.step(it.place.id)->action).body)) {
            const auto site = m_index.site(step);
            if (hidesInput || !site || !isFed(*site) || site->function.role == Role::Destroy ||
                !entersJavaLibrary(m_index, *site))
                continue;
            hidesInput = true;
            it.path = {{text::wayGivenInput(site->function.symbol), site->place(), step->location},
                       {text::wayThrown(), it.place, clause.location}};
        }
        return hidesInput && !clause.isSelective;
    }

    bool judgeCall(LocatedViolation& located, const CallSite& site) const
    {
        Violation& it = located.violation;
        if (it.code == "S1.LEAK")
            return judgeLeak(located, site);
        if (it.code == "S1.USE_AFTER_DESTROY")
            return judgeUseAfterClose(located, site);
        if (it.code == "S6.UNCAUGHT_EXCEPTION")
            return judgeUncaught(it, site);
        if (it.code == "S5.INPUT_DRAINED")
            it.message = text::s5Drained(site.function.symbol);
        if (it.code == "S2.NULL_ARG")
            it.fix.advice = text::adviseObject();
        return it.code == "S5.INPUT_DRAINED" || it.code == "S2.NULL_ARG";
    }

    bool judgeLeak(LocatedViolation& located, const CallSite& creator) const
    {
        const std::string& resource = creator.call.binds;
        located.subject = resource;
        if (located.violation.message.id != text::s1NeverClosed.id)
            atMostWarn(located.violation);
        located.violation.fix.advice = text::adviseTryWithResources(resource);
        const Fact* owned = creator.ownership();
        return !m_entry.handedOn.contains(resource) && !(owned && owned->isGuess());
    }

    // Much of a closed object still works, such as the count of what it wrote. Its input and output
    // do not. Tests that a plan cannot express may keep a close and a use apart.
    bool judgeUseAfterClose(LocatedViolation& located, const CallSite& site) const
    {
        const std::string* object = site.function.form == CallForm::Method
                                        ? resourceOf(site.call.arguments.at(0).value)
                                        : nullptr;
        if (!object || site.function.declaredExceptions.empty() ||
            !entersJavaLibrary(m_index, site))
            return false;
        for (const Step* around = &site.step; around; around = m_index.parentOf(*around)) {
            for (const Step& step : m_index.sequenceOf(*around)) {
                if (&step == around)
                    break;
                if (!step.call() || step.call()->destroys != *object)
                    continue;
                Violation& it = located.violation;
                located.subject = *object;
                it.message =
                    text::s1UsedAfterClose(site.function.symbol, *object, step.location->line);
                it.fix.advice = text::adviseUseFirst(*object);
                it.path = {{text::wayReleased("close"), {PlaceKind::Step, step.id}, step.location},
                           {text::wayHere(site.function.symbol), site.place(), site.step.location}};
                return true;
            }
        }
        return false;
    }

    // It is the author's to say that an exception is a finding, as after a round trip.
    bool judgeUncaught(Violation& it, const CallSite& site) const
    {
        const std::string& exception = it.message.arguments.at(1).verbatim;
        const bool isGivenInput =
            std::ranges::any_of(site.call.arguments, [&](const Argument& each) {
                const auto* input = std::get_if<value::Input>(&each.value);
                return input && !m_index.slice(input->slice)->fixedWidth();
            });
        if (isJdkClass(exception) || !isGivenInput)
            atMostWarn(it);
        it.fix.advice = text::adviseCatch(exception);
        return isFed(site) && entersJavaLibrary(m_index, site) &&
               site.function.role != Role::Destroy;
    }

    const LiftedEntry& m_entry;
    PlanIndex m_index;
};

} // namespace

HarnessAudit judgeCompiled(LiftedClass harness, const Target& library)
{
    HarnessAudit audit{.file = harness.file,
                       .status = AuditStatus::Graded,
                       .entryLine = harness.entries.at(0).location.line,
                       .missingHeaders = harness.missingClasses};
    std::vector<LocatedViolation> found;
    for (LiftedEntry& entry : harness.entries) {
        Plan& plan = entry.plan;
        plan.name = harness.className.substr(harness.className.rfind('.') + 1);
        plan.producer = "audit";
        plan.notes = inWords(text::harnessNotes(harness.className));
        plan.target = library;
        const GateResults gates = validate(plan);
        const CompiledJudge judge(entry);
        for (const GateResult& result : gates) {
            for (const Violation& violation : result.violations()) {
                if (auto located = judge.locate(result.gate, violation))
                    found.push_back(std::move(*located));
            }
        }
        append(audit.notUnderstood, entry.notUnderstood);
        append(audit.guesses, entry.guesses);
        if (audit.gates.empty())
            audit.gates = gates;
    }
    audit.plan = std::move(harness.entries.front().plan);
    audit.fidelity = audit.notUnderstood.empty() ? Fidelity::High : Fidelity::Low;
    recordViolations(std::move(found), audit);
    return audit;
}

} // namespace assay
