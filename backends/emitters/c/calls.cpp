#include "backends/emitters/c/calls.h"

#include "backends/emitters/c/call_spelling.h"
#include "backends/emitters/c/guards.h"
#include "backends/emitters/c/handovers.h"
#include "backends/emitters/c/lifetimes.h"
#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/refusals.h"
#include "model/message/texts/emit.def"

#include <fmt/format.h>
#include <utility>

namespace assay::source {
namespace {

std::vector<Operand> operandsOf(const std::vector<Passed>& arguments)
{
    std::vector<Operand> operands(arguments.size());
    std::ranges::transform(arguments, operands.begin(), &Passed::operand);
    return operands;
}

class CallWriter {
public:
    CallWriter(const Plan& plan, Variables& variables, const Step& step, const Turns& turns)
        : m_plan(plan),
          m_variables(variables),
          m_step(step),
          m_turns(turns),
          m_call(*step.call()),
          m_function(*plan.function(m_call.function))
    {
    }

    Block write(Rendering rendering)
    {
        const bool traced = rendering == Rendering::Traced;
        const std::vector<Passed> arguments = prepareArguments();
        const Handovers handovers = handoversOf(m_plan, m_variables, m_call);
        append(m_block, handovers.before);
        if (traced)
            append(m_block, traceCall(m_plan, m_variables, m_step, m_turns, arguments));
        invoke(arguments, traced || !handovers.onSuccess.empty() || isResultRead());
        if (traced)
            append(m_block, traceReturn(m_plan, m_variables, m_step, arguments));
        append(m_block, handovers.after);
        if (!handovers.onSuccess.empty())
            m_block.push_back(
                ifThen(succeeded(m_result, *visibleFailure(m_function)), handovers.onSuccess));
        return std::move(m_block);
    }

    Block construct()
    {
        const std::vector<Passed> passed = prepareArguments();
        const std::vector<Operand> arguments = operandsOf(passed);
        const Operand& object = m_variables.resource(m_call.binds);
        const Handovers handovers = handoversOf(m_plan, m_variables, m_call);
        std::string text = declarationOfObject(*object.type, object.text);
        if (m_function.form != CallForm::Constructor)
            text += " = " + spellCall(m_function, arguments, Language::Cxx);
        else if (arguments.empty())
            text += "{}";
        else
            text += "(" + spellArguments(m_function, arguments, Language::Cxx) + ")";
        append(m_block, handovers.before);
        append(m_block, standingFor({PlaceKind::Resource, m_call.binds}, {simple(text)}));
        m_block.back().variable = object.text;
        m_block.back().declares = true;
        append(m_block, handovers.after);
        return std::move(m_block);
    }

private:
    std::vector<Passed> prepareArguments()
    {
        std::vector<Passed> arguments;
        for (const Parameter& parameter : m_function.parameters) {
            const Argument* given = m_call.argument(parameter.name);
            if (given && !std::holds_alternative<value::Default>(given->value))
                arguments.push_back({given, &parameter});
        }
        for (const Argument& argument : m_call.arguments) {
            if (!m_function.parameter(argument.parameter))
                arguments.push_back({&argument});
        }
        Expressions expressions(m_plan, m_variables, m_turns, m_block);
        for (Passed& each : arguments) {
            each.operand = expressions.argument(m_step.id, *each.argument, each.parameter);
            if (std::holds_alternative<value::Out>(each.argument->value))
                m_variables.local(m_variables.out(m_step.id, each.parameter->name).text).lent =
                    mayKeep(*each.parameter);
        }
        if (!m_turns.empty())
            clearOuts(arguments);
        return arguments;
    }

    // Without the sources nobody knows what a setter keeps, and a query keeps nothing.
    bool mayKeep(const Parameter& parameter) const
    {
        return m_function.role != Role::Query ||
               m_function.contract.has(parameter.name, Property::Retained);
    }

