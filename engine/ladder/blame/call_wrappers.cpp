#include "engine/ladder/blame/call_wrappers.h"

#include "engine/run/lines.h"

#include <fmt/format.h>

namespace assay {
namespace {

bool isFloating(const Type& type)
{
    return type.base == BaseType::Floating && !type.isPointer();
}

std::string spellingOf(const Type& type)
{
    return type.name + " " + type.resolved;
}

bool isPlain(const Type& type)
{
    if (type.isPointer() || type.isVoid())
        return true;
    // A const reference to a number is modelled as the number, and is passed as a pointer.
    if (isFloating(type))
        return !containsAny(spellingOf(type), words("long", "_Complex", "&", "128", "16"));
    return type.isInteger() && !containsAny(spellingOf(type), words("__int128", "&"));
}

std::string_view carrierOf(const Type& type)
{
    if (isFloating(type))
        return contains(spellingOf(type), "double") ? "double" : "float";
    const bool isLongLong = !type.isPointer() && contains(spellingOf(type), "long long");
    return isLongLong ? "unsigned long long" : "uintptr_t";
}

std::string wrapperOf(const Function& function, std::size_t position)
{
    std::vector<std::string> parameters;
    std::vector<std::string> names;
    std::string before;
    std::string after;
    for (const Parameter& parameter : function.parameters) {
        const Type& type = parameter.type;
        const std::string& name = names.emplace_back(fmt::format("a{}", names.size()));
        parameters.push_back(fmt::format("{} {}", carrierOf(type), name));
        const bool isData = type.isPointer() && type.base != BaseType::Function;
        before += fmt::format("    trace_{}({});\n", isData ? "pointer" : "number",
                              isFloating(type) ? "0" : name);
        if (isData && type.indirection > 1)
            after += fmt::format("    trace_gift({});\n", name);
    }
    return fmt::format("\n{0} __real_{1}({2});\n"
                       "{0} __wrap_{1}({2}) {{\n"
                       "  const int traced = trace_call({3}, __builtin_frame_address(0));\n"
                       "  if (traced) {{\n{4}  }}\n"
                       "  const {0} result = __real_{1}({5});\n"
                       "  if (traced) {{\n{6}    trace_result({7});\n  }}\n"
                       "  return result;\n}}\n",
                       carrierOf(function.returns), linkSymbolOf(function),
                       parameters.empty() ? "void" : fmt::format("{}", fmt::join(parameters, ", ")),
                       position, before, fmt::join(names, ", "), after,
                       function.returns.isPointer() ? "result" : "0");
}

} // namespace

const std::string& linkSymbolOf(const Function& function)
{
    return function.linkName.empty() ? function.symbol : function.linkName;
}

bool canWrap(const Function& function)
{
    const auto isNamePart = [](unsigned char each) { return std::isalnum(each) || each == '_'; };
    return !function.variadic && function.form != CallForm::Constructor &&
           std::ranges::all_of(linkSymbolOf(function), isNamePart) && isPlain(function.returns) &&
           std::ranges::all_of(function.parameters, isPlain, &Parameter::type);
}

bool isNarrow(const Type& type)
{
    return type.isInteger() && !containsAny(spellingOf(type), words("long", "size_t", "64", "ptr"));
}

std::string wrappersFor(std::span<const Function* const> functions)
{
    std::string source;
    for (std::size_t position = 0; position < functions.size(); ++position)
        source += wrapperOf(*functions[position], position);
    return source;
}

} // namespace assay
