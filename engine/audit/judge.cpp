#include "engine/audit/judge.h"

#include "engine/ordering.h"
#include "engine/static_gates/lifetimes.h"
#include "engine/static_gates/plan_index.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/harness_lift.def"

namespace assay {
namespace {

// What a violation needs before it is held against source code. A code that is not listed is about
// the writing of a plan, or is the compiler's to find.
enum class Proof {
    None,
    Loss,    // a path that inputs take, on which the last pointer goes
    Shown,   // HarnessLift::shown
    Fact,    // no guess
    Arrival, // HarnessLift::arrival
};

struct Rule {
    std::string_view code;
    Proof proof;
    Message (*advise)(const Message& subject);
};

template <const auto& sentence>
Message about(const Message& subject)
{
    if constexpr (requires { sentence(subject); })
        return sentence(subject);
    else
        return sentence();
}

constexpr Rule rules[] = {
    {"S1.LEAK", Proof::Loss, about<text::adviseReleaseSomehow>},
    {"S1.DOUBLE_CREATE", Proof::Loss, about<text::adviseReleaseSomehow>},
    {"S1.USE_AFTER_DESTROY", Proof::None, about<text::adviseUseFirst>},
    {"S1.USE_AFTER_CLEAR", Proof::None, about<text::adviseUseFirst>},
    {"S1.DOUBLE_DESTROY", Proof::None, about<text::adviseReleaseOnce>},
    {"S1.DESTROY_BORROWED", Proof::None, about<text::adviseLeaveToOwner>},
    {"S1.WRONG_RELEASER", Proof::None, about<text::adviseReleaseSomehow>},
    {"S1.FREED_WITH_OWNER", Proof::None, about<text::adviseCheckOwner>},
    {"S1.FREED_IN_BULK", Proof::None, about<text::adviseCheckOwner>},
    {"S2.DOUBLE_FREE_OWNERSHIP", Proof::Shown, about<text::adviseReleaseOnce>},
    {"S2.CSTRING", Proof::Shown, about<text::adviseTerminate>},
    {"S2.CAPACITY", Proof::None, about<text::adviseBound>},
    {"S2.UNSET", Proof::None, about<text::adviseSet>},
    {"S2.FREES_HARNESS_MEMORY", Proof::Shown, about<text::adviseCopy>},
    {"S2.NULL_ARG", Proof::Fact, about<text::adviseObject>},
    {"S5.INPUT_NOT_CONSUMED", Proof::Arrival, about<text::adviseFeed>},
    {"S5.INPUT_DRAINED", Proof::None, about<text::adviseConsumeLast>},
    {"S6.UNCHECKED_ERROR", Proof::Shown, about<text::adviseTest>},
};

class Judge {
public:
    Judge(const HarnessLift& lift, SourceLocation entry)
        : m_lift(lift),
          m_index(lift.plan),
          m_lifetimes(lifetimesOf(lift.plan)),
          m_entry(std::move(entry))
    {
    }

    std::optional<LocatedViolation> locate(Gate gate, Violation violation) const
    {
        const auto* rule = std::ranges::find(rules, violation.code, &Rule::code);
        if (rule == std::end(rules))
            return std::nullopt;
        const std::string resource = resourceIn(violation);
        const auto site =
            m_index.site(violation.place.kind == PlaceKind::Step ? m_index.step(violation.place.id)
                                                                 : m_index.binderOf(resource));
        if (!isProved(*rule, violation, resource))
            return std::nullopt;
        const Message name = resource.empty() ? verbatim(site ? site->function.symbol : "input")
                                              : m_lift.names.at(resource);
        LocatedViolation located{gate, std::move(violation), site ? *site->step.location : m_entry,
                                 inWords(name)};
        Violation& it = located.violation;
        it.fix.advice = rule->advise(name);
        if (rule->proof == Proof::Loss)
            describeLoss(located, resource);
        else if (rule->proof == Proof::Arrival)
            describeArrival(located);
        else
            describeStep(located, resource, site);
        return located;
    }

private:
    std::string resourceIn(const Violation& violation) const
    {
        for (const Message& argument : violation.message.arguments) {
            if (m_index.resource(argument.verbatim) && !violation.code.starts_with("S2.C") &&
                violation.code != "S2.UNSET")
                return argument.verbatim;
        }
        return {};
    }

