#include "backends/emitters/c/stubs.h"
#include "backends/emitters/c/types.h"
#include "backends/interpreter/lowering.h"

namespace assay::interpreter {
namespace {

Word kindOf(CallbackUse use)
{
    switch (use) {
    case CallbackUse::Observe:
        return STUB_OBSERVE;
    case CallbackUse::Supply:
        return STUB_SUPPLY;
    case CallbackUse::Allocate:
        return STUB_ALLOCATE;
    case CallbackUse::Reallocate:
        return STUB_REALLOCATE;
    case CallbackUse::Release:
        return STUB_RELEASE;
    default:
        return STUB_ESCAPE;
    }
}

// Only numbers and pointers to them are ever read, so the shape of anything else is not needed.
code_parameter lowerParameter(const Lowering& lowering, const Type& type)
{
    if (type.isInteger())
        return {0, lowering.variables.shapeOfValue(type)};
    const auto pointee = type.indirection == 1 ? source::outTypeOf(type) : std::nullopt;
    if (pointee && pointee->isInteger())
        return {1, lowering.variables.shapeOfValue(*pointee)};
    return {0, pointerShape};
}

// From 1.
Word numberOfParameter(const Function& function, const std::string& name)
{
    if (name.empty())
        return 0;
    return 1 + static_cast<Word>(&required(function.parameter(name), name) -
                                 function.parameters.data());
}

Word lowerBuffer(Lowering& lowering, const Function& function, const std::string& pointer,
                 const std::string& length)
{
    const Type& type = required(function.parameter(pointer), pointer).type;
    requirePart(source::holdsPointer(type), pointer);
    const auto element = type.isBytePointer() ? std::nullopt : source::outTypeOf(type);
    return lowering.code.add(
        code_buffer{numberOfParameter(function, pointer), numberOfParameter(function, length),
                    element ? lowering.variables.shapeOfObject(*element).size : 1});
}

std::vector<Word> buffersOf(Lowering& lowering, const Stub& stub)
{
    const Function& signature = stub.signature;
    std::vector<Word> buffers;
    if (stub.use == CallbackUse::Supply) {
        for (const auto& [buffer, capacity] : signature.contract.all<claim::Capacity>())
            buffers.push_back(lowerBuffer(lowering, signature, buffer, capacity));
        requirePart(!buffers.empty(), stub.id);
    } else if (stub.use == CallbackUse::Observe) {
        for (const auto& [buffer, length] : signature.contract.all<claim::Length>())
            buffers.push_back(lowerBuffer(lowering, signature, buffer, length));
        for (const Parameter& parameter : signature.parameters) {
            if (parameter.type.isBytePointer() &&
                signature.contract.has(parameter.name, Property::NulTerminated))
                buffers.push_back(lowerBuffer(lowering, signature, parameter.name, ""));
        }
    }
    return buffers;
}

void addParameters(Lowering& lowering, const Stub& stub, code_stub& lowered)
{
    std::vector<Word> parameters;
    std::vector<Word> factors;
    bool sawVoidPointer = false;
    for (const Parameter& parameter : stub.signature.parameters) {
        const Type& type = parameter.type;
        parameters.push_back(lowering.code.add(lowerParameter(lowering, type)));
        if (type.isInteger())
            factors.push_back(parameters.size());
        if (type.indirection == 1 && (type.base == BaseType::Void || !sawVoidPointer))
            lowered.memory = parameters.size();
        sawVoidPointer = sawVoidPointer || (type.indirection == 1 && type.base == BaseType::Void);
    }
    if (stub.use == CallbackUse::Reallocate && !factors.empty()) // any before is the old size
        factors = {factors.back()};
    const bool needsMemory =
        stub.use == CallbackUse::Reallocate || stub.use == CallbackUse::Release;
    requirePart(lowered.memory != 0 || !needsMemory, stub.id);
    lowered.parameters = lowering.code.addList(parameters);
    lowered.factors = lowering.code.addList(factors);
}

void addResult(Lowering& lowering, const Stub& stub, code_stub& lowered)
{
    if (stub.signature.returns.isVoid())
        return;
    const Shape shape = lowering.variables.shapeOfValue(stub.signature.returns);
    if (shape.type_class == CLASS_RECORD) // the trampoline returns it zeroed
        return;
    lowered.result = shape;
    const bool makesResult = stub.use == CallbackUse::Allocate ||
                             stub.use == CallbackUse::Reallocate || stub.returnsCount;
    if (!makesResult)
        lowered.returns = lowering.values.converted(
            lowering.values.constant(stub.returns.empty() ? "0" : stub.returns), shape);
}

} // namespace

Word lowerStubs(Lowering& lowering)
{
    std::vector<Word> stubs;
    for (const auto& [stub, trampoline] : lowering.values.stubs()) {
        code_stub lowered{.kind = kindOf(stub->use),
                          .trampoline = trampoline,
                          .buffers = lowering.code.addList(buffersOf(lowering, *stub)),
                          .may_jump = source::mayJump(*stub),
                          .count_through = numberOfParameter(stub->signature, stub->countThrough)};
        if (stub->use == CallbackUse::Supply)
            lowered.cursor = lowering.variables.cursor(stub->source).number;
        addParameters(lowering, *stub, lowered);
        addResult(lowering, *stub, lowered);
        stubs.push_back(lowering.code.add(lowered));
    }
    return lowering.code.addList(stubs);
}

} // namespace assay::interpreter
