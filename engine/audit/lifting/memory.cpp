// The places that expressions name, and what the harness itself reads and writes there.
#include "engine/audit/lifting/walker.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {
namespace {

constexpr std::int64_t largestByte = 255;
const std::string anyElement = "[*]";

bool has(const Held& place, const std::string& part)
{
    return place.field.find(part) != std::string::npos;
}

} // namespace

// Leaves a pointer to the place. What is no place is put in a temporary, or is its own.
void Walker::locate(const Node& node, Routes& routes)
{
    if (node.form == Form::Variable) {
        const int variable = static_cast<int>(node.number);
        for (Route& route : routes) {
            const auto referred = route.cells.find({variable, "&"});
            route.push(referred == route.cells.end() ? pointerAt(variable) : referred->second);
        }
    } else if (node.form == Form::Member) {
        locate(node.parts[0], routes);
        for (Route& route : routes) {
            Held& place = route.stack.back();
            // A variable of a class holds a pointer to the object, which has the fields.
            const auto whole = route.cells.find({place.object, place.field});
            if (node.parts[0].text != "->" && whole != route.cells.end() &&
                whole->second.sort == Sort::Pointer &&
                m_world.objects[whole->second.object].kind != ObjectKind::Made)
                place = whole->second;
            place.field += "." + node.text;
            place.amount = {};
        }
    } else if (node.form == Form::Element) {
        evaluateAll(node, routes);
        for (Route& route : routes) {
            const Held index = node.parts.size() == 2 ? route.pop() : numberOf({});
            route.push(elementOf(route, node, route.pop(), index));
        }
    } else {
        evaluate(node, routes);
        const int temporary =
            m_world.addObject({.kind = ObjectKind::Buffer, .name = printed(node)});
        for (Route& route : routes) {
            if (route.stack.back().sort == Sort::Pointer)
                continue;
            route.cells[{temporary, ""}] = route.pop();
            route.push(pointerAt(temporary));
        }
    }
}

Held Walker::elementOf(Route& route, const Node& node, Held pointer, const Held& index)
{
    checkAccess(route, node, pointer);
    if (pointer.sort != Sort::Pointer) {
        const int term = pointer.sort == Sort::Number && pointer.amount.term != 0
                             ? pointer.amount.term
                             : m_world.addTerm();
        if (m_world.terms[term].object < 0)
            m_world.terms[term].object =
                m_world.addObject({.kind = ObjectKind::Foreign, .name = printed(node.parts[0])});
        const Taint taint = pointer.taint;
        pointer = pointerAt(m_world.terms[term].object);
        pointer.taint = taint;
    }
    if (node.parts.size() == 1)
        return pointer;
    const std::int64_t width = typeOf(node.parts[0]).elementSize;
    pointer.taint =
        std::max(pointer.taint, index.taint == Taint::Bytes ? Taint::Bytes : Taint::None);
    if (width == 1 && pointer.field.empty())
        return compute(route, "+", pointer, index, 1);
    const auto room = route.statuses.find(pointer.object);
    const bool isWhole = pointer.field.empty() && pointer.amount == Amount();
    if (isWhole && width > 1 && room != route.statuses.end() && room->second.capacity)
        pointer.amount = compute(route, "*", index, numberOf({0, width}), 1).amount;
    pointer.field += index.isConstant() && (isWhole || !pointer.field.empty())
                         ? "[" + std::to_string(index.amount.offset) + "]"
                         : anyElement;
    return pointer;
}

// The harness follows the pointer itself. That is a step of the plan only where it may be wrong.
void Walker::checkAccess(Route& route, const Node& node, const Held& pointer)
{
    const int object = pointer.sort == Sort::Pointer ? pointer.object
                       : isCleared(route, pointer)   ? pointer.cleared
                                                     : -1;
    if (object < 0 || m_world.objects[object].kind != ObjectKind::Made ||
        m_world.objects[object].id.empty())
        return;
    const Object& it = m_world.objects[object];
    Status& status = route.statuses[object];
    const bool isGone =
        status.life == Life::Released || (it.parent >= 0 && it.maker == Maker::Library &&
                                          route.statuses[it.parent].life == Life::Released);
    const bool isUntested = it.oftenFails && !status.isInDoubt && !m_world.isPresent(route, object);
    status.isInDoubt = false;
    if (isGone || isUntested) {
        const Node access{.form = Form::Call,
                          .parts = {node.parts[0]},
                          .file = node.file,
                          .line = node.line,
                          .callee = parsed::Callee::Standard};
        Invocation call = begin(
            access, route, {pointer.sort == Sort::Pointer ? pointerAt(object) : pointer}, "access");
        pass(call);
        call.call.arguments[0].value = value::Resource{m_world.objects[object].id};
        if (isUntested)
            call.shown.push_back(call.parameter(0));
        record(call);
    }
    if (const int term = m_world.objects[object].term; term != 0 && !isGone)
        route.ranges[term] = {.excludesZero = true};
}

