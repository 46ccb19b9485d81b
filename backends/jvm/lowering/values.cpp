#include "backends/jvm/lowering/values.h"

#include "backends/emitters/c/refusals.h"
#include "backends/jvm/lowering/conversions.h"
#include "model/api/java_types.h"
#include "model/match.h"
#include "model/message/texts/emit.def"
#include "model/message/texts/java_emit.def"

namespace assay::java {
namespace {

JavaTerm wholeNumber(std::int64_t number)
{
    return std::in_range<std::int32_t>(number) ? intTerm(static_cast<std::int32_t>(number))
                                               : longTerm(number);
}

bool isReference(const JavaTerm& term)
{
    return term.operation == Operation::Null || (!term.type.empty() && !isPrimitive(term.type));
}

// Only a raw Class suits `Class<T>` whatever T is elsewhere in the call.
bool needsRawClass(const JavaTerm& term, const Type& type)
{
    const std::vector<std::string> arguments = javaTypeArguments(type);
    return term.operation == Operation::ClassLiteral && !arguments.empty() &&
           arguments.front() != "?" && arguments.front() != term.owner;
}

bool isTakenAsText(const Function& function, const Call& call, const std::string& slice)
{
    return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
        const Argument* given = call.argument(parameter.name);
        return given && given->value == Value(value::Input{slice}) &&
               countsCharacters(erasureOf(parameter.type));
    });
}

} // namespace

JavaTerm JavaValues::fitting(std::optional<JavaTerm> term, const std::string& given,
                             const std::string& wanted) const
{
    if (!term)
        throw EmitRefused(text::emitTypeMismatch(given, wanted), m_place);
    return std::move(*term);
}

JavaTerm JavaValues::converted(const std::string& type, const JavaTerm& term) const
{
    if (term.type == type)
        return term;
    const bool isNull = term.operation == Operation::Null;
    source::require(!isNull || !isPrimitive(type), text::emitTypeMismatch("null", type), m_place);
    if (!isNull && (isPrimitive(term.type) || isPrimitive(type) ||
                    (term.type.empty() && !primitiveOf(type).empty())))
        return fitting(numberAs(type, term), term.type, type);
    return castTo(type, term);
}

JavaTerm JavaValues::constant(const std::string& spelling, const std::string& type) const
{
    std::optional<JavaTerm> term = constantTerm(spelling);
    if (!term && !type.empty() && primitiveOf(type).empty())
        term = constantTerm(type + "." + spelling);
    if (!term)
        throw EmitRefused(text::javaEmitNotConstant(spelling), m_place);
    if (term->operation == Operation::Field && term->owner == type && primitiveOf(type).empty())
        term->type = type;
    return type.empty() ? *term : converted(type, *term);
}

JavaTerm JavaValues::input(const std::string& slice, const std::string& type) const
{
    const Slice* named = m_plan.slice(slice);
    if (named && named->fixedWidth()) {
        JavaTerm bits = m_variables.number(slice, m_place);
        if (primitiveOf(type) == "boolean")
            bits = helperTerm("boolean", "isOdd", {bits});
        return converted(type, bits);
    }
    const JavaTerm bytes = m_variables.bytes(slice, m_place);
    const bool isText = named && named->kind == SliceKind::CString;
    const std::string& made = type != objectType ? type : isText ? stringType : bytesType;
    return castTo(type, fitting(bytesAs(made, bytes), bytesType, type));
}

JavaTerm JavaValues::oneOf(const value::OneOf& choice, const std::string& type) const
{
    const JavaTerm bits = m_variables.number(choice.slice, m_place);
    source::require(!choice.options.empty(), text::emitNoOptions(choice.slice), m_place);
    if (type == "boolean" && choice.options == std::vector<std::string>{"false", "true"})
        return helperTerm(type, "isOdd", {bits});
    JavaTerm options{Operation::ArrayOf, type + "[]"};
    for (const std::string& option : choice.options)
        options.operands.push_back(constant(option, type));
    const JavaTerm index = helperTerm("int", "pick", {bits, sizeTerm(choice.options.size())});
    return {Operation::Element, type, {}, {options, index}};
}

JavaTerm JavaValues::flags(const value::Flags& set) const
{
    const JavaTerm bits = m_variables.number(set.slice, m_place);
    const std::size_t width = 8 * m_plan.slice(set.slice)->fixedWidth().value_or(0);
    source::require(set.flags.size() <= width,
                    text::emitTooManyFlags(set.slice, width, set.flags.size()), m_place);
    JavaTerm all{Operation::Spread, "long[]"};
    for (const std::string& flag : set.flags)
        all.operands.push_back(constant(flag, "long"));
    return helperTerm("long", "flags", {bits, all});
}

JavaTerm JavaValues::bounded(const value::Bounded& range) const
{
    const JavaTerm bits = m_variables.number(range.slice, m_place);
    source::require(range.min <= range.max, text::emitEmptyRange(range.min, range.max), m_place);
    return helperTerm("long", "between", {bits, wholeNumber(range.min), wholeNumber(range.max)});
}

