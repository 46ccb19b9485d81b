#include "backends/interpreter/constants.h"

#include <charconv>

namespace assay::interpreter {
namespace {

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<Number> wholeNumber(std::string_view digits, bool isNegative)
{
    const bool isHex = digits.starts_with("0x") || digits.starts_with("0X");
    const int otherBase = digits.starts_with('0') ? 8 : 10;
    digits.remove_prefix(isHex ? 2 : 0);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number,
                                              isHex ? 16 : otherBase);
    // The width of a negated unsigned number is the compiler's to say.
    const std::string_view suffix = digits.substr(static_cast<std::size_t>(end - digits.data()));
    if (error != std::errc() ||
        suffix.find_first_not_of(isNegative ? "lL" : "uUlL") != std::string_view::npos)
        return std::nullopt;
    return static_cast<std::int64_t>(isNegative ? 0 - number : number);
}

std::optional<Number> realNumber(std::string_view digits, bool isNegative)
{
    const bool isSingle = digits.ends_with('f') || digits.ends_with('F');
    digits.remove_suffix(isSingle ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() ||
        digits.find_first_of(".eE") == std::string_view::npos)
        return std::nullopt;
    number = isSingle ? static_cast<float>(number) : number;
    return isNegative ? -number : number;
}

} // namespace

Constants::Constants(const Api& api)
    : m_numbers{{"true", 1}, {"false", 0}, {"NULL", 0}, {"nullptr", 0}}
{
    for (const NamedConstant& macro : api.macros)
        m_numbers.emplace(macro.name, macro.value);
    for (const Enumeration& enumeration : api.enumerations) {
        for (const NamedConstant& constant : enumeration.constants)
            m_numbers.emplace(constant.name, constant.value);
    }
    for (const NamedText& macro : api.texts)
        m_texts.emplace(macro.name, macro.text);
}

std::optional<Number> Constants::number(std::string_view expression) const
{
    if (expression.find('|') == std::string_view::npos)
        return term(expression);
    std::int64_t bits = 0;
    for (std::size_t start = 0; start <= expression.size();) {
        const std::size_t end = std::min(expression.find('|', start), expression.size());
        const std::optional<Number> part = term(expression.substr(start, end - start));
        if (!part || !std::holds_alternative<std::int64_t>(*part))
            return std::nullopt;
        bits |= std::get<std::int64_t>(*part);
        start = end + 1;
    }
    return bits;
}

const std::string* Constants::text(const std::string& macro) const
{
    const auto found = m_texts.find(macro);
    return found == m_texts.end() ? nullptr : &found->second;
}

std::optional<Number> Constants::term(std::string_view text) const
{
    text = trimmed(text);
    if (const auto named = m_numbers.find(std::string(text)); named != m_numbers.end())
        return named->second;
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative || text.starts_with('+') ? 1 : 0);
    const std::optional<Number> whole = wholeNumber(text, isNegative);
    return whole ? whole : realNumber(text, isNegative);
}

} // namespace assay::interpreter
