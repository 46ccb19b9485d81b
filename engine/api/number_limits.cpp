#include "engine/api/number_limits.h"

#include "model/match.h"

namespace assay {
namespace {

using flow::Firmness;
using flow::Relation;

NumberLimits limitsFrom(const flow::Limit& limit)
{
    Interval allowed;
    if (limit.relation == Relation::AtLeast || limit.relation == Relation::Equal)
        allowed.min = limit.constant;
    if (limit.relation == Relation::AtMost || limit.relation == Relation::Equal)
        allowed.max = limit.constant;
    if (limit.firmness == Firmness::Asserted)
        return {.asserted = allowed};
    return {.enforced = limit.firmness == Firmness::Enforced ? allowed : Interval{},
            .compared = {limit.constant, limit.constant}};
}

class LimitCollector {
public:
    LimitCollector(const Surroundings& surroundings, std::vector<ParameterBehaviour>& parameters,
                   FieldUsages& fields)
        : m_surroundings(surroundings), m_parameters(parameters), m_fields(fields)
    {
    }

    void collect(const Operation& operation)
    {
        match(
            operation, [&](const flow::Limit& limit) { addOwn(limit); },
            [&](const flow::Copy& copy) {
                if (copy.from >= 0)
                    m_changed.insert(copy.to);
            },
            [&](const flow::Load& load) { m_loaded[load.to] = load.field; },
            [&](const flow::Invoke& call) { inherit(call); }, [](const auto&) {});
    }

private:
    void addOwn(const flow::Limit& limit)
    {
        if (limit.field.empty())
            addTo(limit.variable, limitsFrom(limit));
        else
            addToField(limit.field, limitsFrom(limit));
    }

    void inherit(const flow::Invoke& call)
    {
        const Behaviour* callee = m_surroundings.callee(call);
        for (std::size_t index = 0;
             callee && index < std::min(call.arguments.size(), callee->parameters.size()); ++index)
            addTo(call.arguments[index], callee->parameters[index].limits);
    }

    void addTo(Slot slot, const NumberLimits& limits)
    {
        if (slot >= 0 && slot < static_cast<Slot>(m_parameters.size()))
            m_parameters[slot].limits.add(
                m_changed.contains(slot) ? NumberLimits{.compared = limits.compared} : limits);
        else if (const auto loaded = m_loaded.find(slot); loaded != m_loaded.end())
            addToField(loaded->second, limits);
    }

    // A field goes through many states, and an assertion is about one of them.
    void addToField(const std::string& field, NumberLimits limits)
    {
        limits.asserted = {};
        if (!field.empty())
            m_fields[m_surroundings.fieldNumber(field)].limits.add(limits);
    }

    const Surroundings& m_surroundings;
    std::vector<ParameterBehaviour>& m_parameters;
    FieldUsages& m_fields;
    std::set<Slot> m_changed;
    std::map<Slot, std::string> m_loaded;
};

} // namespace

void addNumberLimits(const Body& body, const Surroundings& surroundings,
                     std::vector<ParameterBehaviour>& parameters, FieldUsages& fields)
{
    LimitCollector collector(surroundings, parameters, fields);
    for (const Operation& operation : body.operations)
        collector.collect(operation);
}

} // namespace assay
