#include "backends/emitters/c/types.h"

#include "backends/emitters/source/grammar.h"
#include "backends/emitters/source/tokens.h"
#include "model/api/function.h"
#include "model/text/characters.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace assay::source {
namespace {

// Qualifiers after the last star are the variable's own. Those of a template's arguments are not.
std::vector<Token> withoutOwnQualifiers(const std::vector<Token>& tokens)
{
    const auto endsDeclarator = [](const Token& token) {
        return token.kind == TokenKind::Punctuator &&
               std::string_view("*&&)]").find(token.text) != std::string_view::npos;
    };
    std::vector<Token> kept;
    bool isOwn = true;
    int depth = 0;
    for (const Token& token : std::views::reverse(tokens)) {
        depth -= angleDepthChange(token);
        isOwn = isOwn && (depth > 0 || !endsDeclarator(token));
        if (!isOwn || depth > 0 || (token.text != "const" && !token.text.ends_with("restrict")))
            kept.push_back(token);
    }
    std::ranges::reverse(kept);
    return kept;
}

std::string tidied(std::string_view spelling)
{
    std::string text;
    for (const Token& token : withoutOwnQualifiers(tokensOf(spelling))) {
        const bool standsApart = token.kind == TokenKind::Word || token.text == "*" ||
                                 token.text == "(" || token.text.starts_with('&') ||
                                 (token.text == "::" && text.ends_with("const"));
        const bool followsName =
            !text.empty() && (isWordCharacter(text.back()) || text.back() == '>');
        if (text.ends_with(',') || (standsApart && followsName))
            text += ' ';
        text += token.text;
    }
    return text;
}

std::string withoutAmpersand(const std::string& spelling)
{
    return spelling.substr(0, spelling.find_last_not_of("& ") + 1);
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

bool holdsObject(const Type& type)
{
    return type.base == BaseType::Record && !holdsPointer(type);
}

bool isUnsigned(const Type& type)
{
    return std::ranges::any_of(wordsIn(type.name + " " + type.resolved), [](const auto& word) {
        return word == "unsigned" || word == "size_t" || word.starts_with("uint");
    });
}

std::string spellingOf(const Type& type)
{
    if (type.isReference && type.isPointer())
        return tidied(asPointer(type).name);
    if (!isArray(type))
        return tidied(withoutAmpersand(type.name));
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

Type asPointer(const Type& type)
{
    if (!type.isReference || !type.isPointer())
        return type;
    Type pointer = type;
    pointer.isReference = false;
    pointer.name = type.name.ends_with('&') ? withoutAmpersand(type.name) : type.pointee;
    if (type.isConst && type.indirection == 1 && !wordsIn(pointer.name).contains("const"))
        pointer.name.insert(0, "const ");
    pointer.name += " *";
    pointer.pointee.clear();
    return pointer;
}

std::string dereferenced(const std::string& pointer)
{
    constexpr std::string_view unboxing = ".get()";
    std::string whole = parenthesised(pointer);
    if (whole.ends_with(unboxing) && !whole.starts_with('('))
        whole.resize(whole.size() - unboxing.size());
    return whole.starts_with('&') ? whole.substr(1) : "*" + whole;
}

std::string memberOf(const std::string& object, std::string_view member)
{
    const bool byPointer = object.starts_with('*');
    std::string owner = object.substr(byPointer ? 1 : 0);
    if (owner.starts_with('(') || owner.starts_with('*'))
        owner = "(" + owner + ")";
    return fmt::format("{}{}{}", owner, byPointer ? "->" : ".", member);
}

std::string parenthesised(const std::string& expression)
{
    int depth = 0;
    for (const Token& token : tokensOf(expression)) {
        const bool isOperator = token.kind == TokenKind::Punctuator && token.text != "." &&
                                token.text != "->" && token.text != "::" &&
                                token.text.data() != expression.data();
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

std::string converted(const Operand& operand, const Type& wanted, Language language)
{
    if (language != Language::Cxx)
        return converted(operand, wanted);
    const bool fits = operand.type && spellingOf(*operand.type) == spellingOf(wanted);
    const bool isScalar = holdsPointer(wanted) || holdsNumber(wanted);
    return fits || !isScalar ? operand.text : cast(spellingOf(wanted), operand.text);
}

} // namespace assay::source
