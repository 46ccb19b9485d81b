#include "engine/audit/lifting/walker.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {
namespace {

using parsed::Form;
using parsed::Node;

constexpr long mostWork = 200'000; // statements and expressions, counted once for each route
constexpr int mostSteps = 12'000;

std::string labelOf(const Node& block, std::size_t at)
{
    const Node& label = block.parts[at];
    return label.form == Form::Label
               ? label.text
               : "case " + std::to_string(block.line) + " " + std::to_string(at);
}

bool endsInJump(const Node& node)
{
    if (node.form == Form::Block)
        return !node.parts.empty() && endsInJump(node.parts.back());
    if (node.form == Form::Call)
        return hasWord(node.text, "abort exit trap die fatal");
    return node.form == Form::Throw || node.form == Form::Return || node.form == Form::Goto ||
           node.form == Form::Break || node.form == Form::Continue;
}

// A harness that printed for each input that is refused would drown the fuzzer's own output.
bool complains(const Node& node)
{
    if (node.form == Form::Block)
        return std::ranges::any_of(node.parts, complains);
    return node.form == Form::Call &&
           (node.text == "perror" ||
            (node.text == "fprintf" && !node.parts.empty() && node.parts[0].text == "stderr"));
}

int sizeOf(const Node& node)
{
    int size = 1;
    for (const Node& part : node.parts)
        size += sizeOf(part);
    return size;
}

Routes take(Routes& routes, const auto& isWanted)
{
    Routes taken;
    for (Route& route : std::exchange(routes, {}))
        (isWanted(route) ? taken : routes).push_back(std::move(route));
    return taken;
}

Routes wake(Routes& asleep, const std::string& label)
{
    Routes woken = take(asleep, [&](const Route& route) {
        return route.jump == Jump::Goto && route.label == label;
    });
    for (Route& route : woken) {
        route.jump = Jump::None;
        route.label.clear();
    }
    return woken;
}

} // namespace

void Walker::execute(const Node& node, Routes& routes)
{
    if (m_stop.stop_requested())
        throw Cancelled();
    m_work += std::ssize(routes);
    if (!routes.empty() && (m_work > mostWork || m_draft.size() > mostSteps)) {
        if (m_lift.notUnderstood.empty())
            doubt(node, text::unreadTooManyPaths());
        for (Route& route : std::exchange(routes, {}))
            abandon(route, node, "goto");
    }
    if (routes.empty())
        return;
    switch (node.form) {
    case Form::Block:
        return block(node, routes);
    case Form::Declare:
        return declare(node, routes);
    case Form::If:
        return branch(node, routes);
    case Form::Loop:
        return loop(node, routes);
    case Form::Switch:
        return select(node, routes);
    case Form::Try:
        return attempt(node, routes);
    case Form::Return:
    case Form::Goto:
    case Form::Break:
    case Form::Continue:
        return leave(node, routes);
    case Form::Constant: // a macro that is not defined, standing as a statement
        return doubt(node, text::unreadMacro(node.text));
    default:
        evaluate(node, routes);
        for (Route& route : routes) {
            route.pop();
            findLost(route, locationOf(node));
        }
    }
}

void Walker::sequence(const Node& node, std::size_t first, Routes& routes, Routes& asleep)
{
    for (std::size_t at = first; at < node.parts.size(); ++at) {
        const Node& part = node.parts[at];
        if (part.form == Form::Label || part.form == Form::Case)
            append(routes, wake(asleep, labelOf(node, at)));
        else if (part.form == Form::Gap)
            doubt(part, text::unreadCode());
        else
            execute(part, routes);
        append(asleep, take(routes, [](const Route& route) { return route.jump != Jump::None; }));
        join(routes);
    }
}

// Routes that come in asleep are those of a switch, on their way to its labels.
void Walker::block(const Node& node, Routes& routes)
{
    m_scopes.emplace_back();
    Routes asleep = take(routes, [](const Route& route) { return route.jump != Jump::None; });
    sequence(node, 0, routes, asleep);
    // A jump back is a loop, of which one more turn is followed.
    for (std::size_t at = 0; at < node.parts.size(); ++at) {
        if (node.parts[at].form != Form::Label)
            continue;
        Routes again = wake(asleep, node.parts[at].text);
        if (!again.empty())
            sequence(node, at + 1, again, asleep);
        append(routes, std::move(again));
        for (Route& route : wake(asleep, node.parts[at].text))
            abandon(route, node.parts[at], "goto");
    }
    append(routes, std::move(asleep));
    const std::vector<int> variables = m_scopes.back();
    const bool isBody = m_scopes.size() > 1 && !m_running.empty() &&
                        &m_file.routines[m_running.back()].body.parts.back() == &node;
    const Node end{.file = node.file,
                   .line = isBody               ? m_file.routines[m_running.back()].lastLine
                           : node.parts.empty() ? node.line
                                                : node.parts.back().line};
    endVariables(variables, end, routes);
    m_scopes.pop_back();
}