    bool isProved(const Rule& rule, const Violation& violation, const std::string& resource) const
    {
        if (violation.code == "S1.WRONG_RELEASER")
            return isMismatch(*m_index.site(violation.place.id), resource);
        switch (rule.proof) {
        case Proof::Loss:
            return m_lift.lost.contains(resource);
        case Proof::Shown:
            return m_lift.shown.contains(violation.place);
        case Proof::Fact:
            return violation.severity == Severity::Block;
        case Proof::Arrival:
            return m_lift.arrival != Arrival::Arrives;
        default:
            return true;
        }
    }

    // A library may well release what malloc made, and a smart pointer has its own deleter.
    bool isMismatch(const CallSite& release, const std::string& resource) const
    {
        const auto creator = m_index.site(m_index.binderOf(resource));
        return release.function.symbol != "scope_end" &&
               (creator->function.header != "stdlib.h" || release.function.header == "stdlib.h");
    }

    Waypoint waypointAt(const Step& step, Message what) const
    {
        return {std::move(what), {PlaceKind::Step, step.id}, step.location};
    }

    Message nameOf(const CallSite& site) const
    {
        const std::string& symbol = site.function.symbol;
        if (site.function.header == "stdlib.h" && (symbol == "access" || symbol == "index"))
            return text::nameOfAccess();
        return symbol == "scope_end" ? text::nameOfScopeEnd() : verbatim(symbol);
    }

    void describeLoss(LocatedViolation& located, const std::string& resource) const
    {
        const LostResource& lost = m_lift.lost.at(resource);
        const CallSite creator = *m_index.site(m_index.binderOf(resource));
        const Message& name = m_lift.names.at(resource);
        const Fact* owned = creator.ownership();
        Violation& it = located.violation;
        it.code = "S1.LEAK";
        it.message =
            text::s1LostHere(name, text::nameAtLine(nameOf(creator), creator.step.location->line));
        if (!lost.isCertain || !owned || owned->isGuess())
            it.severity = Severity::Warn;
        it.path = {waypointAt(creator.step, text::wayCreated(nameOf(creator), name))};
        it.path.insert(it.path.end(), lost.path.begin(), lost.path.end());
        it.path.push_back({text::wayLost(), it.place, lost.location});
        located.location = lost.location;
        const auto* result = owned ? std::get_if<claim::ReturnsOwned>(&owned->claim) : nullptr;
        const std::string releaser =
            result && !result->releasedBy.empty() ? result->releasedBy : lost.releaser;
        if (!releaser.empty() && releaser != "scope_end")
            it.fix.advice = text::adviseRelease(name, reworded(verbatim(releaser), {}));
    }

    void describeArrival(LocatedViolation& located) const
    {
        located.violation.message = text::s5NeverArrives();
        located.violation.path = {{text::wayEntered(), {}, m_entry}};
        if (m_lift.arrival == Arrival::Doubtful)
            located.violation.severity = Severity::Warn;
    }

    void describeStep(LocatedViolation& located, const std::string& resource,
                      const std::optional<CallSite>& site) const
    {
        Violation& it = located.violation;
        const Step* step = site ? &site->step : m_index.step(it.place.id);
        if (!step)
            return;
        located.location = *step->location;
        if (it.code == "S1.WRONG_RELEASER")
            it.fix.advice = text::adviseOtherReleaser(m_lift.names.at(resource),
                                                      reworded(it.message.arguments[2], {}));
        if (it.code == "S2.CSTRING")
            it.message =
                text::s2Unterminated(step->id, it.place.parameter, it.message.arguments[2]);
        it.message = reworded(it.message, step->id,
                              located.gate == Gate::S2 && it.code != "S2.DOUBLE_FREE_OWNERSHIP" &&
                                  it.code != "S2.NULL_ARG");
        if (const auto known = m_lift.paths.find(step->id); known != m_lift.paths.end())
            it.path = known->second;
        if (const auto creator = m_index.site(m_index.binderOf(resource)))
            it.path.push_back(waypointAt(
                creator->step, text::wayCreated(nameOf(*creator), m_lift.names.at(resource))));
        if (const auto ender = m_index.site(enderOf(resource, *step))) {
            it.path.push_back(waypointAt(ender->step, text::wayReleased(nameOf(*ender))));
            const auto isSure = [&](const Parameter& each) {
                const Fact* fact = ender->function.contract.find(each.name, Property::Released);
                return fact && !fact->isGuess();
            };
            if (!ender->call.destroys.empty() &&
                std::ranges::none_of(ender->function.parameters, isSure))
                it.severity = std::min(it.severity, Severity::Warn);
        }
        sortStably(it.path, [&](const Waypoint& each) {
            return m_index.step(each.place.id) ? m_index.orderOf(each.place.id) : 0;
        });
        it.path.push_back(
            waypointAt(*step, text::wayHere(site ? nameOf(*site) : text::nameOfAccess())));
        // That a second release is one, or that a result may be missing, is a guess as well.
        const bool isGuessedRelease =
            site && !site->call.destroys.empty() && site->function.header != "stdlib.h" &&
            std::ranges::any_of(site->function.contract.facts, [](const Fact& fact) {
                const auto* has = std::get_if<claim::Has>(&fact.claim);
                return has && has->property == Property::Released && fact.isGuess();
            });
        if (isGuessedRelease)
            it.severity = std::min(it.severity, Severity::Warn);
    }

