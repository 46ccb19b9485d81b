#include "backends/emitters/source/line_wrap.h"

#include "backends/emitters/source/tokens.h"
#include "model/text/characters.h"

#include <algorithm>
#include <map>
#include <optional>

namespace assay::source {
namespace {

constexpr std::size_t excessPenalty = 1'000'000; // a character past the margin
constexpr std::size_t depthPenalty = 20;         // a break, for each level of parentheses
constexpr std::size_t firstBreakPenalty = 15;    // the first break of a list
constexpr std::size_t firstArgumentPenalty = 19; // a break before it
constexpr std::size_t deepestWrapped = 4;

// A break after an operator also costs its precedence.
constexpr std::size_t comma = 1;
constexpr std::size_t assignment = 2;
constexpr std::size_t equality = 9;
constexpr std::size_t relation = 10;

std::optional<std::size_t> precedenceOf(std::string_view spelling)
{
    static const std::map<std::string_view, std::size_t> table{
        {",", comma},     {"=", assignment}, {"|=", assignment}, {"||", 4},
        {"&&", 5},        {"|", 6},          {"&", 8},           {"==", equality},
        {"!=", equality}, {"<", relation},   {">", relation},    {"<=", relation},
        {">=", relation}, {"+", 13},         {"-", 13},          {"%", 14}};
    const auto found = table.find(spelling);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

// One way to lay out the code so far.
struct Layout {
    std::string text;
    std::size_t column = 0;
    std::size_t cost = 0;
    bool listIsBroken = false;
    bool operandIsBroken = false;

    Layout then(std::string_view more) const
    {
        Layout next = *this;
        next.text += more;
        next.column += more.size();
        if (next.column > lineWidth)
            next.cost += excessPenalty * (next.column - std::max(column, lineWidth));
        return next;
    }

    Layout broken(std::size_t indent, std::size_t penalty) const
    {
        return {text + '\n' + std::string(indent, ' '), indent,
                cost + penalty + (listIsBroken ? 0 : firstBreakPenalty), true};
    }
};
using Layouts = std::vector<Layout>;

// Drops each layout that another beats in both cost and room. Of equals, the earlier stays.
Layouts best(Layouts layouts)
{
    std::multimap<std::size_t, Layout> byCost;
    for (Layout& layout : layouts)
        byCost.emplace(layout.cost, std::move(layout));
    Layouts kept;
    for (auto& [cost, layout] : byCost) {
        if (kept.empty() || layout.column < kept.back().column)
            kept.push_back(std::move(layout));
    }
    return kept;
}

// Code split at its loosest operator, or else at the parentheses that end it.
struct Shape {
    std::optional<std::size_t> precedence;
    std::vector<std::string_view> operators;
    std::optional<std::size_t> opening;
};

Shape shapeOf(std::string_view code)
{
    Shape shape;
    int depth = 0;
    for (const Token& token : tokensOf(code)) {
        const auto at = static_cast<std::size_t>(token.text.data() - code.data());
        if (token.text == "(" && depth == 0 && code.ends_with(')'))
            shape.opening = at;
        depth += token.text == "(" || token.text == "[" || token.text == "{" ? 1 : 0;
        depth -= token.text == ")" || token.text == "]" || token.text == "}" ? 1 : 0;
        const auto precedence = precedenceOf(token.text);
        if (depth != 0 || !precedence || !code.substr(at + token.text.size()).starts_with(' '))
            continue;
        if (!shape.precedence || *precedence < *shape.precedence)
            shape = {precedence};
        if (precedence == shape.precedence)
            shape.operators.push_back(token.text);
    }
    return shape;
}

struct Context {
    std::size_t margin = 0; // what a continuation is indented from
    std::size_t depth = 1;
    std::string ending; // stays on the last line
};

Layouts lay(std::string_view code, const Layout& start, const Context& context);

// The places where the next operand can begin: on this line, or on a new one.
Layouts gapsAfter(const Layout& layout, std::size_t precedence, std::size_t indent,
                  std::size_t depth)
{
    Layouts gaps;
    if (!layout.operandIsBroken || precedence == equality || precedence == relation)
        gaps.push_back(layout.then(" "));
    gaps.push_back(layout.broken(indent, depth * depthPenalty + precedence));
    return gaps;
}

Layouts layOperand(std::string_view code, const Layout& start, const Context& context)
{
    Layout inner = start;
    inner.listIsBroken = false;
    Layouts layouts = lay(code, inner, context);
    for (Layout& layout : layouts) {
        layout.listIsBroken = start.listIsBroken;
        layout.operandIsBroken = layout.text.find('\n', start.text.size()) != std::string::npos;
    }
    return layouts;
}

Layouts layChain(std::string_view code, const Shape& shape, const Layout& start,
                 const Context& context)
{
    const bool assigns = shape.precedence == assignment;
    const std::size_t indent = assigns ? context.margin + continuationIndent : start.column;
    Layouts layouts{start};
    const char* from = code.data();
    for (std::size_t index = 0; index <= shape.operators.size(); ++index) {
        const bool last = index == shape.operators.size();
        const std::string_view joint = last ? code.substr(code.size()) : shape.operators[index];
        std::string_view operand(from, joint.data());
        const bool spaced = !last && operand.ends_with(' ');
        operand.remove_suffix(spaced ? 1 : 0);
        const std::string ending = last ? context.ending : (spaced ? " " : "") + std::string(joint);

        Layouts next;
        for (const Layout& layout : layouts) {
            for (const Layout& gap :
                 index == 0 ? Layouts{layout}
                            : gapsAfter(layout, *shape.precedence, indent, context.depth)) {
                const bool hangs = assigns && gap.column != indent;
                const Context inner{hangs ? context.margin : gap.column, context.depth, ending};
                std::ranges::move(layOperand(operand, gap, inner), std::back_inserter(next));
            }
        }
        layouts = best(std::move(next));
        from = last ? from : joint.data() + joint.size() + 1;
    }
    return layouts;
}

Layouts layParentheses(std::string_view code, std::size_t opening, const Layout& start,
                       const Context& context)
{
    const std::string_view inside = code.substr(opening + 1, code.size() - opening - 2);
    const Layout open = start.then(code.substr(0, opening + 1));
    const std::size_t depth = context.depth + 1;
    Layouts layouts = lay(inside, open, {open.column, depth, ")" + context.ending});

    const bool isCall = opening > 0 && isWordCharacter(code[opening - 1]);
    if (isCall && !inside.empty()) {
        const Layout below = open.broken(context.margin + continuationIndent,
                                         depth * depthPenalty + firstArgumentPenalty);
        std::ranges::move(lay(inside, below, {below.column, depth, ")" + context.ending}),
                          std::back_inserter(layouts));
    }
    return best(std::move(layouts));
}

Layouts lay(std::string_view code, const Layout& start, const Context& context)
{
    const Layout unbroken = start.then(code).then(context.ending);
    if (unbroken.column <= lineWidth || context.depth > deepestWrapped)
        return {unbroken};
    const Shape shape = shapeOf(code);
    if (shape.precedence)
        return layChain(code, shape, start, context);
    return shape.opening ? layParentheses(code, *shape.opening, start, context) : Layouts{unbroken};
}

} // namespace

std::string wrapped(std::string_view code, std::string_view ending, std::size_t indent)
{
    const Layout start{std::string(indent, ' '), indent};
    return lay(code, start, {indent, 1, std::string(ending)}).front().text;
}

} // namespace assay::source
