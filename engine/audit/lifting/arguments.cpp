// What a route holds as the values of a plan, and what the source shows of buffers beyond those.
#include "engine/api/api_reader.h"
#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/walker.h"
#include "engine/static_gates/lifted_marks.h"

#include <span>

namespace assay::lifting {
namespace {

std::optional<std::size_t> positionOf(const Invocation& call, const std::string& parameter)
{
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        if (call.parameter(at) == parameter)
            return at;
    }
    return std::nullopt;
}

const Held* heldAt(const Route& route, const Held& address)
{
    const auto cell = route.cells.find({address.object, address.field});
    return address.sort == Sort::Pointer && cell != route.cells.end() ? &cell->second : nullptr;
}

} // namespace

// The made object that an argument is, or is the address of a pointer to. Else -1.
int Walker::objectPassed(const Route& route, const Held& argument) const
{
    if (m_world.madeBy(argument) >= 0)
        return argument.object;
    const Held* inner = heldAt(route, argument);
    return inner ? m_world.madeBy(*inner) : -1;
}

std::string Walker::sliceNamed(const std::string& id, SliceKind kind)
{
    if (!m_lift.plan.slice(id))
        m_lift.plan.slices.push_back({.id = id,
                                      .kind = kind,
                                      .remainder = kind == SliceKind::Bytes,
                                      .origin = kind == SliceKind::Bytes     ? SliceOrigin::Front
                                                : kind == SliceKind::CString ? SliceOrigin::Whole
                                                                             : SliceOrigin::Hash});
    return id;
}

// For a struct of the harness's, which callees fill.
std::string Walker::resourceFor(int index)
{
    Object& object = m_world.objects[index];
    if (object.id.empty()) {
        object.id = freshId(object.name);
        m_lift.names[object.id] = verbatim(object.name);
        m_lift.plan.resources.push_back({object.id, object.type, Storage::Out});
    }
    return object.id;
}

Value Walker::valueOf(Route& route, const Held& held, const Node* written)
{
    if (held.sort == Sort::Text && !route.files.contains(held.text))
        return value::Text{held.text};
    if (held.sort == Sort::Function && held.function->number < 0)
        return value::Constant{held.function->text};
    if (held.sort == Sort::Pointer)
        return pointerValue(route, held);
    if (held.sort == Sort::Number && !held.text.empty())
        return value::Constant{held.text};
    if (held.isNull() && written &&
        (typeOf(*written).shape == Shape::Pointer || written->text == "NULL"))
        return value::Null{};
    if (held.isConstant())
        return value::Number{std::to_string(held.amount.offset)};
    const std::optional<Value>& known = m_world.terms[held.amount.term].value;
    if (held.sort == Sort::Number && known && held.amount.offset == 0)
        return *known;
    if (held.sort == Sort::Number && held.taint == Taint::Bytes)
        return value::Input{sliceNamed("input_number", SliceKind::U64)};
    return value::Unrecognised{"expression", written ? printed(*written) : ""};
}

Value Walker::pointerValue(Route& route, const Held& held)
{
    const int passed = objectPassed(route, held);
    if (passed >= 0 && m_world.isMissing(route, passed))
        return passed == held.object ? Value(value::Null{}) : value::Out{};
    if (passed >= 0 && !m_world.objects[passed].id.empty())
        return value::Resource{m_world.objects[passed].id};
    const Object& object = m_world.objects[held.object];
    if (object.kind == ObjectKind::Made && !object.id.empty() && held.field.starts_with('.'))
        return value::Field{object.id, held.field.substr(1)};
    if (const std::optional<Value>& known = m_world.terms[object.term].value;
        known && held.field.empty())
        return *known;
    const Status& status = route.statuses[held.object];
    const bool isArray = held.object < m_self &&
                         m_file.types[m_file.variables[held.object].type].shape == Shape::Array;
    if (held.object < m_self && !isArray)
        return addressValue(route, held);
    const bool holdsInput = m_world.taintOf(route, held) == Taint::Bytes;
    if (holdsInput && !object.isTemporary)
        return value::Input{status.isUnterminated ? "input"
                                                  : sliceNamed("input_text", SliceKind::CString)};
    const auto [known, isNew] = m_scratch.try_emplace(held.object);
    if (isNew) {
        Scratch scratch{known->second = freshId(object.name.empty() ? "buffer" : object.name)};
        if (status.capacity && status.capacity->term == 0 && status.capacity->offset > 0)
            scratch.capacity = static_cast<std::uint64_t>(status.capacity->offset);
        if (holdsInput) {
            scratch.kind = ScratchKind::Path;
            scratch.startsFrom = "input";
        }
        m_lift.plan.scratch.push_back(std::move(scratch));
    }
    return value::Scratch{known->second};
}

