#include "backends/emitters/c/variable_refusals.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/types.h"
#include "backends/emitters/c/value_refusals.h"
#include "backends/emitters/source/grammar.h"
#include "engine/emit/slicing.h"
#include "model/message/texts/emit.def"

namespace assay::source {
namespace {

// What is read from it bit by bit must not change meanwhile, as a piece does.
void checkSource(const Plan& plan, const std::string& source, const Place& place)
{
    const Slice* slice = plan.slice(source);
    require(slice && !slice->fixedWidth() && slice->origin != SliceOrigin::Piece,
            text::emitSource(place.id, source), place);
}

} // namespace

void checkType(const Plan& plan, const std::string& name, const Place& place)
{
    require(plan.target.language == Language::Cxx ? isCxxTypeName(name) : isTypeName(name),
            text::emitNotType(name), place);
}

void checkSignature(const Plan& plan, const Function& function, const Place& place)
{
    const auto check = [&](const Type& type) {
        checkType(plan, type.name, place);
        if (type.isReference) // whose spelling may come from its pointee
            checkType(plan, asPointer(type).name, place);
    };
    check(function.returns);
    for (const Parameter& parameter : function.parameters)
        check(parameter.type);
}

void checkSlice(const Plan& plan, const Slice& slice, const Place& place)
{
    require(slice.kind.known().has_value(), text::emitUnknownSliceKind(slice.id, slice.kind.word()),
            place);
    if (isCutFromFront(slice)) {
        require(slice.fixedWidth() || slice.remainder || slice.maxLength > 0,
                text::emitSliceUnbounded(slice.id), place);
        return;
    }
    const bool isDrawnNumber =
        slice.origin == SliceOrigin::Hash || slice.origin == SliceOrigin::Turn;
    require(isDrawnNumber == slice.fixedWidth().has_value(),
            text::emitOriginKind(slice.id, slice.kind.word(), wordFor(slice.origin)), place);
    if (slice.origin == SliceOrigin::Sample)
        require(!slice.samples.empty(), text::emitNoSamples(slice.id), place);
    if (slice.origin == SliceOrigin::Piece)
        checkSource(plan, slice.source, place);
}

void checkResource(const Plan& plan, const Resource& resource, const Place& place)
{
    const Type& type = resource.type;
    require(resource.storage != Storage::Object || !holdsPointer(type),
            text::emitObjectStorage(resource.id), place);
    checkType(plan, type.name, place);
    require(!type.isVoid(), text::emitVoidObject(resource.id), place);
    if (isHeldByPointer(resource))
        require((holdsPointer(type) && !isArray(type)) || type.base == BaseType::Unknown,
                text::emitHandleNotPointer(resource.id, type.name), place);
    for (const auto& [field, expression] : resource.initialFields) {
        require(isField(field), text::emitNotField(field), place);
        require(isExpression(expression), text::emitNotExpression(expression), place);
    }
}

void checkScratch(const Plan& plan, const Scratch& scratch, const Place& place)
{
    if (!scratch.element.empty())
        checkType(plan, scratch.element, place);
    if (scratch.kind == ScratchKind::Bytes)
        return;
    if (!scratch.cType.empty())
        checkType(plan, scratch.cType, place);
    if (scratch.startsFrom.empty())
        return;
    const Slice* slice = plan.slice(scratch.startsFrom);
    const Scratch* buffer = plan.scratchNamed(scratch.startsFrom);
    const bool isCursor = scratch.kind == ScratchKind::Size || scratch.kind == ScratchKind::Pointer;
    require(slice ? !slice->fixedWidth() : isCursor && buffer && isBuffer(*buffer),
            text::emitScratchStart(scratch.id, scratch.startsFrom), place);
}

void checkStub(const Plan& plan, const Stub& stub, const Place& place)
{
    checkSignature(plan, stub.signature, place);
    if (!stub.returns.empty())
        checkConstants(plan, {stub.returns}, place);
    if (stub.use == CallbackUse::Supply && !stub.source.empty())
        checkSource(plan, stub.source, place);
}

} // namespace assay::source
