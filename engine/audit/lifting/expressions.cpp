#include "engine/audit/lifting/walker.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {
namespace {

constexpr std::size_t longestListFollowed = 32;

bool isTest(const parsed::Node& node)
{
    const auto signs = words("!", "&&", "||", "==", "!=", "<", "<=", ">", ">=");
    return std::ranges::find(signs, node.text) != signs.end();
}

bool hasCall(const parsed::Node& node)
{
    return node.form == parsed::Form::Call || node.form == parsed::Form::Assign ||
           std::ranges::any_of(node.parts, hasCall);
}

} // namespace

void Walker::evaluate(const Node& node, Routes& routes)
{
    const auto push = [&](const Held& held) {
        for (Route& route : routes)
            route.push(held);
    };
    m_work += std::ssize(routes);
    switch (node.form) {
    case Form::Number:
        return push({.sort = Sort::Number,
                     .amount = {0, node.number},
                     .text = node.text == "NULL" ? "" : node.text});
    case Form::Text:
        return push({.sort = Sort::Text, .text = node.text});
    case Form::Constant: {
        const int term = m_world.termNamed(node.text);
        m_world.terms[term].value = value::Constant{node.text};
        return push({.sort = Sort::Number, .amount = {term}, .text = node.text});
    }
    case Form::Function:
        return push({.sort = Sort::Function, .function = &node});
    case Form::This:
        for (Route& route : routes) {
            const auto self = route.cells.find({m_self, std::to_string(m_running.size())});
            route.push(self == route.cells.end() ? m_world.unknown() : self->second);
        }
        return;
    case Form::Variable:
    case Form::Member:
    case Form::Element:
        locate(node, routes);
        for (Route& route : routes)
            route.push(load(route, route.pop(), node));
        return;
    case Form::Address:
        return locate(node.parts[0], routes);
    case Form::Call:
        return call(node, routes);
    case Form::New:
        return evaluateNew(node, routes);
    case Form::Delete:
        return evaluateDelete(node, routes);
    case Form::Assign:
        return assign(node, routes);
    case Form::Operator:
        return evaluateOperator(node, routes);
    case Form::Choose:
        return choose(node, routes);
    case Form::List:
        return evaluateList(node, routes);
    case Form::Designated:
    case Form::Narrow:
        evaluate(node.parts[0], routes);
        for (Route& route : routes)
            route.push(narrowed(route, route.pop(), typeOf(node)));
        return;
    case Form::Throw:
        for (Route& route : std::exchange(routes, {})) {
            route.isRare = true; // the destructors that run on the way out are not followed
            m_thrown.empty() ? abandon(route, node, "throw") : m_thrown.back().push_back(route);
        }
        return;
    case Form::Block:
        return evaluateBlock(node, routes);
    case Form::Declare:
        declare(node, routes);
        return push(numberOf({}));
    default:
        if (node.form != Form::Opaque)
            doubt(node, text::unreadCode());
        evaluateAll(node, routes);
        for (Route& route : routes) {
            Taint taint = Taint::None;
            for (const Held& part : route.pop(node.parts.size()))
                taint = std::max(taint, m_world.taintOf(route, part));
            route.push(m_world.unknown(taint));
        }
    }
}

// `({ ...; value; })`
void Walker::evaluateBlock(const Node& node, Routes& routes)
{
    m_scopes.emplace_back();
    for (const Node& part : node.parts) {
        const bool isLast = &part == &node.parts.back() && part.form < Form::Declare;
        isLast ? evaluate(part, routes) : execute(part, routes);
        for (Route& route : std::exchange(routes, {})) {
            if (route.jump != Jump::None)
                doubt(part, text::unreadJump(route.label));
            route.jump == Jump::None ? routes.push_back(std::move(route))
                                     : abandon(route, part, "goto");
        }
    }
    for (Route& route : routes) {
        if (node.parts.empty() || node.parts.back().form >= Form::Declare)
            route.push(numberOf({}));
    }
    endVariables(std::vector(m_scopes.back()), node, routes);
    m_scopes.pop_back();
}