JavaTerm JavaValues::own(const Value& value) const
{
    return match(
        value, [](const value::Null&) { return nullTerm({}); },
        [&](const value::Number& number) {
            const std::optional<JavaTerm> term = numberTerm(number.digits);
            if (!term)
                throw EmitRefused(text::javaEmitNotConstant(number.digits), m_place);
            return *term;
        },
        [&](const value::Text&) { return as(value, stringType); },
        [&](const value::Constant& named) { return constant(named.name, {}); },
        [&](const value::Input& given) {
            const Slice* slice = m_plan.slice(given.slice);
            return input(given.slice, slice && slice->fixedWidth() ? "long" : objectType);
        },
        [&](const value::LengthOf& of) { return lengthTerm(m_variables.bytes(of.slice, m_place)); },
        [&](const value::OneOf& choice) { return oneOf(choice, "long"); },
        [&](const value::Flags& set) { return flags(set); },
        [&](const value::Bounded& range) { return bounded(range); },
        [&](const value::Resource& held) { return m_variables.resource(held.resource, m_place); },
        [&](const value::Scratch& lent) {
            return m_variables.scratch(lent.scratch, bytesType, m_place);
        },
        [&](const value::CapacityOf& of) {
            const Scratch* scratch = m_plan.scratchNamed(of.scratch);
            source::require(scratch != nullptr, text::emitUnknownScratch(of.scratch), m_place);
            return sizeTerm(scratch->capacity);
        },
        [&](const value::ResultOf& of) { return m_variables.result(of.step, m_place); },
        [&](const value::TurnOf& of) {
            source::require(m_counters.contains(of.step), text::emitNotInLoop(m_place.id, of.step),
                            m_place);
            return m_variables.read(m_counters.at(of.step));
        },
        [&](const auto&) -> JavaTerm { throw EmitRefused(text::javaEmitNoSuchValue(), m_place); });
}

// As against one element of it.
bool JavaValues::isWholeArray(const Value& value, const std::string& type) const
{
    if (const auto* given = std::get_if<value::Input>(&value)) {
        const Slice* slice = m_plan.slice(given->slice);
        return slice && !slice->fixedWidth() && isPrimitive(elementOf(type));
    }
    if (const auto* lent = std::get_if<value::Scratch>(&value)) {
        const Scratch* scratch = m_plan.scratchNamed(lent->scratch);
        return scratch &&
               (scratch->kind == ScratchKind::Bytes || scratch->kind == ScratchKind::Filled);
    }
    if (resourceOf(value) || std::holds_alternative<value::ResultOf>(value))
        return !elementOf(own(value).type).empty() && own(value).type != elementOf(type);
    return std::holds_alternative<value::Null>(value) ||
           (std::holds_alternative<value::Text>(value) && isPrimitive(elementOf(type)));
}

JavaTerm JavaValues::as(const Value& value, const std::string& type) const
{
    if (const std::string element = elementOf(type); !element.empty()) {
        if (std::holds_alternative<value::Default>(value))
            return {Operation::NewArray, type, {}, {intTerm(0)}};
        if (!isWholeArray(value, type))
            return {Operation::ArrayOf, type, {}, {as(value, element)}};
    }
    return match(
        value, [&](const value::Constant& named) { return constant(named.name, type); },
        [&](const value::Text& given) {
            return fitting(literalTextAs(type, given.text), stringType, type);
        },
        [&](const value::Input& given) { return input(given.slice, type); },
        [&](const value::OneOf& choice) { return oneOf(choice, type); },
        [&](const value::Scratch& lent) {
            return converted(type, m_variables.scratch(lent.scratch, type, m_place));
        },
        [&](const value::Default&) -> JavaTerm {
            throw EmitRefused(text::emitNoDefault(), m_place);
        },
        [&](const auto&) { return converted(type, own(value)); });
}

JavaTerm JavaValues::argument(const Call& call, const Parameter& parameter) const
{
    const Function& function = *m_plan.function(call.function);
    const std::string type = checkedErasure(parameter.type, {PlaceKind::Function, call.function});
    const Argument* given = call.argument(parameter.name);
    source::require(given != nullptr || parameter.hasDefault,
                    text::emitMissingArgument(function.symbol, parameter.name), m_place);
    if (!given)
        return as(value::Default{}, type);
    if (const auto* of = std::get_if<value::LengthOf>(&given->value);
        of && isTakenAsText(function, call, of->slice))
        return converted(type, lengthTerm(input(of->slice, "char[]")));
    JavaTerm term = as(given->value, type);
    if (needsRawClass(term, parameter.type))
        return {Operation::Cast, type, {}, {std::move(term)}};
    return term;
}

JavaTerm JavaValues::comparison(const condition::Compare& compare) const
{
    JavaTerm left = own(compare.left);
    JavaTerm right = own(compare.right);
    const std::string sign(wordFor(compare.comparison));
    const bool isEquality = sign == "==" || sign == "!=";
    if (!isPrimitive(left.type) && !isPrimitive(right.type) &&
        (isReference(left) || isReference(right))) {
        source::require(isEquality, text::javaEmitOrderOfObjects(), m_place);
        const bool mayBeUnrelated = !left.type.empty() && !right.type.empty();
        return binaryTerm("boolean", mayBeUnrelated ? castTo(objectType, left) : left, sign, right);
    }
    if (left.type == "boolean" && isEquality && right.operation == Operation::Literal) {
        const std::string& digits = right.text;
        if (digits == "0" || digits == "1" || right.type == "boolean")
            return (digits == "1" || digits == "true") == (sign == "==") ? left : negated(left);
    }
    const bool hasFraction = isFloating(left.type) || isFloating(right.type);
    for (JavaTerm* side : {&left, &right}) {
        if (hasFraction || !isPrimitive(side->type) || side->type == "boolean")
            *side = converted(hasFraction ? "double" : "long", *side);
    }
    return binaryTerm("boolean", left, sign, right);
}

JavaTerm JavaValues::heldAs(const Type& wanted, const Type& given, JavaTerm term) const
{
    const std::string type = erasureOf(wanted);
    if (term.operation == Operation::Null || term.type == type ||
        (!isPrimitive(term.type) && isJavaAssignable(given, wanted)))
        return term;
    return {Operation::Narrow, type, {}, {std::move(term)}};
}

} // namespace assay::java
