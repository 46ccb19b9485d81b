// The Tracer's reading of variables and calls.
#include "engine/lift/tracer.h"
#include "engine/run/lines.h"
#include "model/text/characters.h"

#include <cstring>
#include <utility>

namespace assay::usage {
namespace {

constexpr std::size_t deepestHelper = 4;

bool isPlace(const Term& term)
{
    return term.holds == Holds::Object || term.holds == Holds::Memory ||
           term.holds == Holds::Address;
}

bool isStruct(const Type& type)
{
    return type.base == BaseType::Record && !type.isPointer();
}

// The library's own way for its user to give up.
bool raisesError(const Function& function)
{
    return function.returns.isVoid() && function.contract.first<claim::MayJump>() &&
           lowered(function.symbol).ends_with("error");
}

bool speaksOfFailing(std::string_view name)
{
    constexpr auto failing =
        words("exit", "abort", "fail", "failure", "fatal", "die", "longjmp", "usage");
    const std::vector<std::string> spoken = wordsOfName(name);
    return std::ranges::any_of(spoken, [&](const auto& word) { return isAnyOf(word, failing); });
}

} // namespace

const Type& Tracer::typeOf(const Node& node) const
{
    return m_stack.back().file->types.at(static_cast<std::size_t>(node.type));
}

void Tracer::put(const std::string& name, Term term)
{
    if (!name.empty())
        m_overwritten.emplace_back(name, std::exchange(m_cells[name], std::move(term)));
}

Tracer::Cell Tracer::locate(const Node& node)
{
    if (node.syntax == Syntax::Variable)
        return {node.text + "@" + std::to_string(m_stack.back().file - m_index.files().data())};
    if (node.syntax == Syntax::Field)
        return locateField(node);
    const bool isElement = node.syntax == Syntax::Element && !node.parts.empty();
    const Term pointer = walk(isElement ? node.parts.front() : node);
    if (!isElement || !isPlace(pointer))
        return {};
    return {pointer.holds == Holds::Memory ? pointer.text + "[]" : pointer.text};
}

Tracer::Cell Tracer::locateField(const Node& node)
{
    const Node& base = node.parts.front();
    Term owner = walk(base);
    if (owner.holds == Holds::Field && !typeOf(base).isPointer()) {
        owner.text += (owner.text.empty() || node.text.empty() ? "" : ".") + node.text;
        return {.field = std::move(owner)};
    }
    if (m_index.library().api.record(typeOf(base))) {
        const bool isKnown = owner.holds != Holds::Field && !identityOf(owner).empty();
        return {.field = isKnown ? Term{.holds = Holds::Field, .text = node.text, .parts = {owner}}
                                 : Term()};
    }
    if (isPlace(owner))
        return {owner.text + "." + node.text};
    return {base.syntax == Syntax::Variable ? locate(base).name + "." + node.text : ""};
}

// A test's fixture makes an object in one function and leaves it in a global for the others.
Term Tracer::setUpElsewhere(const Node& variable)
{
    const Node* assignment = m_index.setUpOf(variable, *m_stack.back().file);
    return assignment ? walk(*assignment) : Term();
}

Term Tracer::load(const Cell& cell, const Node& node)
{
    if (cell.field || cell.name.empty())
        return cell.field.value_or(Term());
    const auto [entry, isNew] = m_cells.try_emplace(cell.name);
    const Term& held = entry->second;
    const bool isVariable = node.syntax == Syntax::Variable;
    if (isVariable && node.number > 0 && held.holds != Holds::Text)
        return {.holds = Holds::Memory, .text = cell.name, .parts = {numberTerm(node.number)}};
    if (isStruct(typeOf(node)) && held.holds == Holds::Unknown)
        return {Holds::Object, cell.name};
    if (isVariable && (node.text == "stdout" || node.text == "stderr"))
        return {Holds::Stream, "w"};
    return isNew && isVariable ? setUpElsewhere(node) : held;
}

Term Tracer::walkAssign(const Node& node)
{
    const Term value = walk(node.parts[1]);
    const Cell cell = locate(node.parts[0]);
    const bool advances =
        node.parts[1].syntax == Syntax::Unknown && typeOf(node.parts[0]).isPointer();
    if (cell.field && cell.field->holds == Holds::Field)
        note(Happening::Store, {*cell.field, value}, node.line);
    else if (!advances)
        put(cell.name, value);
    return value;
}

Term Tracer::walkAddress(const Node& operand)
{
    if (operand.syntax == Syntax::Element && !operand.parts.empty())
        return walk(operand.parts.front());
    if (operand.syntax == Syntax::Function)
        return walk(operand);
    const Cell cell = locate(operand);
    Term held = load(cell, operand);
    if (isStruct(typeOf(operand)) || cell.name.empty())
        return held;
    return {.holds = Holds::Address, .text = cell.name, .parts = {std::move(held)}};
}

Term Tracer::walkElement(const Node& node)
{
    if (node.parts.empty())
        return {};
    const Term pointer = walk(node.parts.front());
    const bool isWhole = pointer.holds == Holds::Result && node.parts.size() == 1;
    if (pointer.holds == Holds::Object || isWhole)
        return pointer;
    if (!isPlace(pointer))
        return {};
    return m_cells[pointer.holds == Holds::Memory ? pointer.text + "[]" : pointer.text];
}

Term Tracer::walkOperator(const Node& node)
{
    std::vector<Term> operands;
    operands.reserve(node.parts.size());
    for (const Node& part : node.parts)
        operands.push_back(walk(part));
    const Holds first = operands.front().holds;
    if (node.text == "+" && (first == Holds::Memory || first == Holds::Text))
        return operands.front();
    return operatorTerm(node.text, std::move(operands));
}

Term Tracer::walkCall(const Node& node)
{
    std::vector<Term> arguments;
    arguments.reserve(node.parts.size());
    for (const Node& part : node.parts)
        arguments.push_back(walk(part));
    const std::vector<ApiCall> calls = m_index.apiCallsOf(node);
    if (!calls.empty() && !raisesError(*calls.back().function))
        return callApi(node, calls.back(), std::move(arguments));
    if (m_arms > 0 && (!calls.empty() || speaksOfFailing(node.text))) {
        m_left = Left::Program;
        return {};
    }
    const RoutineInFile* helper = m_index.helperFor(node, *m_stack.back().file);
    if (helper && m_stack.size() <= deepestHelper &&
        std::ranges::count(m_stack, helper->routine, &RoutineInFile::routine) == 0)
        return callHelper(*helper, std::move(arguments));
    return callOther(node, std::move(arguments));
}

Term Tracer::callApi(const Node& node, const ApiCall& call, std::vector<Term> arguments)
{
    ++m_calls;
    const Function& function = *call.function;
    Event& event = note(Happening::Call, {}, node.line);
    event.function = &function;
    for (const std::size_t position : call.positions)
        event.terms.push_back(arguments[position]);
    for (std::size_t at = event.terms.size(); function.variadic && at < arguments.size(); ++at) {
        event.terms.push_back(arguments[at]);
        event.extraTypes.push_back(typeOf(node.parts[at]));
    }
    for (std::size_t at = 0; at < event.terms.size(); ++at) {
        const Parameter* parameter =
            at < call.positions.size() ? &function.parameters[at] : nullptr;
        if (event.terms[at].holds != Holds::Address)
            continue;
        if (!parameter)
            put(event.terms[at].text, {});
        else if (!parameter->type.isConst || parameter->type.indirection > 1)
            put(event.terms[at].text, {.holds = Holds::Written,
                                       .text = parameter->name,
                                       .event = event.id,
                                       .isPointer = parameter->type.indirection > 1});
    }
    return {.holds = Holds::Result, .event = event.id, .isPointer = function.returns.isPointer()};
}

Term Tracer::callHelper(const RoutineInFile& helper, std::vector<Term> arguments)
{
    m_stack.push_back(helper);
    for (std::size_t at = 0; at < helper.routine->parameters.size(); ++at)
        put(locate(helper.routine->parameters[at]).name, std::move(arguments[at]));
    const Term outer = std::exchange(m_returned, {});
    walk(helper.routine->body);
    m_stack.pop_back();
    if (m_left != Left::Program)
        m_left = Left::No;
    return std::exchange(m_returned, outer);
}

Term Tracer::callOther(const Node& node, std::vector<Term> arguments)
{
    const std::string& name = node.text;
    for (const Term& argument : arguments) {
        if (argument.holds == Holds::Address)
            put(argument.text, {});
    }
    if (arguments.empty())
        return {};
    const std::string fresh = "memory " + std::to_string(++m_lastId);
    if (name == "malloc" || name == "realloc" || name == "alloca")
        return {.holds = Holds::Memory, .text = fresh, .parts = {arguments.back()}};
    if (name == "calloc")
        return {.holds = Holds::Memory,
                .text = fresh,
                .parts = {operatorTerm("*", std::move(arguments))}};
    if (name == "fopen" || name == "fdopen" || name == "fmemopen")
        return {Holds::Stream, arguments.back().text};
    if (name == "strlen" && arguments.front().holds == Holds::Text)
        return numberTerm(static_cast<std::int64_t>(strlen(arguments.front().text.c_str())));
    if (name == "strdup" || name.ends_with("::c_str"))
        return arguments.front();
    if (name.ends_with("setjmp")) {
        note(Happening::Jump, {arguments.front()}, node.line);
        return numberTerm(0);
    }
    return {};
}

} // namespace assay::usage
