#include "backends/emitters/c/types.h"

#include "backends/emitters/source/grammar.h"
#include "backends/emitters/source/tokens.h"
#include "model/api/function.h"
#include "model/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay::source {
namespace {

std::string tidied(std::string_view spelling)
{
    std::vector<Token> tokens = tokensOf(spelling);
    // Qualifiers after the last star are the variable's own.
    const auto own = std::ranges::find_if(tokens.rbegin(), tokens.rend(), [](const Token& token) {
                         return token.kind != TokenKind::Word;
                     }).base();
    const auto isQualifier = [](const Token& token) {
        return token.text == "const" || token.text.ends_with("restrict");
    };
    tokens.erase(std::remove_if(own, tokens.end(), isQualifier), tokens.end());

    std::string text;
    for (const Token& token : tokens) {
        const bool standsApart =
            token.kind == TokenKind::Word || token.text == "*" || token.text == "(";
        if (text.ends_with(',') || (standsApart && !text.empty() && isWordCharacter(text.back())))
            text += ' ';
        text += token.text;
    }
    return text;
}

bool haveSameTarget(const Type& left, const Type& right)
{
    const auto isOctet = [](const Type& type) {
        return sameBase(type, typeFromSpelling("uint8_t")) ||
               sameBase(type, typeFromSpelling("uint8_t", "unsigned char")) ||
               sameBase(type, typeFromSpelling("unsigned char"));
    };
    return left.indirection == right.indirection &&
           (sameBase(left, right) || (isOctet(left) && isOctet(right)));
}

bool needsCast(const Type& from, const Type& to)
{
    const auto isGeneric = [](const Type& type) {
        return type.base == BaseType::Void && type.indirection == 1;
    };
    if (!holdsPointer(from) || spellingOf(from) == spellingOf(to))
        return false;
    if (from.indirection > 1)
        return !isGeneric(to) && !(haveSameTarget(from, to) && from.isConst == to.isConst);
    return (from.isConst && !to.isConst) ||
           !(isGeneric(from) || isGeneric(to) || haveSameTarget(from, to));
}

} // namespace

bool isArray(const Type& type)
{
    return type.name.ends_with(']') && type.name.find('(') == std::string::npos;
}

bool holdsPointer(const Type& type)
{
    // A hand-written plan may say of a typedef only that it is a pointer or a handle.
    const bool saidToBe = type.kind != TypeKind::Scalar && type.kind != TypeKind::Void;
    return type.isPointer() || isArray(type) || (saidToBe && type.base == BaseType::Unknown);
}

bool holdsNumber(const Type& type)
{
    return !holdsPointer(type) && (type.isInteger() || type.base == BaseType::Floating);
}

bool isUnsigned(const Type& type)
{
    return std::ranges::any_of(wordsIn(type.name + " " + type.resolved), [](const auto& word) {
        return word == "unsigned" || word == "size_t" || word.starts_with("uint");
    });
}

std::string spellingOf(const Type& type)
{
    if (!isArray(type))
        return tidied(type.name);
    const bool hasRows = std::ranges::count(type.name, '[') > 1;
    return hasRows ? "void *" : tidied(type.name.substr(0, type.name.find('[')) + "*");
}

std::string declarationOfValue(const Type& type, std::string_view name)
{
    return declarationOf({.name = spellingOf(type)}, name);
}

std::string declarationOfObject(const Type& type, std::string_view name)
{
    return declarationOf({.name = tidied(type.name)}, name);
}

std::string zeroOf(const Type& type)
{
    if (holdsNumber(type))
        return "0";
    return holdsPointer(type) && !isArray(type) ? "NULL" : "{0}";
}

std::optional<Type> outTypeOf(const Type& parameter)
{
    if (isArray(parameter))
        return parameter.name.ends_with("[]") ? std::nullopt : std::optional(parameter);
    Type inner = pointeeOf(parameter);
    if (inner.name == parameter.name && !parameter.resolved.empty()) // a typedef hides the star
        inner = typeFromSpelling(parameter.resolved.substr(0, parameter.resolved.rfind('*')));
    const bool isObject =
        !inner.isVoid() && (inner.base != BaseType::Function || inner.isPointer());
    const bool known =
        parameter.isPointer() && inner.name != parameter.name && isTypeName(inner.name);
    return known && isObject ? std::optional(inner) : std::nullopt;
}

Type pointerTo(const Type& type)
{
    Type pointer = type;
    pointer.name = spellingOf(type) + " *";
    pointer.kind = TypeKind::Pointer;
    pointer.pointee.clear();
    ++pointer.indirection;
    return pointer;
}

std::string parenthesised(const std::string& expression)
{
    int depth = 0;
    for (const Token& token : tokensOf(expression)) {
        const bool isOperator = token.kind == TokenKind::Punctuator && token.text != "." &&
                                token.text != "->" && token.text.data() != expression.data();
        if (token.text == "(" || token.text == "[")
            ++depth;
        else if (token.text == ")" || token.text == "]")
            --depth;
        else if (depth == 0 && isOperator)
            return "(" + expression + ")";
    }
    return expression;
}

std::string cast(std::string_view type, const std::string& expression)
{
    return fmt::format("({}){}", type, parenthesised(expression));
}

std::string converted(const Operand& operand, const Type& wanted)
{
    const bool casts = operand.type && needsCast(*operand.type, wanted);
    return casts ? cast(spellingOf(wanted), operand.text) : operand.text;
}

} // namespace assay::source
