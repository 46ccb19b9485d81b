#include "tests/support/plan_builder.h"

namespace assay::test {

Function function(std::string returns, std::string symbol,
                  const std::vector<std::pair<std::string, std::string>>& parameters, Role role,
                  const std::vector<Claim>& claims)
{
    Function made{.symbol = std::move(symbol),
                  .header = "sample.h",
                  .returns = typeFromSpelling(std::move(returns)),
                  .role = role};
    for (const auto& [type, name] : parameters)
        made.parameters.push_back({name, typeFromSpelling(type)});
    for (const Claim& claim : claims)
        made.contract.facts.push_back({claim});
    return made;
}

Type classType(const std::string& name, std::vector<std::string> bases)
{
    Type type = typeFromSpelling(name, name);
    type.base = BaseType::Record;
    type.bases = std::move(bases);
    return type;
}

Type referenceTo(const Type& type)
{
    Type reference = pointerTo(type);
    reference.name.back() = '&';
    reference.isReference = true;
    return reference;
}

CallBuilder::CallBuilder(std::string id, const Function& function, const std::vector<Value>& values)
    : m_id(std::move(id)), m_call{.function = function.key()}
{
    for (std::size_t index = 0; index < values.size(); ++index)
        m_call.arguments.push_back({function.parameters.at(index).name, values[index]});
}

CallBuilder& CallBuilder::binds(std::string resource)
{
    m_call.binds = std::move(resource);
    return *this;
}

CallBuilder& CallBuilder::destroys(std::string resource)
{
    m_call.destroys = std::move(resource);
    return *this;
}

CallBuilder& CallBuilder::guardedBy(std::string resource)
{
    m_call.guards.push_back(std::move(resource));
    return *this;
}

CallBuilder& CallBuilder::alsoDestroys(std::string resource)
{
    m_call.alsoDestroys.push_back(std::move(resource));
    return *this;
}

CallBuilder& CallBuilder::handsOver(std::string resource)
{
    m_call.handsOver.push_back(std::move(resource));
    return *this;
}

CallBuilder& CallBuilder::once()
{
    m_call.once = true;
    return *this;
}

Step loop(std::string id, int maxTurns, Sequence body)
{
    return {std::move(id), Loop{maxTurns, std::move(body)}};
}

Step when(std::string id, Condition condition, Sequence then, Sequence otherwise)
{
    return {std::move(id), Choice{std::move(condition), std::move(then), std::move(otherwise)}};
}

Step leave(std::string id, ExitScope scope)
{
    return {std::move(id), Exit{scope}};
}

Step optionalStep(std::string id, Sequence steps, int oneIn, std::uint32_t salt)
{
    return when(std::move(id), condition::Sometimes{oneIn, salt}, std::move(steps));
}

Step attemptStep(std::string id, Sequence body, std::vector<std::string> catches)
{
    return {std::move(id), Attempt{std::move(body), std::move(catches)}};
}

Step putStep(std::string id, Value target, Value value)
{
    return {std::move(id), Put{std::move(target), std::move(value)}};
}

Step advanceStep(std::string id, std::string piece, Value count)
{
    return {std::move(id), Advance{std::move(piece), std::move(count)}};
}

PlanBuilder::PlanBuilder(std::string name)
{
    m_plan.name = std::move(name);
    m_plan.target = {.name = "sample", .publicHeaders = {"sample.h"}};
}

PlanBuilder& PlanBuilder::target(Target target)
{
    m_plan.target = std::move(target);
    return *this;
}

PlanBuilder& PlanBuilder::declare(const std::vector<Function>& functions)
{
    for (const Function& each : functions)
        m_plan.functions[each.key()] = each;
    return *this;
}

PlanBuilder& PlanBuilder::input(std::string id, SliceKind kind)
{
    Slice slice{std::move(id), kind};
    slice.remainder = !slice.fixedWidth();
    m_plan.slices.push_back(std::move(slice));
    return *this;
}

PlanBuilder& PlanBuilder::resource(std::string id, std::string type, Storage storage)
{
    m_plan.resources.push_back({std::move(id), typeFromSpelling(std::move(type)), storage});
    return *this;
}

PlanBuilder& PlanBuilder::resource(Resource resource)
{
    m_plan.resources.push_back(std::move(resource));
    return *this;
}

PlanBuilder& PlanBuilder::slice(Slice slice)
{
    m_plan.slices.push_back(std::move(slice));
    return *this;
}

PlanBuilder& PlanBuilder::stub(Stub stub)
{
    m_plan.stubs.push_back(std::move(stub));
    return *this;
}

PlanBuilder& PlanBuilder::scratch(Scratch scratch)
{
    m_plan.scratch.push_back(std::move(scratch));
    return *this;
}

PlanBuilder& PlanBuilder::body(Sequence steps)
{
    m_plan.body = std::move(steps);
    return *this;
}

} // namespace assay::test
