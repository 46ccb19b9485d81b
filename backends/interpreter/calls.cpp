#include "backends/emitters/c/memory_use.h"
#include "backends/interpreter/lowering.h"
#include "backends/interpreter/thunk.h"
#include "engine/emit/slicing.h"
#include "model/message/texts/interpret.def"

#include <algorithm>

namespace assay::interpreter {
namespace {

// A call is one step of the runtime's, followed by small ones that keep the books.
class CallLowering {
public:
    CallLowering(Lowering& lowering, const Step& step)
        : m_lowering(lowering),
          m_variables(lowering.variables),
          m_values(lowering.values),
          m_id(step.id),
          m_call(*step.call()),
          m_function(m_variables.functionOf(step)),
          m_shape(shapeOfCall(lowering.plan, m_call, m_function))
    {
    }

    code_step lower()
    {
        m_step.once = m_call.once;
        m_step.guard = guard();
        m_success = allOf(m_lowering, {});
        if (const Resource* object = objectThatEnds()) {
            then({.kind = STEP_DESTROY, .variable = m_variables.resource(object->id).number});
        } else {
            m_step.thunk = m_variables.thunk(callKey(m_shape)).number;
            passArguments();
            keepResult();
            bind();
            letGo();
        }
        endDestroyed();
        m_step.success =
            m_call.binds.empty()
                ? m_success
                : allOf(m_lowering, {m_success, lowerCreated(m_lowering, m_call.binds)});
        m_step.body = m_lowering.code.addList(m_after);
        return m_step;
    }

private:
    const Resource& resourceNamed(const std::string& id) const
    {
        return required(m_lowering.plan.resource(id), id);
    }

    Word guard()
    {
        std::vector<Word> tests;
        for (const std::string& resource : m_call.guards)
            tests.push_back(lowerCreated(m_lowering, resource));
        return tests.empty() ? 0 : allOf(m_lowering, tests);
    }

    // A destructor deletes what is held by pointer, and ends anything else where it is.
    const Resource* objectThatEnds() const
    {
        if (m_function.form != CallForm::Destructor || m_call.arguments.empty())
            return nullptr;
        const auto* given = std::get_if<value::Resource>(&m_call.arguments.front().value);
        const Resource* resource = given ? &resourceNamed(given->resource) : nullptr;
        return resource && !source::isHeldByPointer(*resource) ? resource : nullptr;
    }

    void passArguments()
    {
        if (m_shape.count() > MOST_ARGUMENTS)
            throw Refusal(tooLarge());
        std::vector<Word> arguments;
        for (std::size_t index = 0; index < m_shape.given; ++index)
            arguments.push_back(pass(m_function.parameters[index]));
        for (const Argument* argument : untypedArguments(m_call, m_function)) {
            requirePart(m_function.variadic, argument->parameter);
            arguments.push_back(passing(m_values.lower(argument->value, {nullptr, true}),
                                        m_shape.typeAt(arguments.size())));
        }
        m_step.list = m_lowering.code.addList(arguments);
        m_step.cleared = m_lowering.code.addList(m_outs);
    }

    Word pass(const Parameter& parameter)
    {
        const Value& value = required(m_call.argument(parameter.name), parameter.name).value;
        const Type& type = parameter.type;
        if (!std::holds_alternative<value::Out>(value))
            return passing(m_values.lower(value, {&type, !type.isConst}), type);
        const Variable out = m_variables.out(m_id, parameter.name);
        m_outs.push_back(out.number);
        return passing(m_values.addressOf(out), type);
    }

    Word passing(const Operand& operand, const Type& type)
    {
        const Shape shape = m_variables.shapeOfValue(type);
        return m_lowering.code.add(code_argument{m_values.converted(operand, shape, &type), shape});
    }

    bool isArgument(const std::string& resource) const
    {
        return std::ranges::any_of(m_call.arguments, [&](const Argument& each) {
            const auto* given = std::get_if<value::Resource>(&each.value);
            return given && given->resource == resource;
        });
    }

    // Whether the resource that is bound is the very object that the call returns.
    bool returnsBoundObject() const
    {
        if (m_call.binds.empty() || m_function.returns.isVoid())
            return false;
        const Resource& bound = resourceNamed(m_call.binds);
        const bool isAlike = bound.type.indirection == m_function.returns.indirection &&
                             sameBase(bound.type, m_function.returns);
        return isAlike && (bound.storage == Storage::Object ||
                           (bound.storage != Storage::Handle && !isArgument(bound.id)));
    }

    void keepResult()
    {
        if (m_function.returns.isVoid())
            return;
        const Variable result = m_variables.result(m_id);
        const bool isRecord = result.shape.type_class == CLASS_RECORD;
        const bool isBound = returnsBoundObject();
        const Variable kept = isRecord && isBound ? m_variables.resource(m_call.binds) : result;
        m_step.variable = kept.number;
        m_step.constructs = m_variables.declaration(kept).destructor != 0;
        m_result = m_values.contentOf(kept);
        m_result.type = &m_function.returns;
        if (const auto failure = m_function.contract.failure(); failure && !isRecord)
            m_success = lowerSuccess(m_lowering, m_result, *failure);

        if (isBound && !isRecord) {
            then(storing(m_lowering, m_variables.resource(m_call.binds), m_result));
        } else if (m_step.constructs && !isBound) {
            then({.kind = STEP_MARK, .value = m_values.literal(1).node, .variable = kept.number});
            then({.kind = STEP_DESTROY, .variable = kept.number});
        }
    }

