#include "engine/static_gates/plan_index.h"

#include "model/match.h"

namespace assay {
namespace {

template <class Item>
Item pointerAt(const std::unordered_map<std::string_view, Item>& items, std::string_view id)
{
    const auto found = items.find(id);
    return found == items.end() ? nullptr : found->second;
}

PlanIndex::Steps stepsAt(const auto& lists, std::string_view id)
{
    const auto found = lists.find(id);
    return found == lists.end() ? PlanIndex::Steps() : PlanIndex::Steps(found->second);
}

const std::string* resourceTested(const Condition& condition)
{
    if (const auto* test = std::get_if<condition::Created>(&condition))
        return &test->resource;
    const auto* test = std::get_if<condition::NotCreated>(&condition);
    return test ? &test->resource : nullptr;
}

} // namespace

bool endsResource(const Call& call, std::string_view resource)
{
    return call.destroys == resource || std::ranges::count(call.alsoDestroys, resource) > 0;
}

std::vector<const std::string*> resourcesNamedBy(const Step& step)
{
    std::vector<const std::string*> named;
    named.reserve(8);
    match(
        step.action,
        [&](const Call& call) {
            for (const auto* list : {&call.guards, &call.alsoDestroys, &call.handsOver}) {
                for (const std::string& id : *list)
                    named.push_back(&id);
            }
            for (const std::string* id : {&call.binds, &call.destroys})
                named.push_back(id->empty() ? nullptr : id);
        },
        [&](const Assign& assign) { named.push_back(&assign.target.resource); },
        [&](const Put& put) { named.push_back(resourceOf(put.target)); },
        [&](const Choice& choice) { named.push_back(resourceTested(choice.when)); },
        [](const auto&) {});
    for (const Value* value : valuesOf(step))
        named.push_back(resourceOf(*value));
    std::erase(named, nullptr);
    return named;
}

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
    if (const Fact* owned = filled ? filled : function.contract.first<claim::ReturnsOwned>())
        return owned;
    for (const Fact& fact : function.contract.facts) {
        const auto* has = std::get_if<claim::Has>(&fact.claim);
        if (has && has->property == Property::Referenced)
            return &fact;
    }
    return nullptr;
}

bool CallSite::lends() const
{
    return function.returns.isReference ||
           (function.contract.first<claim::ReturnsBorrowed>() && !ownership());
}

const Fact* CallSite::taking(std::string_view parameter) const
{
    const Fact* always = function.contract.find(parameter, Property::TakenOver);
    return always ? always : function.contract.find(parameter, Property::TakenOnSuccess);
}

PlanIndex::PlanIndex(const Plan& plan) : m_plan(plan)
{
    for (std::size_t number = 0; number < plan.resources.size(); ++number)
        m_resourceNumbers.emplace(plan.resources[number].id, number);
    for (const Slice& each : plan.slices)
        m_slices.emplace(each.id, &each);
    for (const Scratch& each : plan.scratch)
        m_scratch.emplace(each.id, &each);
    for (const Stub& each : plan.stubs) {
        m_stubs.emplace(each.id, &each);
        m_hasEscapeStub = m_hasEscapeStub || each.use == CallbackUse::Escape;
    }
    for (const auto& [key, function] : plan.functions) {
        if (function.form == CallForm::Destructor && function.parameters.size() == 1)
            m_destructors.push_back(&function);
    }
    addSteps(plan.body, nullptr);
    for (const Step* each : m_steps) {
        const auto* put = std::get_if<Put>(&each->action);
        if (const std::string* id = put ? resourceOf(put->target) : nullptr)
            m_binders.emplace(*id, each);
    }
}

void PlanIndex::addSteps(const Sequence& sequence, const Step* parent)
{
    for (const Step& each : sequence) {
        const Call* call = each.call();
        Standing standing{.order = m_steps.size(),
                          .parent = parent,
                          .sequence = &sequence,
                          .function = call ? m_plan.function(call->function) : nullptr};
        m_order.emplace(each.id, standing.order);
        m_steps.push_back(&each);
        if (call && !call->binds.empty())
            m_binders.emplace(call->binds, &each);
        if (call && standing.function)
            m_calls.push_back({each, *call, *standing.function});
        addUses(each);
        for (const Sequence* child : childrenOf(each))
            addSteps(*child, &each);
        standing.end = m_steps.size();
        m_standings.emplace(&each, standing);
    }
}

void PlanIndex::addUses(const Step& step)
{
    const auto add = [&](auto& lists, const std::string* id) {
        if (!id)
            return;
        std::vector<const Step*>& users = lists[*id];
        if (users.empty() || users.back() != &step)
            users.push_back(&step);
    };
    for (const std::string* id : resourcesNamedBy(step))
        add(m_resourceUsers, id);
    for (const Value* value : valuesOf(step)) {
        add(m_scratchUsers, scratchOf(*value));
        add(m_stepReaders, stepOf(*value));
    }
    if (const auto* put = std::get_if<Put>(&step.action))
        add(m_scratchUsers, scratchOf(put->target));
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
    if (!call)
        return std::nullopt;
    const auto standing = m_standings.find(step);
    const Function* function =
        standing == m_standings.end() ? m_plan.function(call->function) : standing->second.function;
    return function ? std::optional(CallSite{*step, *call, *function}) : std::nullopt;
}

const Resource* PlanIndex::resource(std::string_view id) const
{
    const auto found = m_resourceNumbers.find(id);
    return found == m_resourceNumbers.end() ? nullptr : &m_plan.resources[found->second];
}

const Slice* PlanIndex::slice(std::string_view id) const
{
    return pointerAt(m_slices, id);
}

const Scratch* PlanIndex::scratch(std::string_view id) const
{
    return pointerAt(m_scratch, id);
}

const Stub* PlanIndex::stub(std::string_view id) const
{
    return pointerAt(m_stubs, id);
}

const Step* PlanIndex::binderOf(std::string_view resource) const
{
    return pointerAt(m_binders, resource);
}

PlanIndex::Steps PlanIndex::usersOfResource(std::string_view id) const
{
    return stepsAt(m_resourceUsers, id);
}

PlanIndex::Steps PlanIndex::usersOfScratch(std::string_view id) const
{
    return stepsAt(m_scratchUsers, id);
}

PlanIndex::Steps PlanIndex::readersOfStep(std::string_view id) const
{
    return stepsAt(m_stepReaders, id);
}

const Function* PlanIndex::destructorOf(const Type& type) const
{
    const auto found = std::ranges::find_if(m_destructors, [&](const Function* each) {
        const Type& ended = each->parameters.front().type;
        return type.resolved.empty() ? sameBase(type, ended) : type.resolved == ended.resolved;
    });
    return found == m_destructors.end() ? nullptr : *found;
}

const Step* PlanIndex::loopAround(const Step& step) const
{
    const Step* outer = parentOf(step);
    while (outer && !std::holds_alternative<Loop>(outer->action))
        outer = parentOf(*outer);
    return outer;
}

bool PlanIndex::isInside(const Step& step, const Step& outer) const
{
    return orderOf(step) > orderOf(outer) && orderOf(step) < endOf(outer);
}

} // namespace assay