void Walker::evaluateAll(const Node& node, Routes& routes)
{
    for (const Node& part : node.parts)
        evaluate(part, routes);
}

void Walker::evaluateFor(const Node& value, int type, std::string name, Routes& routes)
{
    const Node* source = &value;
    while (source->text == "cast" && source->form == Form::Operator)
        source = &source->parts[0];
    const Destination outer = std::exchange(m_destination, {source, type, std::move(name)});
    evaluate(value, routes);
    m_destination = outer;
}

void Walker::evaluateOperator(const Node& node, Routes& routes)
{
    if (node.text == "cast")
        return evaluate(node.parts[0], routes);
    if (isTest(node)) {
        auto [yes, no] = test(node, std::exchange(routes, {}));
        for (Routes* side : {&yes, &no}) {
            for (Route& route : *side)
                route.push(numberOf({0, side == &yes ? 1 : 0}, m_input.testedAt.contains(node.line)
                                                                   ? Taint::Bytes
                                                                   : Taint::None));
            append(routes, std::move(*side));
        }
        return join(routes);
    }
    evaluateAll(node, routes);
    for (Route& route : routes) {
        const std::vector<Held> sides = route.pop(node.parts.size());
        if (node.text == ",")
            route.push(sides.back());
        else if (sides.size() == 1)
            route.push(compute(route, "-", numberOf({0, node.text == "~" ? -1 : 0}), sides[0], 1));
        else
            route.push(
                compute(route, node.text, sides[0], sides[1], typeOf(node.parts[0]).elementSize));
    }
}

void Walker::evaluateList(const Node& node, Routes& routes)
{
    const bool isTable = node.parts.size() > longestListFollowed && !hasCall(node) &&
                         node.parts[0].form <= Form::Constant;
    if (!isTable)
        evaluateAll(node, routes);
    const int list = m_world.addObject({.kind = ObjectKind::Buffer, .name = "list"});
    for (Route& route : routes) {
        const std::vector<Held> items = route.pop(isTable ? 0 : node.parts.size());
        route.statuses[list] = {};
        for (std::size_t at = 0; at < items.size(); ++at) {
            const Node& item = node.parts[at];
            const bool isNamed = item.form == Form::Designated;
            // By position, an item cannot be told from the field that it is later read as.
            if (!isNamed && typeOf(node).shape != Shape::Array)
                keep(route, items[at]);
            if (items[at].sort != Sort::Number || items[at].taint != Taint::None || isNamed)
                route.cells[{list, isNamed ? "." + item.text : "[" + std::to_string(at) + "]"}] =
                    items[at];
        }
        route.push(pointerAt(list));
    }
}

void Walker::choose(const Node& node, Routes& routes)
{
    auto [yes, no] = test(node.parts[0], std::exchange(routes, {}));
    const bool isSteered = m_input.testedAt.contains(node.line);
    const Destination destination = m_destination;
    for (const auto& [side, value] :
         {std::pair{&yes, &node.parts[1]}, std::pair{&no, &node.parts[2]}}) {
        destination.call == &node ? evaluateFor(*value, destination.type, destination.name, *side)
                                  : evaluate(*value, *side);
        append(routes, std::move(*side));
    }
    for (Route& route : routes) {
        if (isSteered && route.stack.back().sort == Sort::Number)
            route.stack.back().taint = Taint::Bytes;
    }
    join(routes);
}

void Walker::assign(const Node& node, Routes& routes)
{
    const Node& target = node.parts[0];
    evaluateFor(node.parts[1], target.type, printed(target), routes);
    locate(target, routes);
    for (Route& route : routes) {
        const Held place = route.pop();
        Held value = route.pop();
        const Held old = node.text.empty() ? Held() : load(route, place, target);
        if (!node.text.empty())
            value = compute(route, node.text, old, value, typeOf(target).elementSize);
        store(route, place, value, target);
        route.push(node.number == 1 ? old : value);
    }
}

} // namespace assay::lifting
