// The values that a fixed-width slice picks: one of several, a set of flags, or one in a range.
#include "backends/emitters/c/expressions.h"
#include "backends/emitters/source/escaping.h"
#include "backends/emitters/source/grammar.h"

#include <fmt/format.h>
#include <limits>

namespace assay::source {
namespace {

bool isFloating(const std::string& option)
{
    if (isNumber(option))
        return option.find_first_of("xX") == option.npos &&
               option.find_first_of(".eE") != option.npos;
    const Words words = wordsIn(option);
    return option.find('.') != option.npos ||
           std::ranges::any_of(words, [](const std::string& word) {
               return word == "NAN" || word == "INFINITY" || word.starts_with("DBL_") ||
                      word.starts_with("FLT_");
           });
}

} // namespace

// Between braces C++ refuses to narrow a number, or to take one for an enumerator.
std::vector<std::string> Expressions::tableItems(const std::vector<std::string>& constants,
                                                 const Type& type) const
{
    std::vector<std::string> items;
    for (const std::string& constant : constants) {
        const std::string text = constantText(constant);
        const bool isDigits = text.size() < 5 && text.find_first_not_of("0123456789") == text.npos;
        const bool fits =
            isDigits && (type.base == BaseType::Integer || type.base == BaseType::Floating);
        items.push_back(fits ? text : converted({text}, type, m_variables.language()));
    }
    return items;
}

Operand Expressions::oneOf(const value::OneOf& choice, const Use& use)
{
    if (choice.options.size() == 1)
        return {constantText(choice.options.front())};

    const bool hasFraction = std::ranges::any_of(choice.options, isFloating);
    const Type type = use.type.value_or(typeFromSpelling(hasFraction ? "double" : "long"));
    std::vector<std::string> options = tableItems(choice.options, type);
    const std::string name = m_variables.freshName(choice.slice + "_options");
    const std::string pick =
        fmt::format("{}[{} % {}]", name, m_variables.slice(choice.slice).text, options.size());
    m_before.push_back(table(holdsPointer(type) ? declarationOfValue(type, "const " + name + "[]")
                                                : "const " + declarationOfValue(type, name + "[]"),
                             std::move(options)));
    return {pick, type};
}

Operand Expressions::flags(const value::Flags& set)
{
    if (set.flags.empty())
        return {"0"};
    std::vector<std::string> constants = tableItems(set.flags, typeFromSpelling("uint64_t"));
    const std::string name = m_variables.freshName(set.slice + "_flags");
    m_before.push_back(table("const uint64_t " + name + "[]", std::move(constants)));
    const std::string mask = fmt::format("fuzz_flags({}, {}, {})",
                                         m_variables.slice(set.slice).text, name, set.flags.size());
    return {mask, typeFromSpelling("uint64_t")};
}

Operand Expressions::bounded(const value::Bounded& range) const
{
    const Operand& slice = m_variables.slice(range.slice);
    const auto least = static_cast<std::uint64_t>(range.min);
    const std::uint64_t count = static_cast<std::uint64_t>(range.max) - least + 1; // 0: all
    std::string text = count == 0 ? slice.text : slice.text + " % " + unsignedLiteral(count);
    if (range.min >= 0) {
        const bool mayOverflowInt = range.max > std::numeric_limits<int>::max();
        return {range.min == 0 ? text
                               : fmt::format("{} + {}{}", text, least, mayOverflowInt ? "ull" : ""),
                typeFromSpelling("uint64_t")};
    }
    constexpr std::int64_t modest = std::numeric_limits<int>::max() / 2;
    if (range.min < -modest || range.max > modest) // unsigned arithmetic cannot overflow
        return {cast("int64_t", fmt::format("{} - {}ull", text, 0 - least)),
                typeFromSpelling("int64_t")};
    const bool promotesToInt = *m_plan.slice(range.slice)->fixedWidth() < sizeof(int);
    return {fmt::format("{} - {}", promotesToInt ? text : cast("int", text), -range.min),
            typeFromSpelling("int")};
}

} // namespace assay::source
