#include "engine/static_gates/plan_index.h"

namespace assay {

Place CallSite::place(const std::string& parameter) const
{
    return {PlaceKind::Step, step.id, parameter};
}

const Value* CallSite::valueOf(std::string_view parameter) const
{
    const Argument* argument = call.argument(parameter);
    return argument ? &argument->value : nullptr;
}

const Argument* CallSite::passing(std::string_view resource) const
{
    for (const Argument& argument : call.arguments) {
        const auto* whole = std::get_if<value::Resource>(&argument.value);
        if (whole && whole->resource == resource)
            return &argument;
    }
    return nullptr;
}

const std::string* CallSite::firstResourceBut(std::string_view resource) const
{
    for (const Parameter& parameter : function.parameters) {
        const Value* value = valueOf(parameter.name);
        const std::string* id = value ? resourceOf(*value) : nullptr;
        if (id && *id != resource)
            return id;
    }
    return nullptr;
}

const Fact* CallSite::ownership() const
{
    const Argument* through = passing(call.binds);
    const Fact* filled =
        through ? function.contract.find(through->parameter, Property::Filled) : nullptr;
    return filled ? filled : function.contract.first<claim::ReturnsOwned>();
}

PlanIndex::PlanIndex(const Plan& plan) : m_plan(plan), m_steps(allSteps(plan.body))
{
    for (std::size_t number = 0; number < plan.resources.size(); ++number)
        m_resourceNumbers.emplace(plan.resources[number].id, number);
    for (std::size_t order = 0; order < m_steps.size(); ++order) {
        const Step* each = m_steps[order];
        m_order.emplace(each->id, order);
        if (each->call() && !each->call()->binds.empty())
            m_binders.emplace(each->call()->binds, each);
        if (const auto call = site(each))
            m_calls.push_back(*call);
    }
}

const Step* PlanIndex::step(std::string_view id) const
{
    const std::size_t order = orderOf(id);
    return order < m_steps.size() ? m_steps[order] : nullptr;
}

std::size_t PlanIndex::orderOf(std::string_view step) const
{
    const auto found = m_order.find(step);
    return found == m_order.end() ? m_steps.size() : found->second;
}

std::optional<std::size_t> PlanIndex::resourceNumber(std::string_view id) const
{
    const auto found = id.empty() ? m_resourceNumbers.end() : m_resourceNumbers.find(id);
    return found == m_resourceNumbers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<CallSite> PlanIndex::site(const Step* step) const
{
    const Call* call = step ? step->call() : nullptr;
    const Function* function = call ? m_plan.function(call->function) : nullptr;
    return function ? std::optional(CallSite{*step, *call, *function}) : std::nullopt;
}

const Step* PlanIndex::binderOf(std::string_view resource) const
{
    const auto found = m_binders.find(resource);
    return found == m_binders.end() ? nullptr : found->second;
}

} // namespace assay
