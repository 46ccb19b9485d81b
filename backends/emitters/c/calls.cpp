#include "backends/emitters/c/calls.h"

#include "backends/emitters/c/expressions.h"
#include "backends/emitters/c/guards.h"
#include "backends/emitters/c/refusals.h"
#include "model/message/texts/emit.def"

#include <fmt/format.h>

namespace assay::source {
namespace {

std::string succeeded(const Operand& result, Failure failure)
{
    const Type& type = *result.type;
    if (failure == Failure::NonZero)
        return result.text + (holdsPointer(type) ? " == NULL" : " == 0");
    if (failure != Failure::Negative)
        return result.text + (holdsPointer(type) ? " != NULL" : " != 0");
    if (!isUnsigned(type) && !holdsPointer(type))
        return result.text + " >= 0";
    const Words words = wordsIn(type.name + " " + type.resolved);
    const bool isWide = holdsPointer(type) || words.contains("long") || words.contains("size_t");
    return cast(isWide ? "intptr_t" : "int", result.text) + " >= 0";
}

class CallWriter {
public:
    CallWriter(const Plan& plan, Variables& variables, const Step& step)
        : m_plan(plan),
          m_variables(variables),
          m_step(step),
          m_call(*step.call()),
          m_function(*plan.function(m_call.function))
    {
    }

    Block write(const Turns& turns, Rendering rendering)
    {
        const bool traced = rendering == Rendering::Traced;
        std::vector<Passed> arguments = evaluateArguments();
        if (!turns.empty())
            clearOuts(arguments);
        if (traced)
            append(m_block, traceCall(m_plan, m_variables, m_step, turns, arguments));
        invoke(arguments, traced || isResultRead());
        if (traced)
            append(m_block, traceReturn(m_plan, m_variables, m_step, arguments));
        if (!m_call.destroys.empty() && m_call.destroys != m_call.binds)
            markDestroyed(*m_plan.resource(m_call.destroys));
        return std::move(m_block);
    }

private:
    std::vector<Passed> evaluateArguments()
    {
        std::vector<Passed> arguments;
        for (const Parameter& parameter : m_function.parameters)
            arguments.push_back({m_call.argument(parameter.name), &parameter});
        for (const Argument& argument : m_call.arguments) {
            if (!m_function.parameter(argument.parameter))
                arguments.push_back({&argument});
        }
        Expressions expressions(m_plan, m_variables, m_block);
        for (Passed& each : arguments)
            each.text = expressions.argument(m_step.id, *each.argument, each.parameter);
        return arguments;
    }

    // Each turn starts with its out locals zeroed, once the last turn's values have been taken.
    void clearOuts(std::vector<Passed>& arguments)
    {
        for (Passed& each : arguments) {
            const auto* written = std::get_if<value::WrittenBy>(&each.argument->value);
            if (!written || written->step != m_step.id)
                continue;
            const Operand& out = m_variables.out(m_step.id, written->parameter);
            const Type& type = each.parameter ? each.parameter->type : *out.type;
            const std::string last = m_variables.add("last_" + out.text, type).text;
            m_block.push_back(store(last, std::exchange(each.text, last)));
        }
        for (const Passed& each : arguments) {
            if (!std::holds_alternative<value::Out>(each.argument->value))
                continue;
            const Operand& out = m_variables.out(m_step.id, each.argument->parameter);
            const std::string zero = zeroOf(*out.type);
            m_block.push_back(zero == "{0}"
                                  ? simple(fmt::format("memset(&{0}, 0, sizeof({0}))", out.text))
                                  : store(out.text, zero));
        }
    }

    bool isResultRead() const
    {
        const Value result = value::ResultOf{m_step.id};
        return std::ranges::any_of(allSteps(m_plan.body), [&](const Step* step) {
            return std::ranges::any_of(valuesOf(*step),
                                       [&](const Value* value) { return *value == result; });
        });
    }

