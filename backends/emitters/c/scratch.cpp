#include "backends/emitters/c/scratch.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/source/escaping.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

// From here up calloc maps fresh pages, which cost nothing until they are touched.
constexpr std::uint64_t smallestMapped = std::uint64_t{1} << 20;

bool isStandingBuffer(const Plan& plan, const Scratch& scratch)
{
    return scratch.kind == ScratchKind::Bytes && !isMadeOnDemand(plan, scratch);
}

bool isOnHeap(const Plan& plan, const Scratch& scratch)
{
    return isStandingBuffer(plan, scratch) &&
           (scratch.capacity == 0 || scratch.capacity >= smallestMapped);
}

bool isStaticArray(const Plan& plan, const Scratch& scratch)
{
    return isStandingBuffer(plan, scratch) && !isOnHeap(plan, scratch);
}

Operand madeOnDemand(const Scratch& scratch, const Variables& variables)
{
    const std::string& slice = scratch.startsFrom;
    const bool isEmpty = slice.empty() || scratch.kind == ScratchKind::Bytes;
    const std::string content =
        isEmpty ? "NULL, 0" : variables.slice(slice).text + ", " + variables.length(slice).text;
    if (!isBuffer(scratch)) {
        const char* maker = scratch.kind == ScratchKind::Path     ? "fuzz_file"
                            : scratch.kind == ScratchKind::Stream ? "fuzz_stream"
                                                                  : "fuzz_descriptor";
        return {fmt::format("{}({})", maker, content), typeOf(scratch)};
    }
    const std::string size = unsignedLiteral(scratch.capacity) +
                             (scratch.element.empty() ? "" : " * sizeof(" + scratch.element + ")");
    return {isEmpty ? "fuzz_zeroed(" + size + ")"
                    : fmt::format("fuzz_filled({}, {})", size, content),
            typeFromSpelling("void *")};
}

std::string startingSize(const Plan& plan, const Scratch& scratch, const Variables& variables)
{
    if (scratch.startsFrom.empty())
        return unsignedLiteral(scratch.capacity);
    if (plan.slice(scratch.startsFrom))
        return variables.length(scratch.startsFrom).text;
    return capacityOf(plan, *plan.scratchNamed(scratch.startsFrom), variables);
}

Block setupOf(const Plan& plan, const Scratch& scratch, const Variables& variables)
{
    const std::string& name = variables.scratch(scratch.id).text;
    if (isMadeOnDemand(plan, scratch))
        return {store(name, converted(madeOnDemand(scratch, variables), typeOf(scratch),
                                      variables.language()))};
    if (isStaticArray(plan, scratch) && !isOnlyOutput(plan, scratch))
        return {simple(fmt::format("memset({0}, 0, sizeof({0}))", name))};
    if (scratch.kind == ScratchKind::Size)
        return {store(name, startingSize(plan, scratch, variables))};
    if (scratch.kind != ScratchKind::Pointer || scratch.owns || scratch.startsFrom.empty())
        return {};
    const Operand& start = plan.slice(scratch.startsFrom) ? variables.slice(scratch.startsFrom)
                                                          : variables.scratch(scratch.startsFrom);
    return {store(name, converted(start, typeOf(scratch), variables.language()))};
}

void setStartingValue(const Plan& plan, const Resource& resource, Variables& variables)
{
    Local& local = variables.local(variables.resource(resource.id).text);
    // It may have to be declared far above the optional step that pays for clearing it.
    if (local.zero == "{0}" && isOnlyForOptionalSteps(plan, resource.id) &&
        resource.storage != Storage::Object) {
        local.zero.clear();
        local.setup.push_back(simple(fmt::format("memset(&{0}, 0, sizeof({0}))", local.name)));
    }
    for (const auto& [field, expression] : resource.initialFields) {
        const std::string target = local.name + "." + field;
        local.setup.push_back(simple(
            target + " = " +
            (variables.isCxx() ? cast("decltype(" + target + ")", expression) : expression)));
    }
    local.setup = standingFor(*local.place, std::move(local.setup));
}

} // namespace

void Acquisition::allocate(const Operand& variable, const std::string& call, const Place& place,
                           Language language)
{
    const std::string memory =
        converted({call, typeFromSpelling("void *")}, *variable.type, language);
    // While nothing is held yet, there is nothing to clean up.
    const Statement giveUp = freed.empty() ? simple("return 0") : statement(Form::Leave);
    append(block, standingFor(place, {store(variable.text, memory),
                                      ifThen("!" + variable.text, {giveUp})}));
    freed.push_back(variable);
}

std::string capacityOf(const Plan& plan, const Scratch& scratch, const Variables& variables)
{
    return isStaticArray(plan, scratch) ? "sizeof(" + variables.scratch(scratch.id).text + ")"
                                        : unsignedLiteral(scratch.capacity);
}

void setStartingValues(const Plan& plan, Variables& variables)
{
    for (const Scratch& scratch : plan.scratch) {
        Local& local = variables.local(variables.scratch(scratch.id).text);
        local.setup = standingFor(*local.place, setupOf(plan, scratch, variables));
        if (isMadeOnDemand(plan, scratch))
            local.timing = Timing::FirstUse;
        if (isStaticArray(plan, scratch)) {
            local.declaration =
                fmt::format("{} unsigned char {}[{}]",
                            variables.isCxx() ? "alignas(16) static" : "static _Alignas(16)",
                            local.name, scratch.capacity);
            local.zero.clear();
        }
    }
    for (const Resource& resource : plan.resources) {
        if (!isHeldByPointer(resource) && !variables.isBoxed(resource.id))
            setStartingValue(plan, resource, variables);
    }
}

void acquireScratch(const Plan& plan, const Variables& variables, const Words& used,
                    Acquisition& acquisition)
{
    for (const Scratch& scratch : plan.scratch) {
        const Operand& variable = variables.scratch(scratch.id);
        if (used.contains(variable.text) && isOnHeap(plan, scratch))
            acquisition.allocate(variable, "calloc(" + unsignedLiteral(scratch.capacity) + ", 1)",
                                 {PlaceKind::Scratch, scratch.id}, variables.language());
    }
    for (const Scratch& scratch : plan.scratch) {
        const Operand& variable = variables.scratch(scratch.id);
        if (scratch.kind == ScratchKind::Pointer && scratch.owns && used.contains(variable.text))
            acquisition.freed.push_back(variable);
    }
}

} // namespace assay::source