Held Walker::load(Route& route, const Held& place, const Node& node)
{
    const parsed::TypeInfo& type = typeOf(node);
    const bool isByte = node.form == Form::Element && place.field.empty() &&
                        (m_world.objects[place.object].kind != ObjectKind::Variable ||
                         route.statuses[place.object].capacity);
    if (node.form == Form::Element)
        checkBounds(route, node, place);
    if (const auto cell = route.cells.find({place.object, place.field});
        cell != route.cells.end() && !place.field.ends_with(anyElement) &&
        (!isByte || (place.amount == Amount() && type.shape != Shape::Number)))
        return cell->second;
    const bool isVariable = place.object < m_self && place.field.empty();
    if (type.shape == Shape::Array || type.shape >= Shape::Record ||
        (type.shape == Shape::Unknown && isVariable && !cellsIn(route, place.object).empty())) {
        if (isVariable && type.shape == Shape::Array && type.size > 0 &&
            m_file.variables[place.object].isGlobal && !route.statuses[place.object].capacity)
            route.statuses[place.object].capacity =
                Amount{0, m_file.types[m_file.variables[place.object].type].size};
        return place;
    }
    Taint taint = m_world.taintOf(route, place,
                                  place.field.ends_with(anyElement) ||
                                          m_world.objects[place.object].kind != ObjectKind::Variable
                                      ? 1
                                      : 0);
    if (place.field.starts_with('.') && place.object < m_self) {
        const auto whole = route.cells.find({place.object, ""});
        taint = std::max(taint, whole == route.cells.end() ? taint
                                                           : m_world.taintOf(route, whole->second));
    }
    m_input.isRead = m_input.isRead || taint == Taint::Bytes;
    if (!isByte) {
        Held unknown = m_world.unknown(taint);
        if (!has(place, anyElement))
            route.cells[{place.object, place.field}] = unknown;
        return unknown;
    }
    Status& status = route.statuses[place.object];
    // A harness that looks at the last byte may be checking for a terminator.
    if (status.capacity && place.amount.term != 0 && place.amount.term == status.capacity->term)
        status.isUnterminated = false;
    const bool isInput = m_world.objects[place.object].name == "input" && type.size == 1;
    if (!isInput)
        return m_world.unknown(taint);
    const int term = m_world.termNamed("input " + std::to_string(place.amount.term) + " " +
                                       std::to_string(place.amount.offset));
    if (!m_world.terms[term].value)
        m_world.terms[term] = Term(
            m_world.terms[drawn(0, largestByte, !type.type.isText() && type.type.resolved != "char")
                              .amount.term]);
    return numberOf({term}, Taint::Bytes);
}

void Walker::checkBounds(Route& route, const Node& node, const Held& place)
{
    Held start = place;
    start.field = place.field.starts_with('[') && !has(place, ".") && place.amount != Amount()
                      ? ""
                      : place.field;
    const std::int64_t width = typeOf(node.parts[0]).elementSize;
    if (width == 0 || typeOf(node).shape >= Shape::Array || !exceeds(route, start, {0, width}))
        return;
    recordExcess(route, {.parts = {node.parts[0], node}, .file = node.file, .line = node.line},
                 place.object);
}

// The parts of `access` are the buffer and what reaches past its end, as they are written.
void Walker::recordExcess(Route& route, Node access, int buffer)
{
    access.form = Form::Call;
    access.callee = parsed::Callee::Standard;
    Invocation call = begin(access, route, {pointerAt(buffer), m_world.unknown()}, "index");
    call.function->contract.learn(
        {claim::Capacity{call.parameter(0), call.parameter(1)}, FactSource::Guessed});
    pass(call);
    call.call.markers.push_back(
        mark::of(mark::exceeds, call.parameter(1) + " " + call.parameter(0)));
    record(call);
    route.statuses[buffer].capacity.reset();
}

