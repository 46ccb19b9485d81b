#include "backends/libclang/macros.h"

#include "backends/libclang/comments.h"

#include <span>

namespace assay::libclang {
namespace {

using Tokens = std::span<const Token>;

// The comma-separated parts of the parenthesis that `tokens` starts with, which it then skips.
std::vector<Tokens> takeList(Tokens& tokens)
{
    std::vector<Tokens> parts;
    int depth = 0;
    std::size_t start = 1;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string& text = tokens[at].text;
        depth += text == "(" ? 1 : text == ")" ? -1 : 0;
        if (depth == 0 || (depth == 1 && text == ",")) {
            if (at > start)
                parts.push_back(tokens.subspan(start, at - start));
            start = at + 1;
        }
        if (depth == 0) {
            tokens = tokens.subspan(at + 1);
            break;
        }
    }
    return parts;
}

Tokens withoutParentheses(Tokens tokens)
{
    if (tokens.empty() || tokens.front().text != "(")
        return tokens;
    Tokens rest = tokens;
    const std::vector<Tokens> parts = takeList(rest);
    return rest.empty() && parts.size() == 1 ? withoutParentheses(parts.front()) : tokens;
}

struct Forwarding {
    std::string callee;
    std::vector<Slot> arguments; // for each of the callee's, the macro's parameter or unknownSlot
    std::vector<std::string> parameters;
};

std::optional<Forwarding> forwardingOf(Tokens tokens)
{
    Forwarding forwarding;
    tokens = tokens.subspan(1);
    for (const Tokens parameter : takeList(tokens))
        forwarding.parameters.push_back(parameter.front().text);
    tokens = withoutParentheses(tokens);
    if (tokens.size() < 3 || tokens[1].text != "(")
        return std::nullopt;
    forwarding.callee = tokens.front().text;
    tokens = tokens.subspan(1);
    for (const Tokens wrapped : takeList(tokens)) {
        const Tokens argument = withoutParentheses(wrapped);
        const auto named = std::ranges::find(forwarding.parameters, argument.front().text);
        const bool isParameter = argument.size() == 1 && named != forwarding.parameters.end();
        forwarding.arguments.push_back(
            isParameter ? static_cast<Slot>(named - forwarding.parameters.begin()) : unknownSlot);
    }
    return tokens.empty() ? std::optional(forwarding) : std::nullopt;
}

std::optional<ApiFunction> asFunction(CXCursor macro, const Forwarding& forwarding,
                                      const ApiFunction& callee)
{
    ApiFunction made{.function = {.symbol = nameOf(macro),
                                  .header = callee.function.header,
                                  .returns = callee.function.returns,
                                  .isInline = true},
                     .declaredAt = locationOf(macro),
                     .documentation = callee.documentation,
                     .deprecated = callee.deprecated};
    if (made.documentation.empty())
        made.documentation = documentationOf(macro);
    for (Slot slot = 0; slot < static_cast<Slot>(forwarding.parameters.size()); ++slot) {
        const auto passed = std::ranges::find(forwarding.arguments, slot);
        if (passed == forwarding.arguments.end())
            return std::nullopt;
        made.function.parameters.push_back(
            callee.function.parameters.at(passed - forwarding.arguments.begin()));
    }
    return made;
}

} // namespace

void addForwardingMacros(const std::vector<PublicMacro>& macros, HeaderReading& reading)
{
    for (const auto& [macro, header, tokens] : macros) {
        if (clang_Cursor_isMacroFunctionLike(macro) == 0 || reading.api.function(nameOf(macro)))
            continue;
        const auto forwarding = forwardingOf(tokens);
        const ApiFunction* callee = forwarding ? reading.api.function(forwarding->callee) : nullptr;
        if (!callee || callee->function.parameters.size() != forwarding->arguments.size())
            continue;
        auto function = asFunction(macro, *forwarding, *callee);
        if (!function)
            continue;

        const auto inner = reading.bodyKeys.find(forwarding->callee);
        const auto result = static_cast<Slot>(forwarding->parameters.size());
        reading.definitions.bodies.push_back(
            {.key = function->function.symbol,
             .location = function->declaredAt,
             .parameters = forwarding->parameters,
             .slots = result + 1,
             .operations = {
                 flow::Invoke{result,
                              inner == reading.bodyKeys.end() ? forwarding->callee : inner->second,
                              "", unknownSlot, forwarding->arguments},
                 flow::Return{result, true}}});
        reading.api.functions.push_back(std::move(*function));
    }
}

} // namespace assay::libclang
