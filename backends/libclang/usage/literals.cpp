#include "backends/libclang/usage/literals.h"

#include "model/text/characters.h"

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <memory>

namespace assay::libclang {

// Clang spells a literal with these escapes, and all else that is unprintable in three octal
// digits.
std::optional<std::string> bytesOfLiteral(CXCursor literal)
{
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view controls = "\a\b\f\n\r\t\v";
    const std::string spelled = nameOf(literal);
    if (!spelled.starts_with('"') && !spelled.starts_with("u8\""))
        return std::nullopt;
    std::string bytes;
    for (std::size_t at = spelled.find('"') + 1; at + 1 < spelled.size(); ++at) {
        if (spelled[at] != '\\') {
            bytes += spelled[at];
            continue;
        }
        const std::string_view escape = std::string_view(spelled).substr(++at, 3);
        unsigned code = 0;
        if (std::from_chars(escape.begin(), escape.end(), code, 8).ec == std::errc()) {
            bytes += static_cast<char>(code);
            at += 2;
        } else {
            const std::size_t letter = letters.find(escape.front());
            bytes += letter == std::string_view::npos ? escape.front() : controls[letter];
        }
    }
    return bytes;
}

std::optional<std::string> digitsOfReal(CXCursor literal)
{
    const std::unique_ptr<void, void (*)(CXEvalResult)> result(clang_Cursor_Evaluate(literal),
                                                               clang_EvalResult_dispose);
    if (!result || clang_EvalResult_getKind(result.get()) != CXEval_Float)
        return std::nullopt;
    const double number = clang_EvalResult_getAsDouble(result.get());
    return std::isfinite(number) ? std::optional(fmt::format("{:#}", number)) : std::nullopt;
}

std::string leadingWordOf(CXCursor expression)
{
    const std::string_view text = textFrom(expression);
    if (text.empty() || (text.front() >= '0' && text.front() <= '9'))
        return {};
    return {text.begin(), std::ranges::find_if_not(text, isWordCharacter)};
}

std::string calleeNameOf(CXCursor function)
{
    std::string name = nameOf(function);
    for (CXCursor scope = clang_getCursorSemanticParent(function);
         clang_isDeclaration(scope.kind) != 0; scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind != CXCursor_LinkageSpec && clang_Cursor_isInlineNamespace(scope) == 0)
            name.insert(0, nameOf(scope) + "::");
    }
    return name;
}

bool takesObject(CXCursor function)
{
    return (function.kind == CXCursor_CXXMethod || function.kind == CXCursor_ConversionFunction) &&
           clang_CXXMethod_isStatic(function) == 0;
}

} // namespace assay::libclang
