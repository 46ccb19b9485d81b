#include "engine/edit/signature.h"

#include "model/api/java_types.h"

#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr std::string_view constMark = " const";

// Drops the gap that `declarationOf` leaves after the ampersand of a reference.
std::string declared(const Type& type, const std::string& name)
{
    return type.name.ends_with('&') ? type.name + name : declarationOf(type, name);
}

// No name in C or C++ has a dot before its first template argument.
bool isJavaMember(const Function& function)
{
    return function.symbol.find('.') < function.symbol.find('<');
}

} // namespace

std::string parameterListOf(const Function& function)
{
    if (isJavaField(function))
        return {};
    const bool hasSelf = function.form == CallForm::Method || function.form == CallForm::Destructor;
    std::vector<std::string> list;
    for (std::size_t index = hasSelf ? 1 : 0; index < function.parameters.size(); ++index) {
        const Parameter& parameter = function.parameters[index];
        list.push_back(declared(parameter.type, parameter.name) +
                       (parameter.hasDefault && !isJavaMember(function) ? " = ..." : ""));
    }
    if (function.variadic)
        list.emplace_back("...");
    return fmt::format("({}){}", fmt::join(list, ", "),
                       function.overload.ends_with(constMark) ? constMark : "");
}

std::string prototypeOf(const Function& function)
{
    if (isJavaMember(function))
        return javaSignatureOf(function);
    if (function.form == CallForm::Free && function.overload.empty())
        return signatureOf(function);
    const bool returns = function.form == CallForm::Free || function.form == CallForm::Method;
    return (returns ? declared(function.returns, function.symbol) : function.symbol) +
           parameterListOf(function);
}

std::string prototypeOf(const Stub& stub)
{
    Function named = stub.signature;
    named.symbol = stub.id;
    return signatureOf(named);
}

std::string symbolIn(std::string_view key)
{
    const std::size_t end = key.size() - (key.ends_with(constMark) ? constMark.size() : 0);
    int depth = 0;
    for (std::size_t at = end; at-- > 0;) {
        depth += key[at] == ')' ? 1 : key[at] == '(' ? -1 : 0;
        if (depth == 0)
            return std::string(key[at] == '(' ? key.substr(0, at) : key);
    }
    return std::string(key);
}

} // namespace assay