    void invoke(const std::vector<Passed>& arguments, bool keepsResult)
    {
        std::vector<std::string> texts(arguments.size());
        std::ranges::transform(arguments, texts.begin(), &Passed::text);
        m_result = {fmt::format("{}({})", m_function.symbol, fmt::join(texts, ", ")),
                    m_function.returns};
        m_pending = effectAlone();
        if (!m_function.returns.isVoid() && (keepsResult || m_pending.empty()))
            keepResult();
        if (!m_call.binds.empty())
            bind(*m_plan.resource(m_call.binds));
        finishCall();
    }

    // The call, made so that the optimiser keeps it; empty if the sink cannot take its result. A
    // pointer itself never goes there, where it would hide a leak.
    std::string effectAlone() const
    {
        const Type& type = m_function.returns;
        if (type.isVoid())
            return m_result.text;
        if (type.isInteger())
            return "fuzz_sink = " + m_result.text;
        const bool isTestable =
            holdsPointer(type) || holdsNumber(type) || visibleFailure(m_function);
        return isTestable || bindsHandle() ? "fuzz_sink = !" + m_result.text : "";
    }

    bool bindsHandle() const
    {
        const Type& type = m_function.returns;
        return !m_call.binds.empty() && m_plan.resource(m_call.binds)->storage == Storage::Handle &&
               (holdsPointer(type) || type.base == BaseType::Unknown);
    }

    void keepResult()
    {
        const Operand& variable = m_variables.result(m_step.id);
        const bool fitsSink = !m_pending.empty();
        storeResult(variable.text, m_result.text);
        if (!fitsSink) {
            m_variables.local(variable.text).declaration.insert(0, "volatile ");
            m_block.push_back(simple("(void)" + variable.text));
        }
        m_result = variable;
    }

    void bind(const Resource& resource)
    {
        const std::string& name = m_variables.resource(resource.id).text;
        const Type& returns = m_function.returns;
        const bool isArgument = std::ranges::any_of(m_call.arguments, [&](const Argument& each) {
            return each.value == Value(value::Resource{resource.id});
        });
        if (bindsHandle()) {
            storeResult(name, converted(m_result, resource.type));
        } else if (resource.storage == Storage::Handle) {
            require(isArgument,
                    text::emitNothingToBind(m_function.symbol, returns.name, resource.id),
                    {PlaceKind::Step, m_step.id});
        } else {
            if (!isArgument && spellingOf(returns) == spellingOf(resource.type)) {
                storeResult(name, m_result.text);
                m_result.text = name;
            }
            markCreated(resource);
        }
    }

    void markCreated(const Resource& resource)
    {
        const std::string& flag = m_variables.createdFlag(resource.id);
        if (const auto failure = visibleFailure(m_function)) {
            storeResult(flag, succeeded(m_result, *failure));
            return;
        }
        finishCall();
        m_block.push_back(store(flag, "1"));
    }

    void markDestroyed(const Resource& resource)
    {
        m_block.push_back(resource.storage == Storage::Handle
                              ? store(m_variables.resource(resource.id).text, "NULL")
                              : store(m_variables.createdFlag(resource.id), "0"));
    }

    void storeResult(const std::string& variable, const std::string& value)
    {
        m_block.push_back(store(variable, value, std::exchange(m_pending, {})));
    }

    void finishCall()
    {
        if (!m_pending.empty())
            m_block.push_back(simple(std::exchange(m_pending, {})));
    }

    const Plan& m_plan;
    Variables& m_variables;
    const Step& m_step;
    const Call& m_call;
    const Function& m_function;
    Block m_block;
    Operand m_result;      // the call itself, until a variable holds what it returned
    std::string m_pending; // the statement that makes the call, until something has made it
};

} // namespace

Block writeCall(const Plan& plan, Variables& variables, const Step& step, const Turns& turns,
                Rendering rendering)
{
    return CallWriter(plan, variables, step).write(turns, rendering);
}

} // namespace assay::source