void Walker::declare(const Node& node, Routes& routes)
{
    const int index = static_cast<int>(node.number);
    const parsed::Variable& variable = m_file.variables[index];
    const parsed::TypeInfo& type = m_file.types[variable.type];
    if (!variable.isGlobal && std::ranges::count(m_scopes.back(), index) == 0)
        m_scopes.back().push_back(index);
    if (variable.releasesItself && !m_file.missingHeaders.empty())
        guess(node, text::guessedCleanup(variable.name));
    for (Route& route : routes) {
        if (variable.isGlobal && !node.parts.empty() && !m_runsOnce && !type.isConst &&
            node.parts[0].form == Form::Number)
            return;
        route.statuses[index] = {.isBlank = node.parts.empty() && !variable.isGlobal};
        if (type.shape == Shape::Array && type.size > 0)
            route.statuses[index].capacity = Amount{0, type.size};
        if (!variable.isGlobal && (type.shape == Shape::Number || type.shape == Shape::Pointer))
            route.cells[{index, ""}] = {};
    }
    if (node.parts.empty())
        return;
    const bool ranOnce = std::exchange(m_runsOnce, m_runsOnce || variable.isGlobal);
    const Node& value = node.parts[0];
    const bool isLvalue =
        value.form == Form::Variable || value.form == Form::Member || value.form == Form::Element;
    if (type.isReference && isLvalue)
        locate(value, routes);
    else
        evaluateFor(value, variable.type, variable.name, routes);
    m_runsOnce = ranOnce;
    const Node target{Form::Variable, variable.name, index,    {},
                      variable.type,  node.file,     node.line};
    for (Route& route : routes) {
        if (type.isReference && isLvalue)
            route.cells[{index, "&"}] = route.pop();
        else
            store(route, pointerAt(index), route.pop(), target);
    }
}

void Walker::branch(const Node& node, Routes& routes)
{
    for (Route& route : routes)
        route.followsEnvironment = false;
    m_bailsOut = endsInJump(node.parts[1]) && node.parts[0].form == Form::Operator &&
                 (node.parts[0].text == "!" || node.parts[0].text == "==");
    auto [yes, no] = test(node.parts[0], std::exchange(routes, {}));
    m_bailsOut = false;
    // Which outcome of a call is its failure shows in the code: that arm leaves, or does less.
    const bool failsIntoThen = endsInJump(node.parts[1]) != endsInJump(node.parts[2])
                                   ? endsInJump(node.parts[1])
                                   : sizeOf(node.parts[1]) < sizeOf(node.parts[2]);
    for (Route& route : failsIntoThen ? yes : no)
        route.isRare = route.isRare || route.followsEnvironment ||
                       (failsIntoThen && endsInJump(node.parts[1]) && complains(node.parts[1]));
    execute(node.parts[1], yes);
    execute(node.parts[2], no);
    routes = std::move(yes);
    append(routes, std::move(no));
}

void Walker::select(const Node& node, Routes& routes)
{
    const Node& body = node.parts[1];
    evaluate(node.parts[0], routes);
    Routes matched;
    std::string otherwise;
    const auto sendTo = [&](Routes sent, const std::string& label) {
        for (Route& route : sent) {
            route.pop();
            route.jump = label.empty() ? Jump::Break : Jump::Goto;
            route.label = label;
        }
        append(matched, std::move(sent));
    };
    for (std::size_t at = 0; at < body.parts.size(); ++at) {
        const Node& label = body.parts[at];
        if (label.form == Form::Block &&
            std::ranges::count(label.parts, Form::Case, &Node::form) > 0)
            doubt(label, text::unreadJump("case"));
        if (label.form == Form::Case && label.parts.empty())
            otherwise = labelOf(body, at);
        if (label.form != Form::Case || label.parts.empty())
            continue;
        const Node written{Form::Operator, "==",      0, {node.parts[0], label.parts[0]}, 0,
                           label.file,     label.line};
        evaluate(label.parts[0], routes);
        Split split;
        for (Route& route : std::exchange(routes, {})) {
            const Held value =
                label.parts.size() == 1 ? route.pop() : (route.pop(), m_world.unknown());
            const Held subject = route.stack.back();
            compare(std::move(route), written, subject, "==", value, split);
        }
        sendTo(std::move(split.yes), labelOf(body, at));
        routes = std::move(split.no);
    }
    sendTo(std::exchange(routes, {}), otherwise);
    if (body.form == Form::Block)
        block(body, matched);
    else
        doubt(body, text::unreadCode());
    for (Route& route : matched)
        route.jump = route.jump == Jump::Break ? Jump::None : route.jump;
    routes = std::move(matched);
}

// It is not known which calls throw, so a handler is entered as things stood before the body.
void Walker::attempt(const Node& node, Routes& routes)
{
    std::vector<Routes> caught(node.parts.size());
    for (std::size_t handler = 1; handler < node.parts.size(); ++handler) {
        for (Route& route : routes) {
            Step choice = stepAt(node.parts[handler], "catch");
            choice.action = Choice{condition::Sometimes{}};
            Route other = m_draft.fork(route, std::move(choice), text::wayThrown(), {});
            caught[handler].push_back(std::exchange(route, std::move(other)));
        }
    }
    m_thrown.emplace_back();
    const std::size_t height = routes.empty() ? 0 : routes.front().stack.size();
    execute(node.parts[0], routes);
    for (Route& route : m_thrown.back())
        route.stack.resize(height);
    append(caught.back(), std::move(m_thrown.back()));
    m_thrown.pop_back();
    for (std::size_t handler = 1; handler < node.parts.size(); ++handler) {
        execute(node.parts[handler], caught[handler]);
        append(routes, std::move(caught[handler]));
    }
}

void Walker::leave(const Node& node, Routes& routes)
{
    if (node.form == Form::Return) {
        if (!node.parts.empty())
            evaluate(node.parts[0], routes);
        if (m_isInEntry && m_running.size() == 1)
            return finish(routes, locationOf(node));
    }
    for (Route& route : routes) {
        if (node.form == Form::Return && node.parts.empty())
            route.push(numberOf({}));
        if (node.form == Form::Return)
            route.cells[{m_self, "line"}] = numberOf({0, node.line});
        route.label = node.form == Form::Goto ? node.text : "";
        route.jump = node.form == Form::Return  ? Jump::Return
                     : node.form == Form::Goto  ? Jump::Goto
                     : node.form == Form::Break ? Jump::Break
                                                : Jump::Continue;
    }
}

} // namespace assay::lifting
