#include "engine/api/uses.h"

#include "engine/api/number_limits.h"
#include "engine/api/results.h"
#include "engine/api/vocabulary.h"
#include "model/match.h"

namespace assay {
namespace {

using Kind = Origin::Kind;

// What a callee does to an argument, its caller does too. The others depend on order or ownership.
constexpr std::array inheritedUses{Use::Dereferenced, Use::Indexed, Use::ReadAsText,
                                   Use::Path,         Use::Format,  Use::Descriptor,
                                   Use::Asserted,     Use::Bounded, Use::Measures,
                                   Use::NullRejected, Use::Closed};

class UseCollector {
public:
    UseCollector(const Body& body, const Surroundings& surroundings, const ValueFlow& flow)
        : m_surroundings(surroundings), m_flow(flow), m_parameters(body.parameters.size())
    {
    }

    void collect(const Operation& operation)
    {
        match(
            operation, [&](const flow::Offset& sum) { offset(sum); },
            [&](const flow::Load& load) {
                mark(load.pointer, Use::Dereferenced);
                mark(load.pointer, Use::Read);
            },
            [&](const flow::Store& store) {
                mark(store.pointer, Use::Dereferenced);
                write(store.pointer, store.field.empty()); // one field is not the whole
                const int field = m_surroundings.fieldNumber(store.field);
                storeIn(store.value, field);
                if (store.counts && field != 0)
                    m_fields[field].add(Use::Counted);
            },
            [&](const flow::Invoke& call) { invoke(call); },
            [&](const flow::Test& test) { tested(test); },
            [&](const flow::Match& match) {
                forEach(match.value, [&](Usage& usage) {
                    (match.bitwise ? usage.bitNames : usage.caseNames)
                        .insert(match.names.begin(), match.names.end());
                });
            },
            [](const auto&) {});
    }

    // A test anywhere in this function is taken to cover every dereference in it, and to make a
    // callee's rejection of null its own business.
    std::vector<ParameterBehaviour> finish(FieldUsages& fields)
    {
        for (const auto& [origin, rejects] : m_tests) {
            Usage& usage = *usageOf(origin);
            usage.uses.reset(static_cast<std::size_t>(Use::Dereferenced));
            usage.uses.set(static_cast<std::size_t>(Use::NullRejected), rejects);
        }
        for (const auto& [field, usage] : m_fields) {
            fields[field].uses |= usage.uses;
            fields[field].addNamesOf(usage);
        }
        return std::move(m_parameters);
    }

private:
    Usage* usageOf(Origin origin)
    {
        if (origin.kind == Kind::Parameter)
            return &m_parameters.at(origin.index);
        return origin.kind == Kind::Field ? &m_fields[origin.index] : nullptr;
    }

    template <class Change>
    void forEach(Slot slot, Change change)
    {
        for (const Origin origin : m_flow.originsOf(slot)) {
            if (Usage* usage = usageOf(origin))
                change(*usage);
        }
    }

    std::vector<int> parametersIn(Slot slot, Kind kind = Kind::Parameter) const
    {
        std::vector<int> found;
        for (const Origin origin : m_flow.originsOf(slot)) {
            if (origin.kind == kind)
                found.push_back(origin.index);
        }
        return found;
    }

    void mark(Slot slot, Use use)
    {
        forEach(slot, [&](Usage& usage) { usage.add(use); });
    }

    void markOwners(Slot slot, Use use)
    {
        for (const int owner : parametersIn(slot, Kind::Inside))
            m_parameters.at(owner).add(use);
    }

    // Operations come in source order, so a write with no read before it initialises.
    void write(Slot pointer, bool initialises)
    {
        forEach(pointer, [&](Usage& usage) {
            if (initialises && !usage.has(Use::Read))
                usage.add(Use::Initialised);
            usage.add(Use::Written);
        });
        markOwners(pointer, Use::WrittenInside);
    }

    void storeIn(Slot value, int field)
    {
        for (const int parameter : parametersIn(value)) {
            if (field != 0)
                m_parameters.at(parameter).storedIn.insert(field);
        }
    }

    void measure(Slot pointer, Slot amount)
    {
        for (const int buffer : parametersIn(pointer)) {
            for (const int length : parametersIn(amount))
                m_parameters.at(buffer).measuredBy.insert(length);
        }
    }

    void offset(const flow::Offset& sum)
    {
        if (sum.amount != zeroSlot)
            mark(sum.pointer, Use::Indexed);
        mark(sum.amount, Use::Measures);
        measure(sum.pointer, sum.amount);
    }

    void tested(const flow::Test& test)
    {
        if (test.kind == flow::TestKind::Asserted)
            markOwners(test.value, Use::AssertedInside);
        if (test.kind == flow::TestKind::Asserted || test.kind == flow::TestKind::Bounded) {
            mark(test.value, test.kind == flow::TestKind::Asserted ? Use::Asserted : Use::Bounded);
            return;
        }
        mark(test.value, Use::Tested);
        for (const Origin origin : m_flow.originsOf(test.value)) {
            if (usageOf(origin))
                m_tests[origin] |= test.kind == flow::TestKind::RejectsNull;
        }
    }

