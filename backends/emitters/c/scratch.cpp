#include "backends/emitters/c/scratch.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/source/escaping.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

// From here up calloc maps fresh pages, which cost nothing until they are touched.
constexpr std::uint64_t smallestMapped = std::uint64_t{1} << 20;

bool isOnHeap(const Scratch& scratch)
{
    return scratch.kind == ScratchKind::Bytes &&
           (scratch.capacity == 0 || scratch.capacity >= smallestMapped);
}

bool isStaticArray(const Scratch& scratch)
{
    return scratch.kind == ScratchKind::Bytes && !isOnHeap(scratch);
}

std::string startingSize(const Plan& plan, const Scratch& scratch, const Variables& variables)
{
    if (scratch.startsFrom.empty())
        return unsignedLiteral(scratch.capacity);
    if (plan.slice(scratch.startsFrom))
        return variables.length(scratch.startsFrom).text;
    return capacityOf(*plan.scratchNamed(scratch.startsFrom), variables);
}

Block setupOf(const Plan& plan, const Scratch& scratch, const Variables& variables)
{
    const std::string& name = variables.scratch(scratch.id).text;
    if (isStaticArray(scratch) && !isOnlyOutput(plan, scratch))
        return {simple(fmt::format("memset({0}, 0, sizeof({0}))", name))};
    if (scratch.kind == ScratchKind::Size)
        return {store(name, startingSize(plan, scratch, variables))};
    if (scratch.kind != ScratchKind::Pointer || scratch.owns || scratch.startsFrom.empty())
        return {};
    const Operand& start = plan.slice(scratch.startsFrom) ? variables.slice(scratch.startsFrom)
                                                          : variables.scratch(scratch.startsFrom);
    return {store(name, converted(start, typeOf(scratch)))};
}

} // namespace

void Acquisition::allocate(const Operand& variable, const std::string& call, const Place& place)
{
    // While nothing is held yet, there is nothing to clean up.
    const Statement giveUp = freed.empty() ? simple("return 0") : statement(Form::Leave);
    append(block,
           standingFor(place, {store(variable.text, call), ifThen("!" + variable.text, {giveUp})}));
    freed.push_back(variable);
}

std::string capacityOf(const Scratch& scratch, const Variables& variables)
{
    return isStaticArray(scratch) ? "sizeof(" + variables.scratch(scratch.id).text + ")"
                                  : unsignedLiteral(scratch.capacity);
}

void setStartingValues(const Plan& plan, Variables& variables)
{
    for (const Scratch& scratch : plan.scratch) {
        Local& local = variables.local(variables.scratch(scratch.id).text);
        local.setup = standingFor(*local.place, setupOf(plan, scratch, variables));
        if (isStaticArray(scratch)) {
            local.declaration = fmt::format("static _Alignas(16) unsigned char {}[{}]", local.name,
                                            scratch.capacity);
            local.zero.clear();
        }
    }
    for (const Resource& resource : plan.resources) {
        if (isHeldByPointer(resource))
            continue;
        Local& local = variables.local(variables.resource(resource.id).text);
        for (const auto& [field, expression] : resource.initialFields)
            local.setup.push_back(simple(fmt::format("{}.{} = {}", local.name, field, expression)));
        local.setup = standingFor(*local.place, std::move(local.setup));
    }
}

void acquireScratch(const Plan& plan, const Variables& variables, const Words& used,
                    Acquisition& acquisition)
{
    for (const Scratch& scratch : plan.scratch) {
        const Operand& variable = variables.scratch(scratch.id);
        if (isOnHeap(scratch) && used.contains(variable.text))
            acquisition.allocate(variable, "calloc(" + unsignedLiteral(scratch.capacity) + ", 1)",
                                 {PlaceKind::Scratch, scratch.id});
    }
    for (const Scratch& scratch : plan.scratch) {
        const Operand& variable = variables.scratch(scratch.id);
        if (scratch.kind == ScratchKind::Pointer && scratch.owns && used.contains(variable.text))
            acquisition.freed.push_back(variable);
    }
}

} // namespace assay::source
