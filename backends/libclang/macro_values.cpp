#include "backends/libclang/macro_values.h"

#include "backends/libclang/comments.h"
#include "model/file/files.h"

#include <fmt/format.h>

namespace assay::libclang {
namespace {

using MacrosByName = std::map<std::string, const PublicMacro*>;

// Anything else, a stray brace for one, could swallow the questions that follow it.
bool mayBeExpression(const std::vector<Token>& tokens)
{
    int depth = 0;
    for (const Token& token : tokens) {
        if (token.kind != CXToken_Punctuation)
            continue;
        depth += token.text == "(" || token.text == "[" ? 1 : 0;
        depth -= token.text == ")" || token.text == "]" ? 1 : 0;
        if (depth < 0 || token.text.find_first_of("{};#") != std::string::npos ||
            (depth == 0 && token.text == ","))
            return false;
    }
    return depth == 0 && tokens.size() > 1;
}

// None for a literal that is not text, or has a NUL inside.
std::optional<std::string> textValueOf(CXCursor variable)
{
    const std::unique_ptr<void, void (*)(CXEvalResult)> result(clang_Cursor_Evaluate(variable),
                                                               clang_EvalResult_dispose);
    if (!result || clang_EvalResult_getKind(result.get()) != CXEval_StrLiteral)
        return std::nullopt;
    const std::string text = clang_EvalResult_getAsStr(result.get());
    const CXType literal = canonicalTypeOf(bare(clang_Cursor_getVarDeclInitializer(variable)));
    const bool isWhole = std::cmp_equal(clang_getArraySize(literal), text.size() + 1);
    return isWhole && decodeText(text) == text ? std::optional(text) : std::nullopt;
}

void askForConstant(const std::string& name, Trial& trial, Api& api)
{
    trial.ask(fmt::format("static const long long @ = ({}) | 0;", name), [&, name](CXCursor probe) {
        if (const auto value = integerValueOf(probe))
            api.macros.push_back({name, *value});
    });
    trial.ask(fmt::format("static const char *const @ = {};", name), [&, name](CXCursor probe) {
        if (const auto text = textValueOf(probe))
            api.texts.push_back({name, *text});
    });
}

// The names that follow a dot in a macro, and in those that it uses.
void collectMembers(const PublicMacro& macro, const MacrosByName& all, std::set<std::string>& seen,
                    std::set<std::string>& members)
{
    for (std::size_t at = 1; at < macro.tokens.size(); ++at) {
        const std::string& text = macro.tokens[at].text;
        if (macro.tokens[at - 1].text == ".")
            members.insert(text);
        else if (all.contains(text) && seen.insert(text).second)
            collectMembers(*all.at(text), all, seen, members);
    }
}

Type plainTypeOf(CXType type)
{
    Api unused;
    return TypeReader(unused, [](CXCursor /*definition*/) { return false; }).read(type);
}

void askForMeasure(const PublicMacro& macro, const MacrosByName& all, Trial& trial, Api& api)
{
    constexpr std::size_t closingOfOneParameter = 3;
    if (macro.tokens.size() <= closingOfOneParameter ||
        macro.tokens[closingOfOneParameter].text != ")")
        return;
    std::set<std::string> seen;
    std::set<std::string> members;
    collectMembers(macro, all, seen, members);
    const auto isMember = [&](const Parameter& field) { return members.contains(field.name); };
    const auto add = [&](CXCursor probe) {
        const CXType signature = clang_getCursorType(probe);
        if (api.function(macro.tokens[0].text) != nullptr)
            return;
        api.functions.push_back(
            {.function = {.symbol = macro.tokens[0].text,
                          .header = macro.header,
                          .parameters = {{macro.tokens[2].text,
                                          plainTypeOf(clang_getArgType(signature, 0))}},
                          .returns =
                              plainTypeOf(clang_getCanonicalType(clang_getResultType(signature))),
                          .role = Role::Query,
                          .isInline = true},
             .declaredAt = locationOf(macro.cursor),
             .documentation = documentationOf(macro.cursor)});
    };
    for (const Record& record : api.records) {
        if (record.name.find('(') == std::string::npos &&
            std::ranges::any_of(record.fields, isMember))
            trial.ask(fmt::format("__typeof__(({0}((*({1} *)0))) | 0) @({1});",
                                  macro.tokens[0].text, record.name),
                      add);
    }
}

} // namespace

std::map<std::string, std::string> addMacroValues(const std::vector<PublicMacro>& macros,
                                                  Trial trial, Api& api)
{
    MacrosByName all;
    for (const PublicMacro& macro : macros) {
        if (mayBeExpression(macro.tokens))
            all[macro.tokens.front().text] = &macro;
    }
    trial.define("#define ASSAY_QUOTED(...) #__VA_ARGS__");
    trial.define("#define ASSAY_EXPANDED(...) ASSAY_QUOTED(__VA_ARGS__)");

    std::map<std::string, std::string> aliases;
    for (const PublicMacro& macro : macros) {
        const std::string name = nameOf(macro.cursor);
        if (!all.contains(name) || all.at(name) != &macro)
            continue;
        if (clang_Cursor_isMacroFunctionLike(macro.cursor) != 0) {
            askForMeasure(macro, all, trial, api);
            continue;
        }
        askForConstant(name, trial, api);
        trial.ask(fmt::format("static const char *const @ = ASSAY_EXPANDED({});", name),
                  [&, name](CXCursor probe) {
                      if (const auto text = textValueOf(probe); text && *text != name)
                          aliases.emplace(*text, name);
                  });
    }
    trial.run();
    return aliases;
}

} // namespace assay::libclang