    // Each turn starts with its out locals zeroed, once the last turn's values have been taken.
    void clearOuts(std::vector<Passed>& arguments)
    {
        for (Passed& each : arguments) {
            const auto* written = std::get_if<value::WrittenBy>(&each.argument->value);
            if (!written || written->step != m_step.id)
                continue;
            const Operand& out = m_variables.out(m_step.id, written->parameter);
            const std::string last = m_variables.add("last_" + out.text, *out.type).text;
            m_block.push_back(store(last, std::exchange(each.operand.text, last)));
        }
        for (const Passed& each : arguments) {
            if (!std::holds_alternative<value::Out>(each.argument->value))
                continue;
            const Operand& out = m_variables.out(m_step.id, each.argument->parameter);
            const std::string& zero = m_variables.local(out.text).zero;
            m_block.push_back(zero == "{0}" || isArray(*out.type)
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
        const std::vector<Operand> operands = operandsOf(arguments);
        if (m_function.form == CallForm::Destructor) {
            destruct(arguments.front());
            return;
        }
        if (m_variables.isCxx() && holdsObject(m_function.returns) && makeObject(operands))
            return;
        m_result = {spellCall(m_function, operands, m_variables.language()),
                    asPointer(m_function.returns)};
        m_pending = effectAlone();
        if (!m_function.returns.isVoid() && (keepsResult || m_pending.empty()))
            keepResult();
        if (!m_call.binds.empty())
            bind(*m_plan.resource(m_call.binds), arguments);
        finishCall();
    }

    void destruct(const Passed& self)
    {
        const auto* given = std::get_if<value::Resource>(&self.argument->value);
        if (!given || isHeldByPointer(*m_plan.resource(given->resource)))
            m_block.push_back(simple(spellCall(m_function, {self.operand}, Language::Cxx)));
        else if (m_variables.isBoxed(given->resource))
            m_block.push_back(simple(m_variables.resource(given->resource).text + ".reset()"));
    }

    // For a class that is returned by value. False if it is to be assigned like a struct.
    bool makeObject(const std::vector<Operand>& arguments)
    {
        const Resource* bound = m_plan.resource(m_call.binds);
        if (!bound) {
            m_block.push_back(simple("(void)" + spellCall(m_function, arguments, Language::Cxx)));
            return true;
        }
        const std::string& name = m_variables.resource(bound->id).text;
        const std::string made = spellNew(m_function, arguments);
        if (m_variables.isBoxed(bound->id))
            m_block.push_back(simple(name + ".reset(" + made + ")"));
        else if (bound->storage == Storage::Handle)
            m_block.push_back(store(name, made, "(void)" + made));
        else
            return false;
        return true;
    }

    // The call, made so that the optimiser keeps it; empty if the sink cannot take its result. A
    // pointer itself never goes there, where it would hide a leak.
    std::string effectAlone() const
    {
        const Type& type = m_function.returns;
        if (type.isVoid())
            return m_result.text;
        if (m_variables.isCxx() && holdsObject(type))
            return "(void)" + m_result.text;
        if (m_variables.isCxx() && type.isInteger() && type.base == BaseType::Enum)
            return "fuzz_sink = (long long)" + m_result.text;
        if (type.isInteger())
            return "fuzz_sink = " + m_result.text;
        if (type.isReference && type.isPointer()) // whose address is never null
            return "(void)" + m_result.text;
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

    void bind(const Resource& resource, const std::vector<Passed>& arguments)
    {
        const std::string& name = m_variables.resource(resource.id).text;
        const bool isArgument = std::ranges::any_of(m_call.arguments, [&](const Argument& each) {
            return each.value == Value(value::Resource{resource.id});
        });
        if (bindsHandle()) {
            storeResult(name, converted(m_result, resource.type, m_variables.language()));
        } else if (resource.storage == Storage::Handle) {
            if (!isArgument)
                bindReference(resource, arguments);
        } else {
            require(resource.storage != Storage::Object ||
                        (!m_variables.isCxx() && !holdsPointer(m_function.returns) &&
                         sameBase(m_function.returns, resource.type)),
                    text::emitNoObjectMade(m_function.symbol, m_function.returns.name, resource.id),
                    {PlaceKind::Step, m_step.id});
            if (resource.storage == Storage::Object ||
                (!isArgument && spellingOf(m_function.returns) == spellingOf(resource.type))) {
                storeResult(name, m_result.text);
                m_result.text = name;
            }
            markCreated(resource);
        }
    }

    // The handle is the argument to which the call adds a reference.
    void bindReference(const Resource& handle, const std::vector<Passed>& arguments)
    {
        const auto counted = std::ranges::find_if(arguments, [&](const Passed& each) {
            return m_function.contract.has(each.argument->parameter, Property::Referenced);
        });
        require(counted != arguments.end(),
                text::emitNothingToBind(m_function.symbol, m_function.returns.name, handle.id),
                {PlaceKind::Step, m_step.id});
        finishCall();
        m_block.push_back(store(m_variables.resource(handle.id).text,
                                converted(counted->operand, handle.type, m_variables.language())));
    }

    void markCreated(const Resource& resource)
    {
        const std::string& flag = m_variables.createdFlag(resource.id);
        const auto failure = visibleFailure(m_function);
        if (failure && resource.storage != Storage::Object) {
            storeResult(flag, succeeded(m_result, *failure));
            return;
        }
        finishCall();
        m_block.push_back(store(flag, "1"));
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
    const Turns& m_turns;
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
    Block block = CallWriter(plan, variables, step, turns).write(rendering);
    if (!step.call()->once)
        return block;
    const std::string done = variables.freshName(step.id + "_done");
    block.insert(block.begin(), simple(done + " = 1"));
    return {simple("static int " + done), ifThen("!" + done, std::move(block))};
}

Block writeConstruction(const Plan& plan, Variables& variables, const Step& step,
                        const Turns& turns)
{
    return CallWriter(plan, variables, step, turns).construct();
}

} // namespace assay::source