void Walker::store(Route& route, const Held& place, Held value, const Node& node)
{
    const parsed::TypeInfo& type = typeOf(node);
    const Object& target = m_world.objects[place.object];
    const bool isVariable = place.object < m_self;
    const bool isLibrarys = target.kind == ObjectKind::Foreign ||
                            (target.kind == ObjectKind::Made && target.maker == Maker::Library);
    const bool isGlobal = isVariable && m_file.variables[place.object].isGlobal;
    const Taint taint = m_world.taintOf(route, value);
    if (node.form == Form::Element)
        checkBounds(route, node, place);
    if (taint == Taint::Bytes && (isGlobal || target.kind == ObjectKind::Foreign) &&
        !m_input.ambient)
        m_input.ambient = &m_file.routines[m_file.entry].body;
    const int made = m_world.madeBy(value);
    const bool isByte = node.form == Form::Element && place.field.empty() &&
                        value.sort == Sort::Number &&
                        (!isVariable || route.statuses[place.object].capacity);
    if (isByte || has(place, anyElement)) {
        if (made >= 0 && m_world.isOwed(route, made) && !isLibrarys && !isGlobal)
            doubt(node, text::unreadCollection(m_lift.names[m_world.objects[made].id]));
        keep(route, value);
        Status& status = route.statuses[place.object];
        status.isUnterminated = status.isUnterminated && value.taint == Taint::Bytes;
        return fill(route, place, taint);
    }
    if (isLibrarys || (type.shape == Shape::Unknown && m_isCxx && made >= 0 &&
                       m_world.objects[made].maker == Maker::New))
        keep(route, value);
    if (made >= 0 && (type.shape == Shape::Owner ||
                      (isVariable && m_file.variables[place.object].releasesItself)))
        route.statuses[made].isManaged = true;
    if (node.form == Form::Member && taint != Taint::None && !has(place, "["))
        recordAssignment(route, place, value, node);
    if (isLibrarys)
        fill(route, place, taint);
    const bool copies =
        value.sort == Sort::Pointer && made < 0 &&
        (type.shape == Shape::Array || (type.shape == Shape::Record && type.destructor < 0) ||
         (type.shape == Shape::Unknown && m_world.objects[value.object].name == "list"));
    if (copies || (type.shape == Shape::Array && value.sort == Sort::Text))
        return copyCells(route, place, value);
    if (type.shape == Shape::String && value.sort != Sort::Text && node.form != Form::Variable)
        value = newBuffer(route, {.taint = taint});
    Held& cell = route.cells[{place.object, place.field}];
    const int old = m_world.madeBy(cell);
    const Held previous = cell;
    if (value.isNull() && value.cleared < 0 && old >= 0)
        value.cleared = old;
    cell = narrowed(route, std::move(value), type);
    if (type.shape == Shape::Owner && old >= 0 && old != made)
        endManaged(route, previous, node);
}

void Walker::recordAssignment(Route& route, const Held& place, const Held& value, const Node& node)
{
    const int whole = objectPassed(route, pointerAt(place.object));
    const Object& target = m_world.objects[whole < 0 ? place.object : whole];
    if (target.kind == ObjectKind::Buffer || target.kind == ObjectKind::Foreign ||
        (target.kind == ObjectKind::Made &&
         (target.id.empty() || route.statuses[whole].life != Life::Held)))
        return;
    Step step = stepAt(node, "set_" + node.text);
    const std::string resource = resourceFor(whole < 0 ? place.object : whole);
    step.action = Assign{{resource, place.field.substr(1)}, valueOf(route, value, nullptr)};
    m_draft.add(route, std::move(step));
}

void Walker::copyCells(Route& route, const Held& to, const Held& from)
{
    if (from.sort != Sort::Pointer)
        return;
    for (const auto& [cell, held] : cellsIn(route, from.object, from.field))
        route.cells[{to.object, to.field + cell.second.substr(from.field.size())}] = held;
    fill(route, to, m_world.taintOf(route, from, 0));
}

void Walker::fill(Route& route, const Held& buffer, Taint taint)
{
    if (buffer.sort != Sort::Pointer)
        return;
    Status& status = route.statuses[buffer.object];
    status.taint = std::max(status.taint, taint);
    status.isBlank = false;
    const bool isGlobal = buffer.object < m_self && m_file.variables[buffer.object].isGlobal;
    const Object& object = m_world.objects[buffer.object];
    const bool isLent =
        object.kind == ObjectKind::Foreign ||
        (object.kind == ObjectKind::Made && object.maker == Maker::Library && !object.isOwned) ||
        std::ranges::any_of(route.cells, [&](const auto& cell) {
            return cell.second.object == buffer.object && cell.first.first < m_self &&
                   m_file.variables[cell.first.first].isGlobal;
        });
    if (taint == Taint::Bytes && !m_input.ambient && (isGlobal || isLent))
        m_input.ambient = &m_file.routines[m_file.entry].body;
}

Held Walker::newBuffer(Route& route, Status status, std::string name)
{
    const int object = m_world.addObject({.kind = ObjectKind::Buffer, .name = std::move(name)});
    route.statuses[object] = std::move(status);
    return pointerAt(object);
}

} // namespace assay::lifting
