#include "backends/interpreter/thunk.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/types.h"

#include <algorithm>

namespace assay::interpreter {
namespace {

bool isReal(const Plan& plan, const Value& value)
{
    const auto hasFraction = [](const std::string& digits) {
        return digits.find('.') != std::string::npos;
    };
    if (const auto* number = std::get_if<value::Number>(&value))
        return hasFraction(number->digits);
    if (const auto* choice = std::get_if<value::OneOf>(&value))
        return std::ranges::any_of(choice->options, hasFraction);
    const auto* result = std::get_if<value::ResultOf>(&value);
    const Step* step = result ? plan.step(result->step) : nullptr;
    const Function* function =
        step && step->call() ? plan.function(step->call()->function) : nullptr;
    return function && function->returns.base == BaseType::Floating &&
           !function->returns.isPointer();
}

} // namespace

const Type& CallShape::typeAt(std::size_t index) const
{
    return index < given ? function.parameters[index].type : untyped[index - given];
}

CallShape shapeOfCall(const Plan& plan, const Call& call, const Function& function)
{
    CallShape shape{function};
    for (const Parameter& parameter : function.parameters) {
        const Argument* argument = call.argument(parameter.name);
        if (argument && std::holds_alternative<value::Default>(argument->value))
            break;
        ++shape.given;
    }
    // Integers and pointers go to a variadic function alike, each as a whole word.
    for (const Argument* argument : untypedArguments(call, function))
        shape.untyped.push_back(
            typeFromSpelling(isReal(plan, argument->value) ? "double" : "intptr_t"));

    const Resource* bound = call.binds.empty() ? nullptr : plan.resource(call.binds);
    if (bound && bound->storage == Storage::Handle && !function.returns.isPointer() &&
        function.returns.base == BaseType::Record && plan.target.language == Language::Cxx)
        shape.placement = Placement::OnHeap;
    return shape;
}

std::vector<const Argument*> untypedArguments(const Call& call, const Function& function)
{
    std::vector<const Argument*> found;
    for (const Argument& argument : call.arguments) {
        if (!function.parameter(argument.parameter))
            found.push_back(&argument);
    }
    return found;
}

std::string recordBehind(const Resource& resource)
{
    const Type& type = resource.type;
    if (!type.resolved.empty() && !type.resolved.ends_with('*'))
        return type.resolved;
    const std::string spelling = source::spellingOf(type);
    return source::isHeldByPointer(resource) ? "__typeof__(*(" + spelling + ")0)" : spelling;
}

std::string callKey(const CallShape& call)
{
    std::string key = call.placement == Placement::OnHeap ? "new " : "";
    key.append(call.function.returns.name).append(" ").append(call.function.symbol).append("(");
    for (std::size_t index = 0; index < call.count(); ++index)
        key.append(index == 0 ? "" : ", ").append(call.typeAt(index).name);
    return key + ")";
}

std::string typeKey(const std::string& spelling)
{
    return "sizeof(" + spelling + ")";
}

std::string constantKey(const std::string& expression)
{
    return "(" + expression + ")";
}

std::string readKey(const std::string& record, const std::string& field)
{
    return record + "." + field;
}

std::string writeKey(const std::string& record, const std::string& field)
{
    return readKey(record, field) + " =";
}

std::string addressKey(const std::string& record, const std::string& field)
{
    return "&" + readKey(record, field);
}

std::string copyKey(const Type& type)
{
    return "copy " + type.name;
}

std::string destroyKey(const Type& type)
{
    return "~" + (type.resolved.empty() ? type.name : type.resolved);
}

std::string upcastKey(const std::string& derived, const std::string& base)
{
    return derived + " : " + base;
}

std::string catchKey(const std::string& exception)
{
    return "catch (" + exception + ")";
}

std::string trampolineKey(const Function& signature, int index)
{
    std::string key = signature.returns.name + " (*)(";
    for (const Parameter& parameter : signature.parameters)
        key.append(key.ends_with('(') ? "" : ", ").append(parameter.type.name);
    return key + ") #" + std::to_string(index + 1);
}

} // namespace assay::interpreter
