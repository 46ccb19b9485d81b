#include "backends/emitters/c/call_spelling.h"

#include "backends/emitters/source/tokens.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

bool isSpelled(const Operand& operand, const Type& type)
{
    return operand.type && spellingOf(*operand.type) == spellingOf(type);
}

std::string exactly(const Operand& operand, const Type& type)
{
    return isSpelled(operand, type) ? operand.text : cast(spellingOf(type), operand.text);
}

bool hasRivals(const Function& function)
{
    return !function.overload.empty() || function.form == CallForm::Constructor;
}

// The object that `pointer` points to, as the type that `wanted` points to.
std::string referent(const Operand& pointer, const Type& wanted, bool mustBeExact)
{
    const Type& given = pointer.type.value_or(Type());
    const bool fits = given.indirection == wanted.indirection && sameBase(given, wanted) &&
                      (wanted.isConst == given.isConst || (wanted.isConst && !mustBeExact));
    if (fits)
        return dereferenced(pointer.text);
    const std::string object = dereferenced(pointer.text);
    if (given.indirection != 1 || object.starts_with('*') || !isKindOf(given, wanted))
        return dereferenced(exactly(pointer, wanted));
    const std::string target = spellingOf(wanted);
    return target.ends_with('*') ? cast(target.substr(0, target.size() - 1) + "&", object)
                                 : dereferenced(exactly(pointer, wanted));
}

bool isMoved(const Type& type)
{
    return type.name.ends_with("&&") ||
           (!type.isPointer() && (type.resolved.starts_with("std::unique_ptr<") ||
                                  type.name.starts_with("std::unique_ptr<")));
}

std::string cxxArgument(const Operand& given, const Type& type, bool mustBeExact)
{
    if (holdsNumber(type) || (holdsPointer(type) && !type.isReference))
        return exactly(given, type);
    const std::string object =
        type.isPointer() ? referent(given, asPointer(type), mustBeExact) : given.text;
    return isMoved(type) ? "std::move(" + object + ")" : object;
}

std::string argumentFor(const Function& function, const Parameter& parameter, const Operand& given,
                        Language language)
{
    const Type& type = parameter.type;
    if (language == Language::Cxx)
        return cxxArgument(given, type, hasRivals(function));
    // Nothing converts a variable argument.
    const bool isScalar = holdsNumber(type) || holdsPointer(type);
    return parameter.isExtra && isScalar ? exactly(given, type) : converted(given, type);
}

std::string methodOn(const Function& function, const Operand& self)
{
    const Type type = asPointer(function.parameters.front().type);
    return memberOf(referent(self, type, hasRivals(function)), memberNameOf(function.symbol));
}

} // namespace

std::string spellCall(const Function& function, const std::vector<Operand>& arguments,
                      Language language)
{
    if (function.form == CallForm::Destructor)
        return "delete " + exactly(arguments.at(0), asPointer(function.parameters.at(0).type));
    const std::string callee =
        function.form == CallForm::Method ? methodOn(function, arguments.at(0)) : function.symbol;
    const bool refers = function.returns.isReference && function.returns.isPointer();
    return fmt::format("{}{}({})", refers ? "&" : "", callee,
                       spellArguments(function, arguments, language));
}

std::string spellNew(const Function& function, const std::vector<Operand>& arguments)
{
    const std::string call = spellCall(function, arguments, Language::Cxx);
    if (function.form == CallForm::Constructor)
        return "new " + call;
    return fmt::format("new {}({})", spellingOf(function.returns), call);
}

std::string spellArguments(const Function& function, const std::vector<Operand>& arguments,
                           Language language)
{
    std::vector<std::string> texts;
    for (std::size_t at = function.form == CallForm::Method ? 1 : 0; at < arguments.size(); ++at) {
        texts.push_back(
            at < function.parameters.size()
                ? argumentFor(function, function.parameters[at], arguments[at], language)
                : arguments[at].text);
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

std::string memberNameOf(std::string_view symbol)
{
    std::size_t start = 0;
    int depth = 0;
    for (const Token& token : tokensOf(symbol)) {
        if (token.text == "operator")
            break;
        depth += angleDepthChange(token);
        if (depth == 0 && token.text == "::")
            start = static_cast<std::size_t>(token.text.data() - symbol.data()) + token.text.size();
    }
    return std::string(symbol.substr(start));
}

} // namespace assay::source