Value Walker::addressValue(Route& route, const Held& held)
{
    const Shape shape = m_file.types[m_file.variables[held.object].type].shape;
    const Held* inner = heldAt(route, held);
    if (inner && inner->sort == Sort::Pointer && inner->object >= m_self && held.field.empty())
        return pointerValue(route, *inner);
    if (shape == Shape::Number || shape == Shape::Pointer)
        return value::Out{};
    const std::string id = resourceFor(held.object);
    return held.field.starts_with('.') ? Value(value::Field{id, held.field.substr(1)})
                                       : value::Resource{id};
}

void Walker::pass(Invocation& call)
{
    const bool mayAssign =
        call.node.callee == parsed::Callee::Undeclared && (m_isCxx || isInCapitals(call.node.text));
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const Held& held = call.arguments[at];
        const Node& written = call.node.parts[at];
        Value value = valueOf(call.route, held, &written);
        if (isCleared(call.route, held) && !m_world.objects[held.cleared].id.empty() &&
            finalityOf(call.function->symbol) == Finality::None) {
            value = value::Resource{m_world.objects[held.cleared].id};
            call.call.markers.push_back(mark::of(mark::nulled, call.parameter(at)));
        }
        if (held.sort == Sort::Unset && !mayAssign && !call.route.isRare &&
            written.form != Form::Opaque)
            call.call.markers.push_back(mark::of(mark::unset, call.parameter(at)));
        if (held.function && held.function->number >= 0) {
            const std::string id = "on_" + held.function->text;
            if (!m_lift.plan.stub(id))
                m_lift.plan.stubs.push_back(
                    {.id = id, .signature = {.symbol = held.function->text}});
            value = value::Callback{id};
        }
        call.call.arguments.push_back({call.parameter(at), std::move(value)});
    }
}

// Without a declaration, or names in it, the arguments show what pairs up.
void Walker::guessBuffers(Invocation& call)
{
    const auto isOfInput = [&](const Held& held) {
        return held.sort == Sort::Pointer &&
               call.route.statuses[held.object].taint == Taint::Bytes &&
               call.route.statuses[held.object].capacity;
    };
    for (std::size_t at = 0; at + 1 < call.arguments.size() && !call.declared; ++at) {
        const Held& buffer = call.arguments[at];
        const Held& size = call.arguments[at + 1];
        if (buffer.sort != Sort::Pointer || !call.route.statuses[buffer.object].capacity ||
            typeOf(call.node.parts[at]).elementSize != 1)
            continue;
        const std::string& name = call.parameter(at + 1);
        const bool isItsLength =
            size.sort == Sort::Number && size.taint == Taint::Size &&
            (isOfInput(buffer) || std::ranges::none_of(call.arguments, isOfInput));
        const bool isNamedSo = speaksOf(name, Topic::Length) && size.taint != Taint::Size;
        const Claim claim = isOfInput(buffer) ? Claim(claim::Length{call.parameter(at), name})
                                              : claim::Capacity{call.parameter(at), name};
        if (isItsLength || isNamedSo)
            call.function->contract.learn({claim, FactSource::Guessed});
    }
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const Held& held = call.arguments[at];
        const Parameter& parameter = call.function->parameters[at];
        const bool isUnexplained =
            !call.declared || (parameter.name == unnamedParameter(at) && parameter.type.isText() &&
                               parameter.type.isConst);
        if (isUnexplained && held.sort == Sort::Pointer &&
            call.route.statuses[held.object].isUnterminated &&
            typeOf(call.node.parts[at]).type.isText() && !isMeasured(call, at) &&
            finalityOf(call.function->symbol) == Finality::None && !isInCapitals(call.node.text))
            call.function->contract.learn(
                {claim::Has{call.parameter(at), Property::NulTerminated}, FactSource::Guessed});
    }
}

