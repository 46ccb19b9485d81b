#include "backends/emitters/c/memory_use.h"
#include "backends/interpreter/lowering.h"
#include "backends/interpreter/thunk.h"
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
            handOver();
            bind();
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
            throw Refusal(text::interpretTooLarge(int{MOST_ARGUMENTS}, int{MOST_DEPTH}));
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
        m_step.taps = taps();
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

    Word taps()
    {
        std::vector<Word> buffers;
        for (const Tap& tap : m_lowering.taps) {
            if (tap.step != m_id)
                continue;
            const auto lengths = m_function.contract.all<claim::Length>();
            const auto found = std::ranges::find(lengths, tap.parameter, &claim::Length::buffer);
            const std::string length = found == lengths.end() ? "" : found->length;
            for (const std::string& name : {tap.parameter, length})
                requirePart(numberOfParameter(m_function, name) <= m_shape.given, name);
            buffers.push_back(lowerBuffer(m_lowering, m_function, tap.parameter, length));
        }
        return m_lowering.code.addList(buffers);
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

    void handOver()
    {
        for (const Argument& argument : m_call.arguments) {
            const Contract& contract = m_function.contract;
            const bool onSuccess = contract.has(argument.parameter, Property::TakenOnSuccess);
            const Word guard = onSuccess ? m_success : 0;
            if (const auto* given = std::get_if<value::Resource>(&argument.value)) {
                if (std::ranges::count(m_call.handsOver, given->resource) > 0)
                    end(given->resource, guard);
            } else if (isOpenFile(argument.value) &&
                       (onSuccess || contract.has(argument.parameter, Property::TakenOver))) {
                const Word file = m_variables.scratch(*scratchOf(argument.value)).number;
                then({.kind = STEP_LET_GO, .guard = guard, .variable = file});
            }
        }
    }

    bool isOpenFile(const Value& value) const
    {
        const auto* given = std::get_if<value::Scratch>(&value);
        const Scratch* scratch = given ? m_lowering.plan.scratchNamed(given->scratch) : nullptr;
        return scratch &&
               (scratch->kind == ScratchKind::Stream || scratch->kind == ScratchKind::Descriptor);
    }

    void endDestroyed()
    {
        if (!m_call.destroys.empty() && m_call.destroys != m_call.binds)
            end(m_call.destroys, 0);
    }

    void end(const std::string& resource, Word guard)
    {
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