    void bind()
    {
        if (m_call.binds.empty())
            return;
        const Resource& bound = resourceNamed(m_call.binds);
        const Variable variable = m_variables.resource(bound.id);
        if (bound.storage != Storage::Handle) {
            requirePart(bound.storage != Storage::Object || returnsBoundObject(), bound.id);
            const Word created =
                bound.storage == Storage::Object ? m_values.literal(1).node : m_success;
            then({.kind = STEP_MARK, .value = created, .variable = variable.number});
        } else if (m_result.node && m_result.shape.type_class == CLASS_POINTER) {
            then(storing(m_lowering, variable, m_result, &bound.type));
        } else if (!isArgument(bound.id)) {
            then(storing(m_lowering, variable, referencedArgument(), &bound.type));
        }
    }

    Operand referencedArgument()
    {
        for (const Argument& argument : m_call.arguments) {
            if (m_function.contract.has(argument.parameter, Property::Referenced))
                return m_values.lower(argument.value);
        }
        throw Refusal(text::interpretUnknownPart(m_call.binds));
    }

    // The harness no longer releases a file, buffer or copy that the callee takes.
    void letGo()
    {
        std::vector<Word> before;
        for (const auto& [parameter, value] : m_call.arguments) {
            const Contract& contract = m_function.contract;
            const bool isTaken = contract.has(parameter, Property::TakenOver) ||
                                 contract.has(parameter, Property::TakenOnSuccess) ||
                                 contract.has(parameter, Property::Released);
            if (const Word held = isTaken ? heldVariable(value) : 0) {
                const Word guard = guardOnTaking(parameter);
                (guard ? m_after : before)
                    .push_back(m_lowering.code.add(
                        code_step{.kind = STEP_LET_GO, .guard = guard, .variable = held}));
            }
        }
        m_step.before = m_lowering.code.addList(before);
    }

    Word heldVariable(const Value& value)
    {
        const Plan& plan = m_lowering.plan;
        if (const auto* input = std::get_if<value::Input>(&value))
            return isCutFromFront(*plan.slice(input->slice))
                       ? 0
                       : m_variables.slice(input->slice).number;
        const auto* given = std::get_if<value::Scratch>(&value);
        if (!given || !source::isMadeOnDemand(plan, *plan.scratchNamed(given->scratch)))
            return 0;
        const Variable variable = m_variables.scratch(given->scratch);
        m_variables.declaration(variable).is_copy = 1;
        return variable.number;
    }

    Word guardOnTaking(const std::string& parameter) const
    {
        const Contract& contract = m_function.contract;
        const bool onlyOnSuccess = contract.has(parameter, Property::TakenOnSuccess) &&
                                   !contract.has(parameter, Property::TakenOver) &&
                                   contract.failure();
        return onlyOnSuccess ? m_success : 0;
    }

    void handOver(const std::string& resource)
    {
        const auto given =
            std::ranges::find(m_call.arguments, Value(value::Resource{resource}), &Argument::value);
        const Parameter* taker =
            given == m_call.arguments.end() ? nullptr : m_function.parameter(given->parameter);
        // The callee would delete it, and it was not made by `new`.
        if (taker && taker->type.isPointer() && !taker->type.isReference &&
            m_variables.declaration(m_variables.resource(resource)).destructor != 0)
            throw Refusal(text::interpretObjectTaken(resource));
        end(resource, taker ? guardOnTaking(taker->name) : 0);
    }

    void endDestroyed()
    {
        if (!m_call.destroys.empty())
            end(m_call.destroys, 0);
        for (const std::string& resource : m_call.alsoDestroys)
            end(resource, 0);
        for (const std::string& resource : m_call.handsOver)
            handOver(resource);
    }

    void end(const std::string& resource, Word guard)
    {
        if (resource == m_call.binds)
            return;
        const Variable variable = m_variables.resource(resource);
        code_step step = resourceNamed(resource).storage == Storage::Handle
                             ? storing(m_lowering, variable, m_values.literal(0))
                             : code_step{.kind = STEP_DESTROY, .variable = variable.number};
        step.guard = guard;
        then(step);
    }

    void then(const code_step& step) { m_after.push_back(m_lowering.code.add(step)); }

    Lowering& m_lowering;
    Variables& m_variables;
    Values& m_values;
    const std::string& m_id;
    const Call& m_call;
    const Function& m_function;
    CallShape m_shape;
    code_step m_step{.kind = STEP_CALL};
    Operand m_result;
    Word m_success = 0;
    std::vector<Word> m_outs;
    std::vector<Word> m_after;
};

} // namespace

code_step lowerCall(Lowering& lowering, const Step& step)
{
    return CallLowering(lowering, step).lower();
}

} // namespace assay::interpreter
