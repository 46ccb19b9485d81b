#include "model/api/function.h"

#include <cctype>

namespace assay {

const Parameter* Function::parameter(std::string_view name) const
{
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

std::string declarationOf(const Type& type, std::string_view name)
{
    std::string declaration = type.name;
    if (const auto inner = declaration.find("(*)"); inner != std::string::npos)
        return declaration.insert(inner + 2, name);
    if (const auto array = declaration.find('['); array != std::string::npos)
        return declaration.insert(array, " " + std::string(name));
    return declaration + (declaration.ends_with('*') ? "" : " ") + std::string(name);
}

std::string signatureOf(const Function& function)
{
    std::string list;
    for (const Parameter& parameter : function.parameters)
        list += (list.empty() ? "" : ", ") + declarationOf(parameter.type, parameter.name);
    if (function.variadic)
        list += ", ...";
    return declarationOf(function.returns, function.symbol) + "(" + (list.empty() ? "void" : list) +
           ")";
}

std::vector<std::string> wordsOfName(std::string_view identifier)
{
    const auto letterAt = [&](std::size_t at) -> int {
        return at < identifier.size() ? static_cast<unsigned char>(identifier[at]) : 0;
    };
    std::vector<std::string> found;
    bool inWord = false;
    for (std::size_t at = 0; at < identifier.size(); ++at) {
        if (std::isalnum(letterAt(at)) == 0) {
            inWord = false;
            continue;
        }
        const bool startsHump =
            inWord && std::isupper(letterAt(at)) != 0 &&
            (std::islower(letterAt(at - 1)) != 0 || std::islower(letterAt(at + 1)) != 0);
        if (!inWord || startsHump)
            found.emplace_back();
        found.back() += static_cast<char>(std::tolower(letterAt(at)));
        inWord = true;
    }
    return found;
}

} // namespace assay