// A struct may hold a buffer and its size in fields that are named alike: `next_out`, `avail_out`.
void Walker::checkFields(Route& route, const Node& at, const Held& record)
{
    if (record.sort != Sort::Pointer)
        return;
    const auto fields = cellsIn(route, record.object, record.field);
    for (const auto& [bufferCell, buffer] : fields) {
        for (const auto& [sizeCell, size] :
             buffer.sort == Sort::Pointer ? std::span(fields) : std::span(fields).first(0)) {
            const std::string& name = sizeCell.second;
            if (size.sort == Sort::Number && name.starts_with('.') &&
                speaksOf(name, Topic::Length) && name.rfind('.') == 0 &&
                sharedWords(name, bufferCell.second) > 0 && exceeds(route, buffer, size.amount))
                recordExcess(route,
                             {.parts = {{Form::Constant, bufferCell.second.substr(1)},
                                        {Form::Constant, name.substr(1)}},
                              .file = at.file,
                              .line = at.line},
                             buffer.object);
        }
    }
}

// Whether another argument may tell where this one ends.
bool Walker::isMeasured(const Invocation& call, std::size_t buffer) const
{
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const Held* inner = heldAt(call.route, call.arguments[at]);
        const Held& held = inner ? *inner : call.arguments[at];
        const bool isNumber = held.sort == Sort::Number && !held.isNull() && held.text.empty();
        if (at != buffer && (held.object == call.arguments[buffer].object ||
                             (isNumber && (held.taint != Taint::None || at == buffer + 1))))
            return true;
    }
    return false;
}

void Walker::checkBuffers(Invocation& call)
{
    for (const Fact& fact : call.function->contract.facts) {
        const auto at = positionOf(call, subjectOf(fact.claim));
        if (!at)
            continue;
        const Held& buffer = call.arguments[*at];
        const auto* length = std::get_if<claim::Length>(&fact.claim);
        const auto* room = std::get_if<claim::Capacity>(&fact.claim);
        if (const auto size = positionOf(call, length ? length->length
                                               : room ? room->capacity
                                                      : ""))
            checkPair(call, fact, *at, *size);
        if (fact.claim == Claim(claim::Has{call.parameter(*at), Property::NulTerminated}) &&
            buffer.sort == Sort::Pointer && buffer.field.empty() &&
            call.route.statuses[buffer.object].isUnterminated &&
            call.route.statuses[buffer.object].life != Life::Released &&
            !(fact.isGuess() && isMeasured(call, *at))) {
            call.call.arguments[*at].value = value::Input{"input"};
            call.shown.push_back(call.parameter(*at));
        }
    }
}

void Walker::checkPair(Invocation& call, const Fact& fact, std::size_t buffer, std::size_t size)
{
    const Held& memory = call.arguments[buffer];
    const Held* inner = heldAt(call.route, call.arguments[size]);
    const Held& count = inner ? *inner : call.arguments[size];
    const Type& type = call.function->parameters[buffer].type;
    if (memory.sort != Sort::Pointer)
        return;
    // Many functions only report a length through its address. Those that may need more room
    // than they are given read it first, and have no other size to go by.
    const bool isReadFirst =
        !fact.isGuess() ||
        !hasWord(
            call.function->symbol,
            "crypto crypt encrypt decrypt cipher digest sign seal final update hash hmac aead");
    const bool hasOtherSize =
        fact.isGuess() && std::ranges::any_of(call.arguments, [&](const Held& each) {
            return each.sort == Sort::Number &&
                   each.amount == call.route.statuses[memory.object].capacity;
        });
    const bool isOneOfResults =
        fact.isGuess() && std::ranges::count_if(call.arguments, [&](const Held& each) {
                              return heldAt(call.route, each) &&
                                     heldAt(call.route, each)->sort == Sort::Unset;
                          }) > 1;
    if (inner && count.sort == Sort::Unset && isReadFirst && !hasOtherSize && !isOneOfResults)
        call.call.markers.push_back(mark::of(mark::unsetSize, call.parameter(size)));
    const bool countsBytes = call.declared ? type.isBytePointer() : true;
    if (count.sort == Sort::Number && countsBytes && exceeds(call.route, memory, count.amount)) {
        call.call.markers.push_back(
            mark::of(mark::exceeds, call.parameter(size) + " " + call.parameter(buffer)));
        call.route.statuses[memory.object].capacity.reset(); // once is enough to say so
    }
}

} // namespace assay::lifting
