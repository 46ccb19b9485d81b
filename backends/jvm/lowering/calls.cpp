#include "backends/jvm/lowering/calls.h"

#include "backends/emitters/c/refusals.h"
#include "backends/jvm/lowering/conversions.h"
#include "model/api/java_types.h"
#include "model/message/texts/emit.def"
#include "model/message/texts/java_emit.def"

namespace assay::java {
namespace {

bool hasReceiver(const Function& function)
{
    return function.form == CallForm::Method || function.form == CallForm::Destructor;
}

std::string memberNameOf(const Function& function)
{
    return function.symbol.substr(function.symbol.rfind('.') + 1);
}

// The resource that a method is called on, if it is one.
const Resource* receiverOf(const Plan& plan, const Function& function, const Call& call)
{
    const Argument* self = hasReceiver(function) && !function.parameters.empty()
                               ? call.argument(function.parameters.front().name)
                               : nullptr;
    const std::string* id = self ? resourceOf(self->value) : nullptr;
    return id ? plan.resource(*id) : nullptr;
}

// A subclass may fix a type variable of a parameter, so only the raw owner takes any object.
bool suitsAnySubclass(const Function& function)
{
    return std::all_of(
        function.parameters.begin() + 1, function.parameters.end(), [](const Parameter& parameter) {
            const std::string type = erasureOf(parameter.type);
            return isPrimitive(type) || isPrimitive(elementOf(type)) || type == stringType;
        });
}

bool dropsCastOfReceiver(const Plan& plan, const Function& function, const Call& call)
{
    const Resource* receiver = receiverOf(plan, function, call);
    return receiver && erasureOf(receiver->type) != ownerOf(function) &&
           isJavaAssignable(receiver->type, function.parameters.front().type) &&
           suitsAnySubclass(function);
}

Operation operationOf(const Function& function)
{
    if (function.form == CallForm::Constructor)
        return Operation::Construct;
    if (hasReceiver(function))
        return Operation::Method;
    return isJavaField(function) ? Operation::Field : Operation::Static;
}

JavaTerm invocationOf(const Plan& plan, JavaVariables& variables, const LoopCounters& counters,
                      const Step& step)
{
    const Call& call = *step.call();
    const Function& function = calleeOf(plan, step);
    JavaTerm term{operationOf(function), erasureOf(function.returns), memberNameOf(function)};
    term.owner = ownerOf(function);
    if (term.operation == Operation::Construct)
        term.type = term.owner;
    if (const std::optional<JavaMember> member = javaMemberOf(function.linkName))
        term.descriptor = member->descriptor;
    for (const Argument& argument : call.arguments)
        source::require(function.parameter(argument.parameter) != nullptr,
                        text::emitUnknownParameter(function.symbol, argument.parameter),
                        {PlaceKind::Step, step.id, argument.parameter});
    for (const Parameter& parameter : function.parameters) {
        const Place edge{PlaceKind::Step, step.id, parameter.name};
        term.operands.push_back(
            JavaValues(plan, variables, counters, edge).argument(call, parameter));
    }
    if (dropsCastOfReceiver(plan, function, call))
        term.operands.front() =
            variables.resource(receiverOf(plan, function, call)->id, {PlaceKind::Step, step.id});
    return term;
}

} // namespace

const Function& calleeOf(const Plan& plan, const Step& step)
{
    const Call& call = *step.call();
    const Place place{PlaceKind::Step, step.id};
    const Function* function = plan.function(call.function);
    source::require(function != nullptr, text::emitUnknownFunction(call.function), place);
    const Place declared{PlaceKind::Function, call.function};
    source::require(isQualifiedName(function->symbol) &&
                        function->symbol.find('.') != std::string::npos,
                    text::javaEmitNotSymbol(function->symbol), declared);
    source::require(!hasReceiver(*function) || !function->parameters.empty(),
                    text::emitNoSelf(function->symbol), declared);
    source::require(!call.once, text::javaEmitNoOnce(step.id), place);
    if (erasureOf(function->returns) != "void")
        checkedErasure(function->returns, declared);
    return *function;
}

std::string ownerOf(const Function& function)
{
    return function.symbol.substr(0, function.symbol.rfind('.'));
}

std::vector<std::string> endedBy(const Call& call)
{
    std::vector<std::string> ended = call.alsoDestroys;
    ended.insert(ended.end(), call.handsOver.begin(), call.handsOver.end());
    if (!call.destroys.empty())
        ended.push_back(call.destroys);
    std::erase(ended, call.binds);
    return ended;
}

bool closesResource(const Plan& plan, const Call& call)
{
    const Function* function = plan.function(call.function);
    const Resource* receiver = function ? receiverOf(plan, *function, call) : nullptr;
    return receiver && isAutoCloseable(receiver->type) && memberNameOf(*function) == "close" &&
           function->parameters.size() == 1 && erasureOf(function->returns) == "void" &&
           call.binds.empty() && endedBy(call) == std::vector{receiver->id} &&
           std::ranges::count(call.guards, receiver->id) == std::ssize(call.guards);
}

bool isCalledAsDeclared(const Plan& plan, const Call& call)
{
    const Function& function = *plan.function(call.function);
    return !dropsCastOfReceiver(plan, function, call);
}

JavaBlock lowerCall(const Plan& plan, JavaVariables& variables, const LoopCounters& counters,
                    const Step& step)
{
    const Call& call = *step.call();
    const Place place{PlaceKind::Step, step.id};
    const Function& function = calleeOf(plan, step);
    JavaTerm value = invocationOf(plan, variables, counters, step);

    JavaBlock block;
    if (variables.isResultRead(step.id) || (call.binds.empty() && isJavaField(function))) {
        const JavaTerm result = variables.result(step.id, place);
        block.push_back(setting(result.local, std::exchange(value, result)));
    }
    if (!call.binds.empty()) {
        source::require(value.type != "void",
                        text::emitNothingToBind(function.symbol, value.type, call.binds), place);
        const int local = variables.resource(call.binds, place).local;
        const JavaValues values(plan, variables, counters, place);
        block.push_back(setting(
            local, values.heldAs(plan.resource(call.binds)->type, function.returns, value)));
    } else if (block.empty()) {
        block.push_back(doing(value));
    }
    block.front().step = step.id;
    block.front().failure = call.binds.empty() ? function.contract.failure() : Failure::Null;
    for (const std::string& id : endedBy(call))
        block.push_back(setting(variables.resource(id, place).local, nullTerm({})));
    return block;
}

} // namespace assay::java
