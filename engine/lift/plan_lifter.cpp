#include "engine/lift/plan_lifter.h"

#include "engine/lift/tidying.h"
#include "model/text/characters.h"

namespace assay::usage {
namespace {

constexpr int mostNestedChecks = 10;
constexpr int mostAttempts = 2;
constexpr int turnsWithAnEnd = 4096;
constexpr int turnsWithNoEnd = 3;

std::vector<std::string> thrownBy(const Plan& plan)
{
    std::set<std::string> thrown;
    for (const auto& [key, function] : plan.functions)
        thrown.insert(function.declaredExceptions.begin(), function.declaredExceptions.end());
    return {thrown.begin(), thrown.end()};
}

std::int64_t failingResult(Failure failure)
{
    return failure == Failure::Zero || failure == Failure::Null ? 0 : -1;
}

const Term* resultIn(const Term& term)
{
    if (term.holds != Holds::Operator)
        return term.holds == Holds::Result ? &term : nullptr;
    for (const Term& part : term.parts) {
        if (const Term* result = resultIn(part))
            return result;
    }
    return nullptr;
}

} // namespace

std::optional<Plan> liftPlan(const Library& library, const Trace& sequence)
{
    return PlanLifter(library, sequence).run();
}

PlanLifter::PlanLifter(const Library& library, const Trace& sequence)
    : m_library(library), m_sequence(sequence), m_events(allEvents(sequence.events))
{
}

std::optional<Plan> PlanLifter::run()
{
    addEvents(m_sequence.events, m_plan.body);
    if (m_feeds == 0)
        return std::nullopt;
    if (m_attempts == 0 && std::ranges::count(m_plan.stubs, CallbackUse::Escape, &Stub::use) > 0)
        m_plan.body.insert(m_plan.body.begin(), {freshId("attempt"), Attempt{}});
    else if (m_attempts == 0 && std::ranges::any_of(m_plan.functions, [&](const auto& each) {
                 return mayJump(each.second);
             }))
        return std::nullopt;
    if (!thrownBy(m_plan).empty())
        m_plan.body.insert(m_plan.body.begin(),
                           {freshId("attempt"), Attempt{.catches = thrownBy(m_plan)}});
    nestWhatFollows(m_plan.body);
    addReleases(0, m_plan.body);
    removeUnusedDeclarations(m_plan);
    return m_wouldLeak ? std::nullopt : std::optional(std::move(m_plan));
}

bool PlanLifter::mayJump(const Function& function) const
{
    const BodyEvidence* body = m_library.bodyOf(function);
    return function.contract.first<claim::MayJump>() || (body && body->leavesByLongjmp);
}

std::string PlanLifter::freshId(const std::string& wanted)
{
    std::string stem = wanted.substr(wanted.rfind(':') + 1);
    std::erase_if(stem, [](char letter) { return !isWordCharacter(letter); });
    std::string id = stem.empty() ? "value" : stem;
    for (int number = 2; !m_ids.insert(id).second; ++number)
        id = (stem.empty() ? "value" : stem) + "_" + std::to_string(number);
    return id;
}

void PlanLifter::addEvents(const std::vector<Event>& events, Sequence& steps)
{
    for (const Event& event : events) {
        switch (event.happening) {
        case Happening::Call:
            addCall(event, steps);
            break;
        case Happening::Store:
            addStore(event, steps);
            break;
        case Happening::Check:
        case Happening::Until:
            addCheck(event, steps);
            break;
        case Happening::Branch:
            addBranch(event, steps);
            break;
        case Happening::Loop:
            addLoop(event, steps);
            break;
        case Happening::Jump:
            addJump(event, steps);
            break;
        case Happening::Try: {
            const std::string& caught = event.terms.front().text;
            Attempt attempt{.catches = {caught.empty() ? "std::exception" : caught}};
            addEvents(event.body, attempt.body);
            nestWhatFollows(attempt.body);
            if (!attempt.body.empty())
                steps.push_back({freshId("attempt"), std::move(attempt)});
            break;
        }
        }
    }
}

// True if the conditions, all together, say just what the term does.
bool PlanLifter::addConditions(const Term& term, bool holds,
                               std::vector<Condition>& conditions) const
{
    const bool isOperator = term.holds == Holds::Operator;
    if (isOperator && term.text == "!")
        return addConditions(term.parts.front(), !holds, conditions);
    if (isOperator && term.text == (holds ? "&&" : "||")) {
        const bool first = addConditions(term.parts.front(), holds, conditions);
        return addConditions(term.parts.back(), holds, conditions) && first;
    }
    const auto comparison = isOperator ? fromWord<Comparison>(term.text) : Comparison::NotEqual;
    if (!comparison)
        return false;
    const Term& subject = isOperator ? term.parts.front() : term;
    const auto left = valueOf(subject);
    const auto right = isOperator ? valueOf(term.parts.back()) : value::Number{"0"};
    if (!left || !right || resourceOf(*right) || (evaluate(term) && !subject.isPointer))
        return false;
    Condition condition = condition::Compare{*left, *comparison, *right};
    if (const auto* handle = std::get_if<value::Resource>(&*left)) {
        condition = condition::Created{handle->resource};
        holds = holds == (comparison == Comparison::NotEqual);
    } else if (subject.isPointer) {
        return false;
    }
    conditions.push_back(holds ? condition : oppositeOf(condition));
    return true;
}

// Outside a loop, the empty choice takes in all that follows it when its sequence is complete.
void PlanLifter::require(const Condition& condition, Sequence& steps)
{
    const Condition when = m_loops.empty() ? condition : oppositeOf(condition);
    const auto* last = steps.empty() ? nullptr : std::get_if<Choice>(&steps.back().action);
    if (last && last->when == when)
        return;
    if (!m_loops.empty())
        m_loops.back().ownedAtLastExit = m_owned.size();
    if (!m_loops.empty())
        steps.push_back(
            {freshId("until"), Choice{when, {{freshId("leave"), Exit{ExitScope::Loop}}}}});
    else if (++m_checks <= mostNestedChecks)
        steps.push_back({freshId("check"), Choice{when}});
}

// What a test asserts of its own data says nothing of the input. Only its checks for failure stay.
void PlanLifter::addCheck(const Event& event, Sequence& steps)
{
    const Term& term = event.terms.front();
    const bool endsLoop = event.happening == Happening::Until && !m_loops.empty();
    if (!endsLoop) {
        const Term* result = resultIn(term);
        if (!result || result->isPointer || !m_made.contains(result->event))
            return;
        const Function& function = *m_plan.function(m_made.at(result->event).function);
        const auto failure = function.contract.failure();
        const auto passes = [&](std::int64_t number) {
            return evaluate(term, std::pair(result->event, number)) != 0;
        };
        const bool isOfStatus =
            failure ? !passes(failingResult(*failure)) : function.role != Role::Query;
        if (!isOfStatus || (!passes(0) && !passes(1)))
            return;
    }
    std::vector<Condition> conditions;
    addConditions(term, true, conditions);
    for (const Condition& condition : conditions)
        require(condition, steps);
    if (endsLoop && !conditions.empty() &&
        std::holds_alternative<condition::Compare>(conditions.front()))
        m_loops.back().hasEnd = true;
}

void PlanLifter::addBranch(const Event& event, Sequence& steps)
{
    std::vector<Condition> conditions;
    const bool isKnown =
        addConditions(event.terms.front(), true, conditions) && conditions.size() == 1;
    const auto salt = static_cast<std::uint32_t>(event.id);
    Choice choice{isKnown ? conditions.front() : condition::Sometimes{2, salt}};
    const int feeds = m_feeds;
    addEvents(event.body, choice.then);
    if (!isKnown && feeds == 0 && m_feeds > 0) {
        std::ranges::move(choice.then, std::back_inserter(steps));
        return;
    }
    addEvents(event.otherwise, choice.otherwise);
    nestWhatFollows(choice.then);
    nestWhatFollows(choice.otherwise);
    if (choice.then.empty()) {
        choice.when = oppositeOf(choice.when);
        std::swap(choice.then, choice.otherwise);
    }
    if (!choice.then.empty())
        steps.push_back({freshId(isKnown ? "if" : "sometimes"), std::move(choice)});
}

void PlanLifter::addLoop(const Event& event, Sequence& steps)
{
    const Term& turns = event.terms.front();
    Loop loop{.turns = turns.holds == Holds::Literal ? std::nullopt : valueOf(turns)};
    const std::size_t calls = m_made.size();
    const std::size_t owned = m_owned.size();
    const int feeds = m_feeds;
    m_loops.push_back({.id = freshId("loop")});
    addEvents(event.body, loop.body);
    nestWhatFollows(loop.body);
    addReleases(owned, loop.body);
    const OpenLoop open = m_loops.back();
    if (!open.advance.empty())
        require(condition::Compare{value::ResultOf{open.advance}, Comparison::Equal,
                                   value::Number{"0"}},
                loop.body);
    m_loops.pop_back();

    // Every turn would work through all of the input again.
    const bool repeatsInput = m_feeds > feeds && open.advance.empty();
    const bool ends = open.hasEnd || loop.turns || !open.advance.empty();
    loop.maxTurns = ends && !repeatsInput ? turnsWithAnEnd : turnsWithNoEnd;
    if (m_made.size() > calls)
        steps.push_back({open.id, std::move(loop)});
    endObjectsOfLoop(owned, open, steps);
}

// What a turn makes ends with it, or just after an exit, or after a jump with the rest of the plan.
void PlanLifter::endObjectsOfLoop(std::size_t from, const OpenLoop& loop, Sequence& steps)
{
    for (std::size_t at = from; at < m_owned.size(); ++at)
        m_values.erase(m_owned[at].identity);
    if (loop.mayBeAbandoned)
        return;
    m_owned.resize(std::clamp(loop.ownedAtLastExit, from, m_owned.size()));
    addReleases(from, steps);
    m_owned.resize(from);
}

void PlanLifter::addJump(const Event& event, Sequence& steps)
{
    const Term& buffer = event.terms.front();
    if (buffer.holds != Holds::Result || !m_made.contains(buffer.event) ||
        m_attempts == mostAttempts)
        return;
    for (const std::string& guard : m_made.at(buffer.event).guards)
        require(condition::Created{guard}, steps);
    ++m_attempts;
    steps.push_back({freshId("attempt"), Attempt{.jumpBuffer = valueOf(buffer)}, event.location});
}

} // namespace assay::usage
