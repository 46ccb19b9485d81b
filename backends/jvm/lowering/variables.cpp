#include "backends/jvm/lowering/variables.h"

#include "backends/emitters/c/refusals.h"
#include "backends/jvm/lowering/conversions.h"
#include "engine/emit/slicing.h"
#include "model/message/texts/emit.def"
#include "model/message/texts/java_emit.def"

#include <limits>

namespace assay::java {
namespace {

constexpr std::uint64_t largestArray = std::numeric_limits<std::int32_t>::max();

// Where a slice that is cut from the front starts, if the input is long enough.
std::uint64_t offsetOf(const Plan& plan, const Slice& slice)
{
    std::uint64_t offset = 0;
    for (const Slice* earlier : cuttingOrder(plan)) {
        if (earlier == &slice)
            break;
        offset += std::min(appetiteOf(*earlier).most, largestArray);
    }
    return offset;
}

// Each slice with no salt takes one number of the stream, and a wide one two.
std::int32_t positionInStream(const Plan& plan, const Slice& slice)
{
    std::int32_t position = 0;
    for (const Slice* earlier = plan.slices.data(); earlier != &slice; ++earlier) {
        if (isDrawnInOrder(*earlier))
            position += earlier->kind == SliceKind::U64 ? 2 : 1;
    }
    return position;
}

JavaTerm noBytes()
{
    return {Operation::NewArray, bytesType, {}, {intTerm(0)}};
}

JavaTerm zeroOf(const std::string& type)
{
    return isPrimitive(type) ? numberAs(type, intTerm(0)).value_or(JavaTerm()) : nullTerm(type);
}

} // namespace

JavaTerm sizeTerm(std::uint64_t size)
{
    return intTerm(static_cast<std::int32_t>(std::min(size, largestArray)));
}

JavaTerm saltTerm(std::uint32_t salt)
{
    return salt > largestArray ? longTerm(salt) : sizeTerm(salt);
}

std::string checkedErasure(const Type& type, const Place& place)
{
    std::string erased = erasureOf(type);
    source::require(isErasedType(erased), text::javaEmitNotType(type.name), place);
    return erased;
}

JavaVariables::JavaVariables(const Plan& plan)
    : m_plan(plan), m_locals{{.id = "data", .type = bytesType, .isConstant = true}}
{
    for (const Step* step : allSteps(plan.body)) {
        for (const Value* value : valuesOf(*step)) {
            if (const auto* result = std::get_if<value::ResultOf>(value))
                m_readResults.insert(result->step);
        }
    }
}

JavaTerm JavaVariables::add(JavaLocal local)
{
    m_locals.push_back(std::move(local));
    return read(static_cast<int>(m_locals.size()) - 1);
}

JavaTerm JavaVariables::read(int local) const
{
    return {.operation = Operation::Local,
            .type = m_locals[static_cast<std::size_t>(local)].type,
            .local = local};
}

template <class Make>
JavaTerm JavaVariables::localFor(const Place& place, Make make)
{
    if (const auto known = m_known.find(place); known != m_known.end())
        return read(known->second);
    JavaTerm start = make();
    const bool isSlice = place.kind == PlaceKind::Slice;
    if (start.operation == Operation::Local)
        return start;
    const bool isConstant = isSlice && m_plan.slice(place.id)->origin != SliceOrigin::Piece;
    JavaTerm local = add({place.id, start.type,
                          place.kind == PlaceKind::Step ? std::nullopt : std::optional(place),
                          start, isConstant});
    m_known.emplace(place, local.local);
    return local;
}

const Slice& JavaVariables::sliceNamed(const std::string& id, const Place& place) const
{
    const Slice* slice = m_plan.slice(id);
    source::require(slice != nullptr, text::emitUnknownSlice(id), place);
    return *slice;
}

JavaTerm JavaVariables::cut(const Slice& slice) const
{
    const JavaTerm data = read(inputLocal);
    const std::uint64_t most = slice.maxLength == 0 ? largestArray : slice.maxLength;
    if (slice.origin == SliceOrigin::Piece)
        return noBytes();
    if (slice.origin == SliceOrigin::Window)
        return helperTerm(bytesType, "window", {data, sizeTerm(most), saltTerm(slice.salt)});
    if (slice.origin == SliceOrigin::Sample) {
        JavaTerm samples{Operation::Spread, stringType + "[]"};
        std::ranges::transform(slice.samples, std::back_inserter(samples.operands), byteCharacters);
        return helperTerm(bytesType, "sample", {saltTerm(slice.salt), samples});
    }
    const bool isWhole = slice.origin == SliceOrigin::Whole;
    const std::uint64_t offset = isWhole ? 0 : offsetOf(m_plan, slice);
    const std::uint64_t longest = m_plan.knobs.maxLength;
    if ((slice.remainder && !isWhole) || most >= (longest == 0 ? largestArray : longest))
        return offset == 0 ? data : helperTerm(bytesType, "rest", {data, sizeTerm(offset)});
    return helperTerm(bytesType, "part", {data, sizeTerm(offset), sizeTerm(most)});
}

JavaTerm JavaVariables::bytes(const std::string& slice, const Place& place)
{
    const Slice& named = sliceNamed(slice, place);
    source::require(!named.fixedWidth(), text::emitSliceIsNumber(slice), place);
    return localFor({PlaceKind::Slice, slice}, [&] { return cut(named); });
}

JavaTerm JavaVariables::drawn(const Slice& slice) const
{
    const std::size_t width = slice.fixedWidth().value_or(0);
    if (isCutFromFront(slice))
        return helperTerm("long", "littleEndian",
                          {read(inputLocal), sizeTerm(offsetOf(m_plan, slice)), sizeTerm(width)});
    const bool isWide = width == sizeof(std::uint64_t);
    JavaTerm bits =
        isDrawnInOrder(slice)
            ? helperTerm("long", isWide ? "wideOption" : "option",
                         {intTerm(positionInStream(m_plan, slice))})
            : helperTerm("long", isHashed(slice) ? "draw" : "drawThisTurn", {saltTerm(slice.salt)});
    if (slice.sparse)
        bits = helperTerm("long", "sparse", {bits});
    return isWide ? bits : helperTerm("long", "u" + std::to_string(width * 8), {bits});
}

JavaTerm JavaVariables::number(const std::string& slice, const Place& place)
{
    const Slice& named = sliceNamed(slice, place);
    source::require(named.fixedWidth().has_value(), text::emitSliceNotNumber(slice), place);
    if (named.origin == SliceOrigin::Turn)
        return drawn(named);
    return localFor({PlaceKind::Slice, slice}, [&] { return drawn(named); });
}

JavaTerm JavaVariables::pieceStart(const Slice& piece)
{
    const Place key{PlaceKind::Slice, piece.id, "start"};
    if (!m_known.contains(key))
        m_known[key] =
            add({piece.id + "_start", "int", Place{PlaceKind::Slice, piece.id}, intTerm(0)}).local;
    return read(m_known.at(key));
}

JavaTerm JavaVariables::resource(const std::string& id, const Place& place)
{
    const Place own{PlaceKind::Resource, id};
    return localFor(own, [&] {
        const Resource* resource = m_plan.resource(id);
        source::require(resource != nullptr, text::emitUnknownResource(id), place);
        const std::string type = checkedErasure(resource->type, own);
        source::require(!isPrimitive(type), text::javaEmitPrimitiveResource(id, type), own);
        source::require(resource->initialFields.empty(), text::javaEmitNoFields(), own);
        return nullTerm(type);
    });
}

JavaTerm JavaVariables::result(const std::string& step, const Place& place)
{
    return localFor({PlaceKind::Step, step}, [&] {
        const Step* giver = m_plan.step(step);
        source::require(giver != nullptr, text::emitUnknownStep(step), place);
        if (std::holds_alternative<Attempt>(giver->action) ||
            std::holds_alternative<Advance>(giver->action))
            return booleanTerm(false);
        const Call* call = giver->call();
        const Function* function = call ? m_plan.function(call->function) : nullptr;
        source::require(function && erasureOf(function->returns) != "void",
                        text::emitNoResult(step), place);
        return zeroOf(checkedErasure(function->returns, place));
    });
}

std::optional<JavaTerm> JavaVariables::made(const Scratch& scratch, const std::string& type)
{
    const Place place{PlaceKind::Scratch, scratch.id};
    const JavaTerm capacity = sizeTerm(scratch.capacity);
    if (scratch.kind == ScratchKind::Bytes)
        return bufferAs(type, std::stoi(capacity.text));
    const bool isEmpty = scratch.startsFrom.empty();
    const Slice* slice = m_plan.slice(scratch.startsFrom);
    source::require(isEmpty || (slice && slice->origin != SliceOrigin::Piece),
                    text::emitSource(scratch.id, scratch.startsFrom), place);
    const JavaTerm content = isEmpty ? noBytes() : bytes(scratch.startsFrom, place);
    if (scratch.kind == ScratchKind::Path)
        return fileAs(type, content);
    if (scratch.kind == ScratchKind::Filled) {
        const JavaTerm filled = helperTerm(bytesType, "filled", {capacity, content});
        return type == bytesType ? filled : bytesAs(type, filled);
    }
    source::require(scratch.kind == ScratchKind::Stream,
                    text::javaEmitScratchKind(scratch.id, wordFor(scratch.kind)), place);
    const std::optional<JavaTerm> sink = isEmpty ? sinkAs(type) : std::nullopt;
    return sink ? sink : bytesAs(type, content);
}

JavaTerm JavaVariables::scratch(const std::string& id, const std::string& wanted,
                                const Place& place)
{
    const Place own{PlaceKind::Scratch, id};
    return localFor(own, [&] {
        const Scratch* scratch = m_plan.scratchNamed(id);
        source::require(scratch != nullptr, text::emitUnknownScratch(id), place);
        const std::string type =
            scratch->cType.empty() ? wanted : checkedErasure({.name = scratch->cType}, own);
        const std::optional<JavaTerm> start = made(*scratch, type);
        if (!start)
            throw EmitRefused(text::javaEmitScratchType(id, wordFor(scratch->kind), type), own);
        return *start;
    });
}

} // namespace assay::java
