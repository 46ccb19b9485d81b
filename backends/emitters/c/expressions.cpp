#include "backends/emitters/c/expressions.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/scratch.h"
#include "backends/emitters/source/escaping.h"
#include "model/match.h"
#include "model/message/texts/emit.def"

#include <fmt/format.h>

namespace assay::source {
namespace {

bool isSmallInteger(const std::string& text)
{
    return text.size() < 10 && text.find_first_not_of("0123456789") == std::string::npos;
}

// Whether C gives its text another type than the one by which it is judged here.
bool isLooselyTyped(const Value& value)
{
    return std::holds_alternative<value::Bounded>(value) ||
           std::holds_alternative<value::CapacityOf>(value);
}

Operand number(const std::string& digits, const std::optional<Type>& wanted)
{
    if (!wanted || !holdsPointer(*wanted))
        return {digits};
    return {digits == "0" ? "NULL" : cast(spellingOf(*wanted), digits)};
}

void requireCompatible(const std::optional<Type>& given, const std::optional<Type>& wanted,
                       const Place& place)
{
    if (given && wanted)
        require(!(holdsPointer(*given) && holdsNumber(*wanted)) &&
                    !(holdsNumber(*given) && holdsPointer(*wanted)),
                text::emitTypeMismatch(given->name, wanted->name), place);
}

bool isLiteral(const Value& value)
{
    return std::holds_alternative<value::Null>(value) ||
           std::holds_alternative<value::Number>(value) ||
           std::holds_alternative<value::Constant>(value);
}

// Casts both sides where C would warn, or would compare a negative number as a huge one.
void makeComparable(Operand& left, Operand& right)
{
    const Type& known = left.type ? *left.type : *right.type;
    if (left.type && right.type && spellingOf(*left.type) == spellingOf(*right.type))
        return;
    const auto isPlainlySigned = [](const Operand& side) {
        return side.type && holdsNumber(*side.type) && !isUnsigned(*side.type);
    };
    const auto isReal = [](const Operand& side) {
        return side.type && side.type->base == BaseType::Floating;
    };
    if (!holdsPointer(known) &&
        ((isPlainlySigned(left) && isPlainlySigned(right)) || isReal(left) || isReal(right)))
        return;
    for (Operand* side : {&left, &right})
        side->text = cast(holdsPointer(known) ? "const void *" : "long long", side->text);
}

} // namespace

std::string constantText(const std::string& name)
{
    if (name == "true" || name == "false")
        return name == "true" ? "1" : "0";
    return name;
}

Operand nothing(const std::optional<Type>& wanted, Language language)
{
    if (wanted && holdsPointer(*wanted))
        return {"NULL"};
    if (!wanted || wanted->base != BaseType::Record)
        return {"0"};
    const std::string type = spellingOf(*wanted);
    return {language == Language::Cxx ? type + "()" : "(" + type + "){0}"};
}

Operand Expressions::argument(const std::string& step, const Argument& given,
                              const Parameter* parameter)
{
    if (!parameter) { // a variadic function reads a whole pointer, which a plain 0 is not
        const bool isNull = std::holds_alternative<value::Null>(given.value);
        return isNull ? Operand{"NULL"} : evaluate(given.value, {given.parameter});
    }
    const Type type = asPointer(parameter->type);
    if (std::holds_alternative<value::Out>(given.value))
        return m_variables.addressOf(m_variables.out(step, parameter->name));
    Operand operand = evaluate(given.value, {parameter->name, type, !type.isConst});
    requireCompatible(operand.type, type, {PlaceKind::Step, step, parameter->name});
    if (isLooselyTyped(given.value))
        operand.type.reset();
    else if (isSmallInteger(operand.text))
        operand.type = typeFromSpelling("int");
    else if (std::holds_alternative<value::Constant>(given.value) && parameter->type.isReference &&
             type.isPointer())
        operand = {"&" + parenthesised(operand.text), type};
    return operand;
}

std::string Expressions::valueAs(const std::string& step, const Value& value, const Type& type)
{
    const Operand operand = evaluate(value, {step, type, !type.isConst});
    requireCompatible(operand.type, type, {PlaceKind::Step, step});
    const bool isPlain = isSmallInteger(operand.text) && type.base == BaseType::Integer;
    return isPlain ? operand.text : converted(operand, type, m_variables.language());
}

std::string Expressions::assignment(const Assign& assign)
{
    const Operand given = evaluate(assign.value, {assign.target.field, {}, true});
    const std::string target = field(assign.target).text;
    if (m_variables.isCxx())
        return target + " = " + cast("decltype(" + target + ")", given.text);
    // The field's type is not known, and any pointer to bytes takes a `void *`.
    const bool isBytes = given.type && given.type->isBytePointer();
    return target + " = " + (isBytes ? cast("void *", given.text) : given.text);
}

std::string Expressions::comparison(const std::string& step, const condition::Compare& compare)
{
    Operand left = evaluate(compare.left, {step});
    const bool leftIsPointer = left.type && holdsPointer(*left.type);
    Operand right = evaluate(compare.right, {step, leftIsPointer ? left.type : std::nullopt});
    requireCompatible(left.type, right.type, {PlaceKind::Step, step});
    if (!isLiteral(compare.left) && !isLiteral(compare.right) && (left.type || right.type))
        makeComparable(left, right);
    else if (left.type && isUnsigned(*left.type) && right.text.starts_with('-'))
        right.text = cast(spellingOf(*left.type), right.text);
    else if (m_variables.isCxx() && left.type && left.type->base == BaseType::Enum &&
             !std::holds_alternative<value::Constant>(compare.right))
        left.text = cast("long long", left.text); // a scoped one compares with no number
    return fmt::format("{} {} {}", parenthesised(left.text), wordFor(compare.comparison),
                       parenthesised(right.text));
}

Operand Expressions::evaluate(const Value& value, const Use& use)
{
    return match(
        value, [&](const value::Number& each) { return number(each.digits, use.type); },
        [&](const value::Text& each) { return textFor(each.text, use); },
        [&](const value::Constant& each) { return Operand{constantText(each.name)}; },
        [&](const value::Input& each) { return m_variables.slice(each.slice); },
        [&](const value::LengthOf& each) { return m_variables.length(each.slice); },
        [&](const value::OneOf& each) { return oneOf(each, use); },
        [&](const value::Flags& each) { return flags(each); },
        [&](const value::Bounded& each) { return bounded(each); },
        [&](const value::Resource& each) { return resource(*m_plan.resource(each.resource), use); },
        [&](const value::Field& each) { return field(each, use.type); },
        [&](const value::Scratch& each) { return m_variables.scratch(each.scratch); },
        [&](const value::ScratchAddress& each) {
            return scratchAddress(*m_plan.scratchNamed(each.scratch));
        },
        [&](const value::CapacityOf& each) {
            return Operand{capacityOf(m_plan, *m_plan.scratchNamed(each.scratch), m_variables),
                           typeFromSpelling("size_t")};
        },
        [&](const value::ResultOf& each) { return m_variables.result(each.step); },
        [&](const value::WrittenBy& each) { return m_variables.out(each.step, each.parameter); },
        [&](const value::EndOf& each) { return endOf(each.slice); },
        [&](const value::TurnOf& each) { return turnOf(each.step); },
        [&](const value::Callback& each) { return Operand{m_variables.stub(each.stub), use.type}; },
        [&](const auto&) { return nothing(use.type, m_variables.language()); });
}

Operand Expressions::textFor(const std::string& text, const Use& use)
{
    const Type type = typeFromSpelling("char *", "char");
    if (!use.isWritable)
        return {stringLiteral(text),
                m_variables.isCxx() ? typeFromSpelling("const char *", "char") : type};
    // A write to a literal would be the harness's own crash.
    Operand array = m_variables.add(use.name, type);
    Local& local = m_variables.local(array.text);
    local.declaration = "char " + local.name + "[]";
    local.zero = stringLiteral(text);
    local.lent = true;
    return array;
}

Operand Expressions::resource(const Resource& resource, const Use& use)
{
    const Operand& variable = m_variables.resource(resource.id);
    const bool wantsObject = use.type && holdsObject(*use.type);
    if (m_variables.isBoxed(resource.id))
        return wantsObject ? Operand{"*" + variable.text, variable.type}
                           : Operand{variable.text + ".get()", pointerTo(resource.type)};
    if (isHeldByPointer(resource)) {
        if (wantsObject)
            return {"*" + variable.text, use.type};
        const bool byAddress = use.type && isPassedByAddress(resource, *use.type);
        return byAddress ? m_variables.addressOf(variable) : variable;
    }
    const bool byValue = use.type && use.type->base != BaseType::Unknown &&
                         !holdsPointer(*use.type) && isKindOf(resource.type, *use.type);
    return byValue ? variable : m_variables.addressOf(variable);
}

Operand Expressions::field(const value::Field& field, const std::optional<Type>& wanted)
{
    const Operand& owner = m_variables.resource(field.resource);
    const bool isPointer =
        isHeldByPointer(*m_plan.resource(field.resource)) || m_variables.isBoxed(field.resource);
    const std::string member = owner.text + (isPointer ? "->" : ".") + field.field;
    if (!wanted || !wanted->isPointer() || wanted->base == BaseType::Function ||
        (wanted->base == BaseType::Byte && wanted->indirection == 1))
        return {member};
    // Only the compiler knows whether the field is the pointer, or what it must point to.
    if (!isPointer)
        m_variables.local(owner.text).lent = true;
    const std::string type = spellingOf(*wanted);
    return {m_variables.isCxx() ? fmt::format("fuzz_field<{}>({})", type, member)
                                : fmt::format("FUZZ_FIELD({}, {})", member, type),
            wanted};
}

Operand Expressions::endOf(const std::string& slice) const
{
    const Operand& start = m_variables.slice(slice);
    return {start.text + " + " + m_variables.length(slice).text, start.type};
}

Operand Expressions::turnOf(const std::string& loop) const
{
    return {std::ranges::find(m_turns, loop, &Turns::value_type::first)->second,
            typeFromSpelling("int")};
}

Operand Expressions::scratchAddress(const Scratch& scratch)
{
    const Operand& variable = m_variables.scratch(scratch.id);
    return isBuffer(scratch) ? variable : m_variables.addressOf(variable);
}

} // namespace assay::source
