// Options as NAME=VALUE: in an .options file, a sanitizer's variable, or a function of the harness.
#include "engine/audit/bounds/build_files.h"
#include "engine/audit/bounds/settings.h"
#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay::bounds {
namespace {

constexpr auto sectionsInForce = words("[libfuzzer]", "[asan]", "[lsan]", "[msan]", "[ubsan]");
constexpr auto optionFunctions = words("__asan_default_options", "__lsan_default_options",
                                       "__msan_default_options", "__ubsan_default_options");

// A later value takes the place of an earlier one.
void set(Bounds& bounds, const LinedText& option, BoundScope scope)
{
    const std::size_t sign = option.text.find_first_of("=:");
    if (sign == std::string::npos)
        return;
    const std::string setting = lowered(option.part(0, sign).trimmed().text);
    const std::string value = option.part(sign + 1).trimmed().text;
    std::erase_if(bounds, [&](const Bound& earlier) { return earlier.setting == setting; });
    if (auto hidden = whatIsHidden(setting, value))
        bounds.push_back({setting, value, {"", option.lines.front()}, std::move(*hidden), scope});
}

// The string literals of the function whose name is at `name`; none if it is only declared.
std::string literalsOf(const SourceTokens& tokens, SourceTokens::const_iterator name)
{
    auto token = std::find_if(name, tokens.end(),
                              [](const SourceToken& each) { return each.is("{") || each.is(";"); });
    std::string literals;
    for (int open = 0; token != tokens.end(); ++token) {
        open += static_cast<int>(token->is("{")) - static_cast<int>(token->is("}"));
        if (open == 0)
            break;
        literals += token->kind == SourceToken::Kind::String ? token->text : " ";
    }
    return literals;
}

} // namespace

void append(Bounds& bounds, const Bounds& more)
{
    bounds.insert(bounds.end(), more.begin(), more.end());
}

Bounds inOptionsFile(const LinedText& text, const std::string& fuzzer)
{
    Bounds bounds;
    Bounds section;
    bool isInForce = true; // a script may append to a section that it opened earlier
    for (const LinedText& written : text.split("\n")) {
        const LinedText line = written.trimmed();
        if (line.text.starts_with('[')) {
            append(bounds, section);
            section.clear();
            isInForce = startsWithAny(lowered(line.text), sectionsInForce);
        } else if (isInForce) {
            set(section, line, BoundScope::Fuzzing); // a comment names no setting
        }
    }
    append(bounds, section);
    for (Bound& bound : bounds)
        bound.fuzzer = fuzzer;
    return bounds;
}

Bounds inSanitizerOptions(const LinedText& text, BoundScope scope)
{
    Bounds bounds;
    for (const LinedText& option : text.split(":, \t\n\"'"))
        set(bounds, option.part(option.text.find_first_not_of('*')), scope);
    return bounds;
}

Bounds inSource(const std::string& text, const std::string& fuzzer)
{
    if (!containsAny(text, optionFunctions))
        return {};
    Bounds bounds;
    const SourceTokens tokens = tokensOfSource(text);
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (token->kind != SourceToken::Kind::Word || !isAnyOf(token->text, optionFunctions))
            continue;
        const LinedText options = LinedText::ofFile(literalsOf(tokens, token));
        for (Bound bound : inSanitizerOptions(options, BoundScope::Fuzzing)) {
            const std::size_t function = text.rfind(token->text);
            const std::size_t at = text.find(bound.setting + "=", function);
            const std::string before = text.substr(0, at == std::string::npos ? function : at);
            bound.location.line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
            bound.fuzzer = contains(text, "LLVMFuzzerTestOneInput") ? fuzzer : "";
            bounds.push_back(std::move(bound));
        }
    }
    return bounds;
}

} // namespace assay::bounds
