#include "backends/interpreter/variables.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/types.h"
#include "backends/interpreter/thunk.h"
#include "engine/emit/slicing.h"
#include "model/message/texts/interpret.def"

#include <limits>

namespace assay::interpreter {
namespace {

constexpr Word endless = std::numeric_limits<Word>::max();
constexpr Shape intShape{CLASS_WHOLE, sizeof(int), 1};

Word kindOfNumber(const Slice& slice)
{
    if (isDrawnInOrder(slice))
        return VARIABLE_STREAM_NUMBER;
    if (slice.origin == SliceOrigin::Front)
        return VARIABLE_FRONT_NUMBER;
    return slice.origin == SliceOrigin::Turn ? VARIABLE_TURN_NUMBER : VARIABLE_SALTED_NUMBER;
}

} // namespace

Message tooLarge()
{
    return text::interpretTooLarge(int{MOST_ARGUMENTS}, int{MOST_DEPTH}, int{MOST_ATTEMPTS});
}

void requirePart(bool isThere, const std::string& id)
{
    if (!isThere)
        throw Refusal(text::interpretUnknownPart(id));
}

Variables::Variables(const Plan& plan, const ThunkProgram& program, CodeWriter& code)
    : m_plan(plan), m_program(program), m_code(code)
{
    for (const Step* step : allSteps(plan.body))
        requirePart(m_steps.emplace(step->id, step).second, step->id);
    Word taken = 0;
    Word drawn = 0;
    for (const Slice* slice : cuttingOrder(plan)) {
        if (isDrawnInOrder(*slice)) {
            m_offsets[slice] = drawn;
            drawn += slice->kind == SliceKind::U64 ? 2 : 1;
        } else {
            m_offsets[slice] = taken;
            taken += std::min(appetiteOf(*slice).most, endless - taken);
        }
    }
}

const LinkedThunk& Variables::thunk(const std::string& key) const
{
    if (const LinkedThunk* found = m_program.find(key))
        return *found;
    throw Refusal(text::interpretNoThunk(key));
}

Shape Variables::shapeOfValue(const Type& type) const
{
    if (type.isPointer() || source::isArray(type))
        return pointerShape;
    if (const LinkedThunk* found = m_program.find(typeKey(type.name)))
        return found->shape;
    const LinkedThunk* resolved = m_program.find(typeKey(type.resolved));
    const std::string key = typeKey(source::spellingOf(type));
    return resolved && !m_program.find(key) ? resolved->shape : thunk(key).shape;
}

Shape Variables::shapeOfObject(const Type& type) const
{
    if (!source::isArray(type))
        return shapeOfValue(type);
    return {CLASS_RECORD, thunk(typeKey(type.name)).shape.size};
}

const Step& Variables::step(const std::string& id) const
{
    const auto found = m_steps.find(id);
    requirePart(found != m_steps.end(), id);
    return *found->second;
}

const Function& Variables::functionOf(const Step& step) const
{
    const std::string& key = required(step.call(), step.id).function;
    return required(m_plan.function(key), key);
}

template <class Make>
Variable Variables::remembered(Named& named, const std::string& id, Make make)
{
    if (const auto found = named.find(id); found != named.end()) {
        requirePart(found->second.number != 0, id); // it is made from itself
        return found->second;
    }
    named[id] = {};
    const Variable made = make();
    return named[id] = made;
}

Variable Variables::slice(const std::string& id)
{
    return remembered(m_slices, id, [&] {
        const Slice& slice = required(m_plan.slice(id), id);
        requirePart(slice.kind.known().has_value(), id);
        return slice.fixedWidth() ? numberSlice(slice) : byteSlice(slice);
    });
}

Variable Variables::resource(const std::string& id)
{
    return remembered(m_resources, id, [&] {
        const Resource& resource = required(m_plan.resource(id), id);
        if (source::isHeldByPointer(resource))
            return block(pointerShape);
        return resource.storage == Storage::Object ? object(resource.type)
                                                   : block(shapeOfObject(resource.type));
    });
}

Variable Variables::scratch(const std::string& id)
{
    return remembered(m_scratch, id, [&] {
        const Scratch& scratch = required(m_plan.scratchNamed(id), id);
        const auto fromSlice = [&](Word kind, Word size, const Shape& shape) {
            return add({.kind = kind, .size = size, .source = sourceNamed(scratch.startsFrom)},
                       shape);
        };
        const Word bytes =
            scratch.capacity *
            (scratch.element.empty() ? 1 : shapeOfObject(typeFromSpelling(scratch.element)).size);
        switch (scratch.kind) {
        case ScratchKind::Size:
            return block(shapeOfValue(source::typeOf(scratch)));
        case ScratchKind::Pointer:
            return add({.kind = VARIABLE_BLOCK, .size = sizeof(Word), .owns = scratch.owns},
                       pointerShape);
        case ScratchKind::Filled:
            return fromSlice(VARIABLE_FILLED, bytes, pointerShape);
        case ScratchKind::Path:
            return fromSlice(VARIABLE_PATH, 0, pointerShape);
        case ScratchKind::Stream:
            return fromSlice(VARIABLE_STREAM, 0, pointerShape);
        case ScratchKind::Descriptor:
            return fromSlice(VARIABLE_DESCRIPTOR, 0, intShape);
        default:
            return add({.kind = VARIABLE_BLOCK, .size = bytes}, pointerShape);
        }
    });
}

Variable Variables::result(const std::string& stepId)
{
    return remembered(m_results, stepId, [&] {
        const Step& made = step(stepId);
        if (!made.call())
            return block(intShape);
        const Function& function = functionOf(made);
        requirePart(!function.returns.isVoid(), stepId);
        if (shapeOfCall(m_plan, *made.call(), function).placement == Placement::OnHeap)
            return block(pointerShape);
        return source::isArray(function.returns) ? block(pointerShape) : object(function.returns);
    });
}

Variable Variables::out(const std::string& stepId, const std::string& parameter)
{
    return remembered(m_outs, stepId + "." + parameter, [&] {
        const Function& function = functionOf(step(stepId));
        const auto type =
            source::outTypeOf(required(function.parameter(parameter), parameter).type);
        return block(shapeOfObject(required(type ? &*type : nullptr, parameter)));
    });
}

Variable Variables::text(const std::string& text)
{
    const Word texts = m_code.addList({m_code.addBytes(text)});
    return add({.kind = VARIABLE_TEXT, .size = text.size() + 1, .texts = texts}, pointerShape);
}

Variable Variables::cursor(const std::string& sliceId)
{
    return add({.kind = VARIABLE_CURSOR, .source = sourceNamed(sliceId)}, pointerShape);
}

Variable Variables::block(const Shape& shape)
{
    return add({.kind = VARIABLE_BLOCK, .size = shape.size}, shape);
}

const Variable* Variables::findResource(const std::string& id) const
{
    return m_resources.contains(id) ? &m_resources.at(id) : nullptr;
}

const Variable* Variables::findScratch(const std::string& id) const
{
    return m_scratch.contains(id) ? &m_scratch.at(id) : nullptr;
}

code_variable& Variables::declaration(const Variable& variable)
{
    return m_declarations[variable.number - 1];
}

Word Variables::write()
{
    std::vector<Word> nodes;
    nodes.reserve(m_declarations.size());
    for (const code_variable& declaration : m_declarations)
        nodes.push_back(m_code.add(declaration));
    return m_code.addList(nodes);
}

Variable Variables::add(const code_variable& declaration, const Shape& shape)
{
    m_declarations.push_back(declaration);
    return {m_declarations.size(), shape};
}

Variable Variables::object(const Type& type)
{
    const Variable made = block(shapeOfObject(type));
    if (const LinkedThunk* destructor = m_program.find(destroyKey(type));
        destructor && made.shape.type_class == CLASS_RECORD)
        declaration(made).destructor = destructor->number;
    return made;
}

Variable Variables::numberSlice(const Slice& slice)
{
    const Word width = slice.fixedWidth().value_or(0);
    return add({.kind = kindOfNumber(slice),
                .size = width,
                .offset = m_offsets.at(&slice),
                .salt = slice.salt,
                .is_sparse = slice.sparse},
               {CLASS_WHOLE, width, 0});
}

Variable Variables::byteSlice(const Slice& slice)
{
    code_variable made{.kind = VARIABLE_FRONT_BYTES,
                       .size = slice.maxLength,
                       .salt = slice.salt,
                       .is_terminated = slice.kind == SliceKind::CString};
    if (slice.origin == SliceOrigin::Whole) {
        made.size = slice.maxLength == 0 ? endless : slice.maxLength;
    } else if (slice.origin == SliceOrigin::Window) {
        made.kind = VARIABLE_WINDOW;
    } else if (slice.origin == SliceOrigin::Piece) {
        made.kind = VARIABLE_PIECE;
        made.source = sourceNamed(slice.source);
        requirePart(made.source != 0, slice.id);
    } else if (slice.origin == SliceOrigin::Sample) {
        requirePart(!slice.samples.empty(), slice.id);
        std::vector<Word> samples;
        for (const std::string& sample : slice.samples)
            samples.push_back(m_code.addBytes(sample));
        made.kind = VARIABLE_SAMPLE;
        made.texts = m_code.addList(samples);
        made.is_copy = 1;
    } else {
        made.offset = m_offsets.at(&slice);
        made.size = appetiteOf(slice).most;
    }
    return add(made, pointerShape);
}

Word Variables::sourceNamed(const std::string& sliceId)
{
    if (sliceId.empty())
        return 0;
    const Variable source = slice(sliceId);
    requirePart(source.shape.type_class == CLASS_POINTER, sliceId);
    return source.number;
}

} // namespace assay::interpreter
