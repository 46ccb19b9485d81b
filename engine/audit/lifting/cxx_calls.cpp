// What C++'s standard library and FuzzedDataProvider do with memory and the input.
#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/walker.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {
namespace {

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

} // namespace

Held Walker::callCxx(const Node& node, Route& route, std::vector<Held> arguments)
{
    const std::string name(node.text.starts_with("operator") ? node.text : unqualified(node.text));
    const bool isFree = node.callForm == CallForm::Free;
    if (isFree && arguments.size() == 1 &&
        isAmong(name, {"move", "forward", "ref", "cref", "begin", "data", "as_const"}))
        return arguments[0];
    if (isFree && arguments.size() == 2 && name == "min")
        return smallerOf(route, arguments[0], arguments[1]);
    if (isFree && isAmong(name, {"make_unique", "make_shared"}) &&
        !typeOf(node).type.name.ends_with("[]>")) {
        Node& made = m_synthesised.emplace_back(node);
        made.callee = parsed::Callee::Undeclared;
        made.callForm = CallForm::Constructor;
        return callLibrary(made, route, std::move(arguments));
    }
    if (isFree &&
        !isAmong(name, {"copy", "copy_n", "transform", "swap", "exchange", "make_unique"}))
        return callC(node, route, std::move(arguments));

    Invocation call = begin(node, route, std::move(arguments), node.text);
    pass(call);
    if (node.callForm == CallForm::Constructor)
        return construct(call);
    const Shape shape = isFree ? Shape::Standard : typeOf(node.parts[0]).shape;
    if (shape == Shape::Provider || node.text.starts_with("FuzzedDataProvider::") ||
        name.starts_with("Consume"))
        return consume(call, name);
    m_input.isRead = m_input.isRead || call.taint == Taint::Bytes;
    if (isFree || call.arguments[0].sort != Sort::Pointer)
        return callOther(call);
    const Held& self = call.arguments[0];
    if (const auto result = callContainer(call, name))
        return *result;
    for (const Held& argument : call.arguments) {
        const int made = m_world.madeBy(argument);
        if (made >= 0 && made != self.object && m_world.isOwed(route, made) &&
            !route.statuses[made].isManaged &&
            isAmong(name, {"push_back", "emplace_back", "insert", "emplace", "push"}))
            doubt(node, text::unreadCollection(m_lift.names[m_world.objects[made].id]));
        if (!name.starts_with("operator") && !isAmong(name, {"write", "append", "assign"}))
            keep(route, argument);
    }
    const Held& path = m_world.objects[self.object].path;
    if (name == "open" && call.arguments.size() > 1)
        m_world.objects[self.object].path = call.arguments[1];
    if (path.sort != Sort::Unset && call.taint == Taint::Bytes &&
        isAmong(name, {"write", "operator<<", "put"})) {
        m_input.isWritten = true;
        m_input.ambient = m_input.ambient ? m_input.ambient : &node;
        route.statuses[self.object].isUnflushed = true;
        flush(route, self.object, true);
    }
    if (isAmong(printed(node.parts[0]), {"cout", "cerr"}))
        return newBuffer(route, {});
    route.statuses[self.object].capacity.reset();
    route.statuses[self.object].isUnterminated = false;
    const Held result = callOther(call);
    return isAmong(name, {"operator<<", "write"}) ? self : result;
}