    std::string enderOf(const std::string& resource, const Step& step) const
    {
        const auto number = m_index.resourceNumber(resource);
        if (!number)
            return {};
        for (const LifeEvent& event : m_lifetimes.resources[*number].events) {
            if (event.step == step.id && isFault(event.kind))
                return event.ender;
        }
        return {};
    }

    // With the plan's ids as the source has them.
    Message reworded(Message message, const std::string& here, bool isOfArguments = false) const
    {
        const std::string& id = message.verbatim;
        if (const auto written = m_lift.arguments.find({PlaceKind::Step, here, id});
            isOfArguments && written != m_lift.arguments.end())
            return verbatim(written->second);
        if (const auto name = m_lift.names.find(id); name != m_lift.names.end())
            return name->second;
        if (const auto site = m_index.site(id))
            return id == here ? nameOf(*site)
                              : text::nameAtLine(nameOf(*site), site->step.location->line);
        if (id.starts_with('~'))
            return text::nameOfDestructor(id.substr(1));
        if (id == "index")
            return text::nameOfAccess();
        for (Message& argument : message.arguments)
            argument = reworded(std::move(argument), here, isOfArguments);
        return message;
    }

    const HarnessLift& m_lift;
    PlanIndex m_index;
    Lifetimes m_lifetimes;
    SourceLocation m_entry;
};

// One line of source may be several steps of the plan, and one fault may show in several ways.
bool repeats(const LocatedViolation& later, const LocatedViolation& earlier)
{
    const std::string& code = later.violation.code;
    const bool hasSameCause =
        earlier.violation.code == code &&
        (code == "S6.UNCHECKED_ERROR" ||
         (code == "S1.LEAK" && later.violation.message == earlier.violation.message));
    return later.subject == earlier.subject &&
           (hasSameCause || (later.location == earlier.location &&
                             (code == earlier.violation.code ||
                              (code == "S1.USE_AFTER_DESTROY" && earlier.gate == Gate::S1))));
}

} // namespace

void judgeLift(const HarnessLift& lift, HarnessAudit& audit)
{
    const Judge judge(lift, {audit.file.string(), audit.entryLine});
    audit.gates = validate(lift.plan);
    std::vector<LocatedViolation> found;
    for (const GateResult& result : audit.gates) {
        for (const Violation& violation : result.violations()) {
            if (auto located = judge.locate(result.gate, violation))
                found.push_back(std::move(*located));
        }
    }
    recordViolations(std::move(found), audit);
}

void recordViolations(std::vector<LocatedViolation> found, HarnessAudit& audit)
{
    sortStably(found, [](const LocatedViolation& each) {
        return std::pair(each.location.line, each.violation.code == "S1.USE_AFTER_DESTROY");
    });
    for (LocatedViolation& each : found) {
        if (audit.fidelity == Fidelity::Low)
            each.violation.severity = std::min(each.violation.severity, Severity::Warn);
        if (std::ranges::none_of(audit.violations,
                                 [&](const auto& earlier) { return repeats(each, earlier); }))
            audit.violations.push_back(std::move(each));
    }
    for (GateResult& result : audit.gates) {
        auto* checked = std::get_if<Checked>(&result.verdict);
        if (audit.fidelity == Fidelity::Low) {
            result.verdict =
                NotRun{text::harnessLowFidelity(audit.notUnderstood.front().location.line)};
        } else if (checked) {
            checked->violations.clear();
            for (const LocatedViolation& each : audit.violations) {
                if (each.gate == result.gate)
                    checked->violations.push_back(each.violation);
            }
        }
    }
}

} // namespace assay