    void invoke(const flow::Invoke& call)
    {
        mark(call.target, Use::Dereferenced);
        const Behaviour* certain = m_surroundings.callee(call);
        const auto callees = certain ? std::vector{certain} : m_surroundings.possibleCallees(call);
        for (const Behaviour* callee : callees) {
            const std::size_t passed = std::min(call.arguments.size(), callee->parameters.size());
            for (std::size_t index = 0; index < passed; ++index)
                pass(call, index, callee->parameters[index], certain != nullptr);
        }
        // Nothing says that a function outside the library takes null.
        if (callees.empty() && call.signature.empty()) {
            for (const Slot argument : call.arguments)
                mark(argument, Use::Dereferenced);
        }
    }

    void pass(const flow::Invoke& call, std::size_t index, const ParameterBehaviour& inner,
              bool isCertain)
    {
        const Slot argument = call.arguments[index];
        forEach(argument, [&](Usage& usage) { usage.addNamesOf(inner); });
        for (const Use use : inheritedUses) {
            if (inner.has(use))
                mark(argument, use);
        }
        if (inner.has(Use::Written))
            write(argument, inner.has(Use::Initialised));
        for (const Use use : {Use::Read, Use::Tested, Use::WrittenInside}) {
            if (inner.has(use))
                mark(argument, use);
        }
        if (inner.has(Use::WrittenInside))
            markOwners(argument, Use::WrittenInside);
        for (const int field : inner.storedIn)
            storeIn(argument, field);
        for (const int length : inner.measuredBy) {
            if (length < static_cast<int>(call.arguments.size()))
                measure(argument, call.arguments[length]);
        }
        for (const Use use : {Use::Freed, Use::FreedInside, Use::KeptByResult, Use::Referenced}) {
            if (isCertain && inner.has(use)) {
                mark(argument, use);
                if (use == Use::Freed || use == Use::FreedInside)
                    markOwners(argument, Use::FreedInside);
            }
        }
    }

    const Surroundings& m_surroundings;
    const ValueFlow& m_flow;
    std::vector<ParameterBehaviour> m_parameters;
    FieldUsages m_fields;
    std::map<Origin, bool> m_tests; // whether one of them rejects null
};

// `++object->refcount`, or a function that says it does so by other means.
void noteReferences(const Body& body, const ValueFlow& flow, Behaviour& behaviour)
{
    for (const Operation& operation : body.operations) {
        const auto* store = std::get_if<flow::Store>(&operation);
        if (!store || store->storesPointer || store->value < unknownSlot ||
            !speaksOf(store->field.substr(store->field.rfind('.') + 1), Topic::ReferenceCount))
            continue;
        for (const Origin origin : flow.originsOf(store->pointer)) {
            if (origin.kind == Kind::Parameter &&
                !behaviour.parameters[origin.index].has(Use::Freed))
                behaviour.parameters[origin.index].add(Use::Referenced);
        }
    }
    if (behaviour.parameters.size() != 1)
        return;
    ParameterBehaviour& object = behaviour.parameters.front();
    const std::string name = body.key.substr(0, body.key.find('('));
    if (speaksOf(name, Topic::Referencing) && sharedWords(name, "lock dec put drop") == 0 &&
        !object.has(Use::Freed) &&
        (object.has(Use::Written) || behaviour.returns.contains({Kind::Parameter, 0})))
        object.add(Use::Referenced);
    // A new reference is as good as a new object.
    if (object.has(Use::Referenced) && behaviour.returns.erase({Kind::Parameter, 0}) > 0)
        behaviour.returns.insert({Kind::Fresh});
}

} // namespace

Behaviour behaviourOf(const Body& body, const Surroundings& surroundings, FieldUsages& fields)
{
    const ValueFlow flow(body, surroundings);
    UseCollector collector(body, surroundings, flow);
    for (const Operation& operation : body.operations)
        collector.collect(operation);

    Behaviour behaviour{collector.finish(fields), flow.returned(), failureOf(body, flow),
                        flow.deposits()};
    addNumberLimits(body, surroundings, behaviour.parameters, fields);
    noteReferences(body, flow, behaviour);
    for (const int parameter : flow.parametersInResult())
        behaviour.parameters.at(parameter).add(Use::KeptByResult);
    for (const Deposit& deposit : behaviour.deposits) {
        if (deposit.into.kind == Kind::Parameter && deposit.value.kind == Kind::Fresh)
            behaviour.parameters.at(deposit.into.index).add(Use::Filled);
        if (deposit.into.kind != Kind::Static && deposit.value.kind == Kind::Parameter)
            behaviour.parameters.at(deposit.value.index).add(Use::KeptByOther);
    }
    return behaviour;
}

} // namespace assay
