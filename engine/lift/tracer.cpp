#include "engine/lift/tracer.h"

#include <utility>

namespace assay::usage {
namespace {

constexpr int mostCallsTraced = 1000;
constexpr int mostNodesTraced = 20'000;

bool isVague(const Term& term)
{
    return term.holds == Holds::Unknown || term.holds == Holds::Null;
}

Term negation(const Term& condition)
{
    return operatorTerm("!", {condition});
}

bool hasCall(const Node& node)
{
    return node.syntax == Syntax::Call || std::ranges::any_of(node.parts, hasCall);
}

} // namespace

Trace traceOf(const Index& index, const RoutineInFile& routine)
{
    return {routine.routine->name, routine.file->path, Tracer(index, routine).run()};
}

std::vector<Trace> traceAll(const Index& index)
{
    std::vector<Trace> traces;
    for (const RoutineInFile& routine : index.routines()) {
        Trace trace = traceOf(index, routine);
        if (std::ranges::any_of(allEvents(trace.events), &Event::function))
            traces.push_back(std::move(trace));
    }
    return traces;
}

Tracer::Tracer(const Index& index, const RoutineInFile& routine) : m_index(index), m_stack{routine}
{
}

std::vector<Event> Tracer::run()
{
    return eventsOf([&] { walk(m_stack.back().routine->body); });
}

std::vector<Event> Tracer::eventsOf(const std::function<void()>& walking)
{
    std::vector<Event> outer = std::exchange(m_events, {});
    walking();
    return std::exchange(m_events, std::move(outer));
}

Event& Tracer::note(Happening happening, std::vector<Term> terms, int line)
{
    return m_events.emplace_back(Event{.happening = happening,
                                       .id = ++m_lastId,
                                       .terms = std::move(terms),
                                       .location = {m_stack.back().routine->file, line}});
}

Term Tracer::walk(const Node& node)
{
    if (++m_nodes > mostNodesTraced || m_calls > mostCallsTraced)
        return {};
    switch (node.syntax) {
    case Syntax::Null:
        return {.holds = Holds::Null};
    case Syntax::Default:
        return {.holds = Holds::Default};
    case Syntax::Number:
        return {Holds::Literal, {}, m_index.valueOfNumber(node), node.number};
    case Syntax::Real:
        return {Holds::Literal, {}, value::Number{node.text}, 1};
    case Syntax::Text:
        return {Holds::Text, node.text};
    case Syntax::Function:
        return {Holds::Function, node.text};
    case Syntax::Variable:
    case Syntax::Field:
        return load(locate(node), node);
    case Syntax::Element:
        return walkElement(node);
    case Syntax::Address:
        return walkAddress(node.parts.front());
    case Syntax::Call:
        return walkCall(node);
    case Syntax::Assign:
        return walkAssign(node);
    case Syntax::Operator:
        return walkOperator(node);
    case Syntax::Block:
        return walkBlock(node);
    case Syntax::If:
        return walkIf(node);
    case Syntax::Loop:
        walkLoop(node);
        break;
    case Syntax::Switch:
        walk(node.parts.front());
        forget(node, false);
        break;
    case Syntax::Break:
        m_left = Left::Loop;
        break;
    case Syntax::Return:
        m_returned = walkBlock(node);
        [[fallthrough]];
    case Syntax::Leave:
        m_left = Left::Routine;
        break;
    case Syntax::Try: {
        std::vector<Event> body = eventsOf([&] { walkBlock(node); });
        note(Happening::Try, {{Holds::Text, node.text}}).body = std::move(body);
        break;
    }
    case Syntax::Unknown:
        walkBlock(node);
        break;
    case Syntax::List:
        break;
    }
    return {};
}

Term Tracer::walkBlock(const Node& node)
{
    Term last;
    for (const Node& part : node.parts) {
        if (m_left == Left::No)
            last = walk(part);
    }
    return last;
}

// An arm that does real work before it returns is a way through the test, and no error's way out.
bool Tracer::Arm::onlyLeaves() const
{
    const auto works = [](const Event* event) {
        return event->function && event->function->role != Role::Query &&
               event->function->role != Role::Destroy && releasedBy(*event).empty();
    };
    return left != Left::No && std::ranges::count_if(allEvents(events), works) < 2;
}

Tracer::Arm Tracer::tryArm(const Node& node)
{
    const std::size_t mark = m_overwritten.size();
    Arm arm;
    ++m_arms;
    arm.events = eventsOf([&] { arm.result = walk(node); });
    --m_arms;
    arm.left = std::exchange(m_left, Left::No);
    for (; m_overwritten.size() > mark; m_overwritten.pop_back()) {
        auto& [name, before] = m_overwritten.back();
        arm.changes.try_emplace(name, std::exchange(m_cells[name], std::move(before)));
    }
    return arm;
}

Term Tracer::follow(Arm arm)
{
    std::ranges::move(arm.events, std::back_inserter(m_events));
    for (auto& [name, term] : arm.changes)
        put(name, std::move(term));
    m_left = arm.left;
    return std::move(arm.result);
}

void Tracer::merge(const Term& condition, const Arm& then, const Arm& otherwise)
{
    std::map<std::string, Term> changed = then.changes;
    changed.insert(otherwise.changes.begin(), otherwise.changes.end());
    for (const auto& [name, unused] : changed) {
        const auto valueIn = [&, &cell = name](const Arm& arm) {
            return arm.changes.contains(cell) ? arm.changes.at(cell) : m_cells[cell];
        };
        const Term first = valueIn(then);
        const Term second = valueIn(otherwise);
        if (first.holds != Holds::Literal && second.holds != Holds::Literal)
            put(name, isVague(first) ? second : first);
        else if (first.holds != Holds::Literal || second.holds != Holds::Literal)
            put(name, first.holds == Holds::Literal ? second : first);
        else if (first.number == 1 && second.number == 0) // as in `if (at end) done = 1`
            put(name, negation(negation(condition)));
        else
            put(name, first.number == second.number ? first : Term());
    }
}

Term Tracer::walkIf(const Node& node)
{
    if (node.parts.size() != 3)
        return {};
    const Term condition = walk(node.parts[0]);
    Arm then = tryArm(node.parts[1]);
    Arm otherwise = tryArm(node.parts[2]);

    // What was assumed of a pointer may be what the test expects to be false, so errors come first.
    if (then.onlyLeaves() != otherwise.onlyLeaves()) {
        const bool goesOnIfTrue = otherwise.onlyLeaves();
        const bool breaks = (goesOnIfTrue ? otherwise : then).left == Left::Loop;
        note(breaks ? Happening::Until : Happening::Check,
             {goesOnIfTrue ? condition : negation(condition)});
        return follow(std::move(goesOnIfTrue ? then : otherwise));
    }
    if (const auto truth = evaluate(condition))
        return follow(std::move(*truth != 0 ? then : otherwise));

    merge(condition, then, otherwise);
    m_left = std::min(then.left, otherwise.left);
    if (!then.events.empty() || !otherwise.events.empty()) {
        Event& branch = note(Happening::Branch, {condition});
        branch.body = std::move(then.events);
        branch.otherwise = std::move(otherwise.events);
    }
    if (then.result.holds == Holds::Unknown || otherwise.result.holds == Holds::Unknown)
        return {};
    return operatorTerm("?", {std::move(then.result), std::move(otherwise.result)});
}

void Tracer::forget(const Node& node, bool onlyCounters)
{
    forEachNode(node, [&](const Node& each) {
        if (each.syntax != Syntax::Assign || each.parts[0].syntax != Syntax::Variable ||
            (onlyCounters && each.parts[1].syntax != Syntax::Unknown))
            return;
        const std::string name = locate(each.parts[0]).name;
        if (m_cells[name].holds == Holds::Literal)
            put(name, {});
    });
}

void Tracer::walkLoop(const Node& node)
{
    forget(node, true);
    Term turns;
    std::vector<Event> body = eventsOf([&] {
        const Node& test = node.parts[0];
        const Term condition = walk(test);
        if (condition.text == "<" && condition.holds == Holds::Operator &&
            condition.parts[0].holds == Holds::Unknown)
            turns = condition.parts[1];
        if (hasCall(test))
            note(Happening::Until, {condition});
        walk(node.parts[1]);
        m_left = Left::No;
        if (!hasCall(test))
            note(Happening::Until, {walk(test)});
    });
    note(Happening::Loop, {std::move(turns)}).body = std::move(body);
}

} // namespace assay::usage