Held Walker::construct(Invocation& call)
{
    const std::vector<Held>& given = call.arguments;
    const parsed::TypeInfo& type = typeOf(call.node);
    if (type.shape == Shape::Owner) {
        if (given.empty())
            return numberOf({});
        if (const int made = m_world.madeBy(given[0]); made >= 0) {
            call.route.statuses[made].isManaged = true;
            if (given.size() == 2)
                m_world.objects[made].deleter =
                    given[1].function ? given[1].function->text : given[1].text;
        }
        return given[0];
    }
    m_input.isRead = m_input.isRead || call.taint == Taint::Bytes;
    const bool isBuffer = type.shape == Shape::String || type.shape == Shape::Container;
    const bool isCounted =
        given.size() >= 2 && given[0].sort == Sort::Pointer && given[1].sort == Sort::Number;
    const bool isRange =
        given.size() >= 2 && given[0].sort == Sort::Pointer && given[0].object == given[1].object;
    if (type.shape == Shape::String && given.size() == 1 && given[0].sort == Sort::Text)
        return given[0];
    if (isCounted && (type.shape == Shape::Provider || (isBuffer && type.elementSize == 1)) &&
        typeOf(call.node.parts[0]).shape == Shape::Pointer)
        call.function->contract.learn(
            {claim::Length{call.parameter(0), call.parameter(1)}, FactSource::Declared});
    else if (type.shape == Shape::String && given.size() == 1 &&
             typeOf(call.node.parts[0]).type.isText() &&
             typeOf(call.node.parts[0]).shape != Shape::String)
        call.function->contract.learn(
            {claim::Has{call.parameter(0), Property::NulTerminated}, FactSource::Declared});
    checkBuffers(call);
    recordIfTelling(call);

    Status status{.taint =
                      call.taint == Taint::Bytes &&
                              (given[0].sort != Sort::Number || !isBuffer || given.size() > 1 ||
                               typeOf(call.node.parts[0]).shape != Shape::Number)
                          ? Taint::Bytes
                          : Taint::None};
    if (type.shape == Shape::Container && type.elementSize == 1 && isRange) {
        status.capacity =
            compute(call.route, "-", numberOf(given[1].amount), numberOf(given[0].amount), 1)
                .amount;
        status.isUnterminated = call.route.statuses[given[0].object].isUnterminated;
    } else if (type.shape == Shape::Container && type.elementSize == 1 && !given.empty() &&
               given[0].sort == Sort::Number && typeOf(call.node.parts[0]).shape == Shape::Number) {
        status.capacity = given[0].amount;
    }
    for (const Held& argument : isBuffer && (isCounted || isRange || type.shape == Shape::String)
                                    ? std::vector<Held>()
                                    : given) {
        if (type.shape != Shape::Provider && type.shape != Shape::FileStream)
            keep(call.route, argument);
    }
    const Held made = newBuffer(call.route, std::move(status),
                                m_destination.call == &call.node ? m_destination.name : "");
    if (type.shape == Shape::FileStream && !given.empty())
        m_world.objects[made.object].path = given[0];
    return made;
}

Held Walker::consume(Invocation& call, std::string_view method)
{
    const std::vector<Held>& given = call.arguments;
    Route& route = call.route;
    const int provider = given[0].sort == Sort::Pointer ? given[0].object : -1;
    const Taint taint =
        m_world.taintOf(route, given[0]) == Taint::Bytes ? Taint::Bytes : Taint::None;
    if (method == "remaining_bytes")
        return provider >= 0 && route.statuses[provider].isAtEnd ? numberOf({})
                                                                 : m_world.unknown(Taint::Size);
    m_input.isRead = true;
    if (provider >= 0 && route.statuses[provider].isAtEnd) {
        call.call.markers.emplace_back(mark::drained);
        record(call);
    }
    if (provider >= 0 && method.starts_with("ConsumeRemaining"))
        route.statuses[provider].isAtEnd = true;
    const std::string name = m_destination.call == &call.node ? m_destination.name : "";
    if (method.ends_with("String") || method.ends_with("Terminator"))
        return newBuffer(route, {.taint = taint}, name);
    if (method.ends_with("Bytes"))
        return newBuffer(
            route, {.capacity = Amount{m_world.addTerm()}, .taint = taint, .isUnterminated = true},
            name);
    if (method == "ConsumeData" && given.size() == 3) {
        call.function->contract.learn(
            {claim::Capacity{call.parameter(1), call.parameter(2)}, FactSource::Declared});
        return callOther(call);
    }
    if (method == "ConsumeIntegralInRange" && given.size() == 3 && given[1].isConstant() &&
        given[2].isConstant() && given[1].amount.offset <= given[2].amount.offset &&
        given[2].amount.offset < Range::far && given[1].amount.offset > -Range::far)
        return drawn(given[1].amount.offset, given[2].amount.offset, true);
    const Type& type = typeOf(call.node).type;
    const std::int64_t size = typeOf(call.node).size;
    if (method == "ConsumeIntegral" && type.resolved.starts_with("unsigned") && size > 0)
        return drawn(0, (std::int64_t{1} << (8 * std::min<std::int64_t>(size, 4))) - 1, true);
    return m_world.unknown(taint);
}

