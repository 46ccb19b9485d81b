#include "backends/emitters/c/expressions.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/scratch.h"
#include "backends/emitters/source/escaping.h"
#include "model/match.h"
#include "model/message/texts/emit.def"

#include <fmt/format.h>
#include <limits>

namespace assay::source {
namespace {

// A harness does without <stdbool.h>, which clashes with libraries that define their own.
std::string constantText(const std::string& name)
{
    if (name == "true" || name == "false")
        return name == "true" ? "1" : "0";
    return name;
}

Operand nothing(const std::optional<Type>& wanted)
{
    if (wanted && holdsPointer(*wanted))
        return {"NULL"};
    const bool isRecord = wanted && wanted->base == BaseType::Record;
    return {isRecord ? "(" + spellingOf(*wanted) + "){0}" : "0"};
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

std::string Expressions::argument(const std::string& step, const Argument& given,
                                  const Parameter* parameter)
{
    if (!parameter) { // a variadic function reads a whole pointer, which a plain 0 is not
        const bool isNull = std::holds_alternative<value::Null>(given.value);
        return isNull ? "NULL" : evaluate(given.value, {given.parameter}).text;
    }
    const Type& type = parameter->type;
    if (std::holds_alternative<value::Out>(given.value))
        return m_variables.addressOf(m_variables.out(step, parameter->name)).text;
    const Operand operand = evaluate(given.value, {parameter->name, type, !type.isConst});
    requireCompatible(operand.type, type, {PlaceKind::Step, step, parameter->name});
    return converted(operand, type);
}

std::string Expressions::assignment(const Assign& assign)
{
    const Operand given = evaluate(assign.value, {assign.target.field, {}, true});
    // The field's type is not known, and any pointer to bytes takes a `void *`.
    const bool isBytes = given.type && given.type->isBytePointer();
    return field(assign.target).text + " = " + (isBytes ? cast("void *", given.text) : given.text);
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
        [&](const value::Field& each) { return field(each); },
        [&](const value::Scratch& each) { return m_variables.scratch(each.scratch); },
        [&](const value::ScratchAddress& each) {
            return scratchAddress(*m_plan.scratchNamed(each.scratch));
        },
        [&](const value::CapacityOf& each) {
            return Operand{capacityOf(*m_plan.scratchNamed(each.scratch), m_variables),
                           typeFromSpelling("size_t")};
        },
        [&](const value::ResultOf& each) { return m_variables.result(each.step); },
        [&](const value::WrittenBy& each) { return m_variables.out(each.step, each.parameter); },
        [&](const auto&) { return nothing(use.type); });
}

Operand Expressions::textFor(const std::string& text, const Use& use)
{
    const Type type = typeFromSpelling("char *", "char");
    if (!use.isWritable)
        return {stringLiteral(text), type};
    // A write to a literal would be the harness's own crash.
    Operand array = m_variables.add(use.name, type);
    Local& local = m_variables.local(array.text);
    local.declaration = "char " + local.name + "[]";
    local.zero = stringLiteral(text);
    local.lent = true;
    return array;
}

Operand Expressions::oneOf(const value::OneOf& choice, const Use& use)
{
    std::vector<std::string> options(choice.options.size());
    std::ranges::transform(choice.options, options.begin(), constantText);
    if (options.size() == 1)
        return {options.front()};

    const bool hasFraction = std::ranges::any_of(
        options, [](const std::string& each) { return each.find('.') != std::string::npos; });
    const Type type = use.type.value_or(typeFromSpelling(hasFraction ? "double" : "long"));
    const std::string name = m_variables.freshName(choice.slice + "_options");
    const std::string pick =
        fmt::format("{}[{} % {}]", name, m_variables.slice(choice.slice).text, options.size());
    m_before.push_back(table(holdsPointer(type) ? declarationOfValue(type, "const " + name + "[]")
                                                : "const " + declarationOfValue(type, name + "[]"),
                             std::move(options)));
    return {pick, type};
}

Operand Expressions::flags(const value::Flags& set)
{
    if (set.flags.empty())
        return {"0"};
    std::vector<std::string> constants(set.flags.size());
    std::ranges::transform(set.flags, constants.begin(), constantText);
    const std::string name = m_variables.freshName(set.slice + "_flags");
    m_before.push_back(table("const uint64_t " + name + "[]", std::move(constants)));
    const std::string mask = fmt::format("fuzz_flags({}, {}, {})",
                                         m_variables.slice(set.slice).text, name, set.flags.size());
    return {mask, typeFromSpelling("uint64_t")};
}

Operand Expressions::bounded(const value::Bounded& range) const
{
    const Operand& slice = m_variables.slice(range.slice);
    const auto least = static_cast<std::uint64_t>(range.min);
    const std::uint64_t count = static_cast<std::uint64_t>(range.max) - least + 1; // 0: all
    std::string text = count == 0 ? slice.text : slice.text + " % " + unsignedLiteral(count);
    if (range.min >= 0) {
        const bool mayOverflowInt = range.max > std::numeric_limits<int>::max();
        return {range.min == 0 ? text
                               : fmt::format("{} + {}{}", text, least, mayOverflowInt ? "ull" : ""),
                typeFromSpelling("uint64_t")};
    }
    constexpr std::int64_t modest = std::numeric_limits<int>::max() / 2;
    if (range.min < -modest || range.max > modest) // unsigned arithmetic cannot overflow
        return {cast("int64_t", fmt::format("{} - {}ull", text, 0 - least)),
                typeFromSpelling("int64_t")};
    const bool promotesToInt = *m_plan.slice(range.slice)->fixedWidth() < sizeof(int);
    return {fmt::format("{} - {}", promotesToInt ? text : cast("int", text), -range.min),
            typeFromSpelling("int")};
}

Operand Expressions::resource(const Resource& resource, const Use& use)
{
    const Operand& variable = m_variables.resource(resource.id);
    if (isHeldByPointer(resource)) {
        const bool byAddress = use.type && isPassedByAddress(resource, *use.type);
        return byAddress ? m_variables.addressOf(variable) : variable;
    }
    const bool byValue = use.type && use.type->base != BaseType::Unknown &&
                         !holdsPointer(*use.type) && sameBase(*use.type, resource.type);
    return byValue ? variable : m_variables.addressOf(variable);
}

Operand Expressions::field(const value::Field& field) const
{
    const bool isPointer = isHeldByPointer(*m_plan.resource(field.resource));
    return {m_variables.resource(field.resource).text + (isPointer ? "->" : ".") + field.field};
}

Operand Expressions::scratchAddress(const Scratch& scratch)
{
    const Operand& variable = m_variables.scratch(scratch.id);
    return scratch.kind == ScratchKind::Bytes ? variable : m_variables.addressOf(variable);
}

} // namespace assay::source
