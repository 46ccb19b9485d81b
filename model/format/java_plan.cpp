#include "model/format/java_plan.h"

#include "model/api/java_types.h"

#include <cctype>

namespace assay {
namespace {

void completeJavaType(Type& type)
{
    if (!type.resolved.empty() || type.isVoid())
        return;
    constexpr auto needNoImport = words("String", "CharSequence", "Object");
    const std::string element = type.name.substr(0, type.name.find_first_of("[."));
    const bool isShort = std::ranges::count(needNoImport, element) > 0;
    const std::string name = (isShort ? "java.lang." : "") + javaSourceName(type.name);
    type =
        type.base == BaseType::Enum ? javaEnumType(name, type.bases) : javaType(name, type.bases);
}

// By convention, only the names of classes start with a capital.
std::string internalNameOf(std::string name)
{
    bool isInClass = false;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (at == 0 || name[at - 1] == '/')
            isInClass = std::isupper(static_cast<unsigned char>(name[at])) != 0;
        if (name[at] == '.')
            name[at] = isInClass ? '$' : '/';
    }
    return name;
}

std::string descriptorOfName(const std::string& name)
{
    if (name.ends_with("[]"))
        return "[" + descriptorOfName(name.substr(0, name.size() - 2));
    constexpr auto primitives =
        words("", "boolean", "byte", "char", "short", "int", "long", "float", "double");
    const auto found = std::ranges::find(primitives, name);
    return found == primitives.end() ? "L" + internalNameOf(name) + ";"
                                     : std::string(1, "VZBCSIJFD"[found - primitives.begin()]);
}

std::string linkNameOfJava(const Function& function)
{
    const std::size_t dot = function.symbol.rfind('.');
    if (dot == std::string::npos)
        return {};
    const bool constructs = function.form == CallForm::Constructor;
    JavaMember member{internalNameOf(function.symbol.substr(0, dot)),
                      constructs ? "<init>" : function.symbol.substr(dot + 1), "("};
    const std::size_t first = function.form == CallForm::Method ? 1 : 0;
    for (std::size_t index = first; index < function.parameters.size(); ++index)
        member.descriptor += descriptorOfName(function.parameters[index].type.resolved);
    member.descriptor += ")" + descriptorOfName(constructs ? "" : function.returns.resolved);
    return member.linkName();
}

} // namespace

void completeJavaPlan(Plan& plan)
{
    for (Resource& resource : plan.resources)
        completeJavaType(resource.type);
    for (auto& [key, function] : plan.functions) {
        completeJavaType(function.returns);
        for (Parameter& parameter : function.parameters)
            completeJavaType(parameter.type);
        if (function.linkName.empty())
            function.linkName = linkNameOfJava(function);
    }
}

} // namespace assay
