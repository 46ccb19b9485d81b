#include "engine/edit/wiring.h"

#include "engine/api/vocabulary.h"
#include "engine/edit/identifiers.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"

namespace assay {

const Parameter* sizeParameterOf(const Function& function, const Parameter& buffer)
{
    for (const claim::Length& pair : function.contract.all<claim::Length>()) {
        if (pair.buffer == buffer.name)
            return function.parameter(pair.length);
    }
    for (const claim::Capacity& pair : function.contract.all<claim::Capacity>()) {
        if (pair.buffer == buffer.name)
            return function.parameter(pair.capacity);
    }
    const auto at = std::ranges::find(function.parameters, buffer);
    if (!buffer.type.isBytePointer() || function.parameters.end() - at < 2 ||
        !at[1].type.isInteger())
        return nullptr;
    return speaksOf(at[1].name, Topic::Length) ? &at[1] : nullptr;
}

bool hasCapacity(const Scratch& scratch)
{
    return scratch.kind == ScratchKind::Bytes || scratch.kind == ScratchKind::Filled;
}

void forgetResource(Call& call, const std::string& resource)
{
    for (auto* ids : {&call.guards, &call.alsoDestroys, &call.handsOver})
        std::erase(*ids, resource);
    if (call.destroys == resource)
        call.destroys.clear();
}

Wiring::Wiring(Plan& plan, const Function& function, Call& call, std::vector<LiveResource> live)
    : m_plan(plan), m_function(function), m_call(call), m_live(std::move(live))
{
}

// The resource that it replaces takes its guard with it.
void Wiring::pass(const Parameter& parameter, Value value)
{
    const Argument* old = m_call.argument(parameter.name);
    const std::string replaced = old && resourceOf(old->value) ? *resourceOf(old->value) : "";
    putArgument(m_call, parameter.name, std::move(value));
    const auto stillPasses = [&](const Argument& each) {
        return resourceOf(each.value) && *resourceOf(each.value) == replaced;
    };
    if (replaced.empty() || std::ranges::any_of(m_call.arguments, stillPasses))
        return;
    forgetResource(m_call, replaced);
    if (m_call.binds == replaced)
        m_call.binds.clear();
}

void Wiring::passResource(const Parameter& parameter, const Resource& resource)
{
    const Argument* old = m_call.argument(parameter.name);
    const bool fills = m_function.contract.has(parameter.name, Property::Filled) ||
                       (old && old->value == Value(value::Resource{m_call.binds}));
    pass(parameter, value::Resource{resource.id});
    if (fills) {
        m_call.binds = resource.id;
        return;
    }
    const Parameter* released = releasingParameter(m_function, resource);
    if (released && released->name == parameter.name)
        m_call.destroys = resource.id;
    if (m_function.contract.has(parameter.name, Property::TakenOnSuccess) &&
        std::ranges::count(m_call.handsOver, resource.id) == 0)
        m_call.handsOver.push_back(resource.id);
    const auto live = std::ranges::find(m_live, resource.id, &LiveResource::resource);
    const bool needsGuard = live == m_live.end() || live->needsGuard;
    if (needsGuard && std::ranges::count(m_call.guards, resource.id) == 0)
        m_call.guards.push_back(resource.id);
}

void Wiring::passSlice(const Parameter& parameter, const std::string& slice)
{
    if (m_plan.slice(slice)->fixedWidth())
        pass(parameter, value::Input{slice});
    else
        passBuffer(parameter, slice, value::Input{slice}, value::LengthOf{slice});
    for (const claim::End& pair : m_function.contract.all<claim::End>()) {
        const Parameter* end = m_function.parameter(pair.end);
        if (end && pair.buffer == parameter.name)
            pass(*end, value::EndOf{slice});
    }
}

void Wiring::passScratch(const Parameter& parameter, const std::string& scratch)
{
    const Scratch declared = *m_plan.scratchNamed(scratch);
    if (hasCapacity(declared))
        passBuffer(parameter, scratch, value::Scratch{scratch}, value::CapacityOf{scratch});
    else if (m_plan.target.language == Language::Jvm)
        pass(parameter, value::Scratch{scratch});
    else if (const auto value = scratchArgument(declared, parameter.type))
        pass(parameter, *value);
}

void Wiring::passBuffer(const Parameter& parameter, const std::string& id, Value start, Value size)
{
    const auto variableFor = [&](const Parameter& taker, ScratchKind kind) {
        return value::ScratchAddress{declare({.id = taker.name,
                                              .kind = kind,
                                              .cType = pointeeOf(taker.type).name,
                                              .startsFrom = id})};
    };
    pass(parameter, parameter.type.indirection > 1 ? variableFor(parameter, ScratchKind::Pointer)
                                                   : std::move(start));
    if (const Parameter* sized = sizeParameterOf(m_function, parameter))
        pass(*sized,
             sized->type.isPointer() ? variableFor(*sized, ScratchKind::Size) : std::move(size));
}

std::string Wiring::declare(Scratch scratch)
{
    scratch.id = idFor(m_plan, scratch.id, "buffer");
    return m_plan.scratch.emplace_back(std::move(scratch)).id;
}

} // namespace assay
