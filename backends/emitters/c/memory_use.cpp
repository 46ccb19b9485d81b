#include "backends/emitters/c/memory_use.h"

namespace assay::source {
namespace {

// A value that the library gets. The parameter is null for a field or a variadic argument.
struct Handover {
    const Value* value = nullptr;
    const Function* function = nullptr;
    const Parameter* parameter = nullptr;
};

std::vector<Handover> handoversIn(const Plan& plan)
{
    std::vector<Handover> found;
    for (const Step* step : allSteps(plan.body)) {
        if (const auto* assign = std::get_if<Assign>(&step->action))
            found.push_back({&assign->value});
        if (const auto* put = std::get_if<Put>(&step->action))
            found.push_back({&put->value});
        if (!step->call())
            continue;
        const Function* function = plan.function(step->call()->function);
        for (const Argument& argument : step->call()->arguments)
            found.push_back({&argument.value, function, function->parameter(argument.parameter)});
    }
    return found;
}

bool pointsInto(const Scratch* cursor, const std::string& id)
{
    return cursor != nullptr && cursor->kind == ScratchKind::Pointer && cursor->startsFrom == id;
}

bool fillsOnly(const Handover& handover)
{
    return handover.parameter != nullptr &&
           std::ranges::any_of(handover.function->contract.facts, [&](const Fact& fact) {
               const auto* capacity = std::get_if<claim::Capacity>(&fact.claim);
               return capacity && capacity->buffer == handover.parameter->name && !fact.isGuess();
           });
}

bool isAlwaysWanted(const Sequence& steps, const std::string& id)
{
    const auto namesIt = [&](const Value* value) {
        const std::string* named = scratchOf(*value) ? scratchOf(*value) : resourceOf(*value);
        return named != nullptr && *named == id;
    };
    const auto wantsIt = [&](const Sequence* inner) { return isAlwaysWanted(*inner, id); };
    return std::ranges::any_of(steps, [&](const Step& step) {
        return !isOptional(step) && (std::ranges::any_of(valuesOf(step), namesIt) ||
                                     std::ranges::any_of(childrenOf(step), wantsIt));
    });
}

bool hasOptionalStep(const Sequence& steps)
{
    return std::ranges::any_of(steps, [](const Step& step) {
        return isOptional(step) || std::ranges::any_of(childrenOf(step), [](const Sequence* inner) {
                   return hasOptionalStep(*inner);
               });
    });
}

} // namespace

bool isOnlyForOptionalSteps(const Plan& plan, const std::string& id)
{
    return hasOptionalStep(plan.body) && !isAlwaysWanted(plan.body, id);
}

bool isBuffer(const Scratch& scratch)
{
    return scratch.kind == ScratchKind::Bytes || scratch.kind == ScratchKind::Filled;
}

bool isMadeOnDemand(const Plan& plan, const Scratch& scratch)
{
    if (scratch.kind == ScratchKind::Bytes)
        return !scratch.element.empty() || isOnlyForOptionalSteps(plan, scratch.id);
    return scratch.kind != ScratchKind::Size && scratch.kind != ScratchKind::Pointer;
}

bool needsCopy(const Plan& plan, const Slice& slice)
{
    if (slice.origin == SliceOrigin::Sample) // so that it ends where its memory ends
        return true;
    if (slice.kind != SliceKind::Bytes)
        return slice.kind == SliceKind::CString;
    return std::ranges::any_of(handoversIn(plan), [&](const Handover& handover) {
        const std::string* cursor = scratchOf(*handover.value);
        const auto* input = std::get_if<value::Input>(handover.value);
        const bool carriesIt = (input && input->slice == slice.id) ||
                               (cursor && pointsInto(plan.scratchNamed(*cursor), slice.id));
        return carriesIt && (!handover.parameter || !handover.parameter->type.isConst);
    });
}

bool isOnlyOutput(const Plan& plan, const Scratch& buffer)
{
    const auto mayRead = [&](const Handover& handover) {
        const std::string* id = scratchOf(*handover.value);
        if (!id || std::holds_alternative<value::CapacityOf>(*handover.value))
            return false;
        return pointsInto(plan.scratchNamed(*id), buffer.id) ||
               (*id == buffer.id && !fillsOnly(handover));
    };
    return plan.rawBlocks.empty() && std::ranges::none_of(handoversIn(plan), mayRead);
}

bool isHeldByPointer(const Resource& resource)
{
    return resource.storage == Storage::Handle || resource.storage == Storage::OutParam;
}

bool isPassedByAddress(const Resource& resource, const Type& parameter)
{
    return parameter.indirection == resource.type.indirection + 1 &&
           // `void *` takes the pointer itself, even if a typedef hides its star.
           !(parameter.base == BaseType::Void && parameter.indirection == 1);
}

Type typeOf(const Scratch& scratch)
{
    if (isBuffer(scratch) && !scratch.element.empty())
        return typeFromSpelling("void *");
    if (isBuffer(scratch))
        return typeFromSpelling("unsigned char *");
    if (scratch.kind == ScratchKind::Path)
        return typeFromSpelling("char *", "char");
    if (scratch.kind == ScratchKind::Stream)
        return typeFromSpelling("FILE *");
    if (scratch.kind == ScratchKind::Descriptor)
        return typeFromSpelling("int");
    if (!scratch.cType.empty()) {
        Type named = typeFromSpelling(scratch.cType);
        named.kind = scratch.kind == ScratchKind::Pointer ? TypeKind::Pointer : named.kind;
        return named;
    }
    if (scratch.kind == ScratchKind::Size)
        return typeFromSpelling("size_t");
    return typeFromSpelling(scratch.owns ? "unsigned char *" : "const unsigned char *");
}

} // namespace assay::source