// The methods that leave a string or container as it is.
std::optional<Held> Walker::callContainer(Invocation& call, std::string_view method)
{
    const Held& self = call.arguments[0];
    const Status& status = call.route.statuses[self.object];
    const Taint taint = m_world.taintOf(call.route, self);
    const Held size = status.capacity && typeOf(call.node.parts[0]).elementSize == 1
                          ? numberOf(*status.capacity, std::min(taint, Taint::Size))
                          : m_world.unknown(std::min(taint, Taint::Size));
    if (isAmong(method, {"data", "c_str", "begin", "cbegin", "str", "string"}))
        return self;
    if (isAmong(method, {"end", "cend"}))
        return compute(call.route, "+", self, size, 1);
    if (isAmong(method, {"size", "length"}))
        return size;
    if (method != "empty")
        return std::nullopt;
    m_world.blur(call.route, size.amount.term);
    return m_world.unknown(size.taint);
}

void Walker::callOwner(const Node& node, Routes& routes)
{
    const std::string_view method = unqualified(node.text);
    const Node& owner = node.parts[0];
    if (method == "reset" && node.parts.size() > 1)
        evaluateFor(node.parts[1], 0, printed(owner), routes);
    locate(owner, routes);
    for (Route& route : routes) {
        const Held place = route.pop();
        const auto cell = route.cells.find({place.object, place.field});
        const Held held = cell != route.cells.end() ? cell->second
                          : place.object < m_self   ? m_world.unknown()
                                                    : place;
        if (method == "reset") {
            store(route, place, node.parts.size() > 1 ? route.pop() : numberOf({}), owner);
        } else if (method == "release" && m_world.madeBy(held) >= 0) {
            route.statuses[held.object].isManaged = false;
            route.cells[{place.object, place.field}] = numberOf({});
        }
        route.push(held);
    }
}

void Walker::evaluateNew(const Node& node, Routes& routes)
{
    const bool isArray = node.text == "[]";
    evaluate(node.parts[0], routes);
    for (Route& route : routes) {
        const Held inner = route.pop();
        Invocation call =
            begin(m_synthesised.emplace_back(Node{.form = Form::Call,
                                                  .type = node.type,
                                                  .file = node.file,
                                                  .line = node.line,
                                                  .callee = parsed::Callee::Standard}),
                  route, {}, isArray ? "new[]" : "new");
        const Destination outer = m_destination;
        m_destination.call = outer.call == &node ? &call.node : nullptr;
        Status status{.taint = isArray ? Taint::None : m_world.taintOf(route, inner)};
        if (isArray && typeOf(node).elementSize == 1 && inner.sort == Sort::Number)
            status.capacity = inner.amount;
        const Held made = allocate(call, isArray ? Maker::NewArray : Maker::New, std::move(status));
        m_destination = outer;
        if (!isArray)
            copyCells(route, made, inner);
        // An object of a library's may register itself with one that it is given.
        route.statuses[made.object].isExposed = !isArray && !typeOf(node).isOwn;
        route.push(made);
    }
}

void Walker::evaluateDelete(const Node& node, Routes& routes)
{
    evaluateAll(node, routes);
    Node& direct = m_synthesised.emplace_back(node);
    direct.callee = parsed::Callee::Standard;
    for (Route& route : routes) {
        Invocation call = begin(direct, route, route.pop(node.parts.size()), "delete" + node.text);
        if (call.arguments.empty()) {
            route.push(numberOf({}));
            continue;
        }
        // Its destructor is not followed, and is taken to release what it holds.
        for (const auto& [cell, held] : cellsIn(route, call.arguments[0].object))
            keep(route, held);
        pass(call);
        route.push(releaseStandard(call));
    }
}

} // namespace assay::lifting
