#include "backends/emitters/c/tracing.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/source/escaping.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

Block record(char event, const Plan& plan, const Step& step, const Turns& turns, Block fields)
{
    const std::vector<const Step*> calls = plan.calls();
    Block block{simple(fmt::format("fuzz_trace_begin('{}', {})", event,
                                   std::ranges::find(calls, &step) - calls.begin()))};
    for (const auto& [loop, turn] : turns)
        block.push_back(simple("fuzz_trace_turn(" + turn + ")"));
    append(block, std::move(fields));
    block.push_back(simple("fuzz_trace_end()"));
    return block;
}

Statement field(const std::string& name, const std::string& label = {})
{
    return simple(fmt::format("fuzz_trace_field({}, {})", stringLiteral(commentText(name)),
                              stringLiteral(commentText(label))));
}

Statement shown(const Operand& operand)
{
    if (operand.type && operand.type->isText())
        return simple("fuzz_trace_string(" + cast("const char *", operand.text) + ")");
    // As the callee sees it, after C has converted it.
    const bool converts = operand.type && holdsNumber(*operand.type);
    return simple("FUZZ_TRACE_VALUE(" +
                  (converts ? cast(spellingOf(*operand.type), operand.text) : operand.text) + ")");
}

// The variable whose address an argument is, if there is something in it worth showing.
std::optional<Operand> lentVariable(const Plan& plan, const Variables& variables, const Step& step,
                                    const Passed& passed)
{
    const Value& value = passed.argument->value;
    if (std::holds_alternative<value::Out>(value))
        return variables.out(step.id, passed.argument->parameter);
    if (const auto* address = std::get_if<value::ScratchAddress>(&value))
        return variables.scratch(address->scratch);
    const auto* given = std::get_if<value::Resource>(&value);
    const Resource* resource = given ? plan.resource(given->resource) : nullptr;
    if (resource && passed.parameter && isHeldByPointer(*resource) &&
        isPassedByAddress(*resource, passed.parameter->type))
        return variables.resource(resource->id);
    return std::nullopt;
}

Block shownArgument(const Plan& plan, const Variables& variables, const Step& step,
                    const Passed& passed)
{
    const std::string& name = passed.argument->parameter;
    const Value& value = passed.argument->value;
    if (const auto lent = lentVariable(plan, variables, step, passed))
        return {field(name, "&" + lent->text), shown(*lent)};
    if (const auto* input = std::get_if<value::Input>(&value);
        input && !plan.slice(input->slice)->fixedWidth())
        return {field(name),
                simple(fmt::format("fuzz_trace_bytes({}, {})", variables.slice(input->slice).text,
                                   variables.length(input->slice).text))};

    if (const std::string* stub = stubOf(value))
        return {field(name, *stub)};

    const std::string& text = passed.operand.text;
    Operand given{text};
    if (passed.parameter) {
        given.type = asPointer(passed.parameter->type);
        if (variables.isCxx() && holdsPointer(*given.type))
            given.text = cast("const void *", text);
    }
    if (const auto* resource = std::get_if<value::Resource>(&value)) {
        if (!isHeldByPointer(*plan.resource(resource->resource)))
            return {field(name, variables.isCxx() ? resource->resource : text)};
        return {field(name, resource->resource), shown(given)};
    }
    if (const auto* scratch = std::get_if<value::Scratch>(&value)) {
        const bool isPath = plan.scratchNamed(scratch->scratch)->kind == ScratchKind::Path;
        return {field(name, scratch->scratch), shown(isPath ? passed.operand : Operand{text})};
    }
    const auto* constant = std::get_if<value::Constant>(&value);
    return {field(name, constant ? constant->name : ""), shown(given)};
}

} // namespace

Block traceAbandonment()
{
    return {simple("fuzz_trace_begin('A', 0)"), simple("fuzz_trace_end()")};
}

Block traceSkip(const Plan& plan, const Step& step, const Turns& turns)
{
    return record('S', plan, step, turns, {});
}

Block traceCall(const Plan& plan, const Variables& variables, const Step& step, const Turns& turns,
                const std::vector<Passed>& arguments)
{
    Block fields;
    for (const Passed& passed : arguments)
        append(fields, shownArgument(plan, variables, step, passed));
    return record('C', plan, step, turns, std::move(fields));
}

Block traceReturn(const Plan& plan, const Variables& variables, const Step& step,
                  const std::vector<Passed>& arguments)
{
    Block fields;
    const Type& returns = plan.function(step.call()->function)->returns;
    if (variables.isCxx() && holdsObject(returns))
        fields = {field("", "{...}")};
    else if (!returns.isVoid())
        fields = {field(""), shown(variables.result(step.id))};
    for (const Passed& passed : arguments) {
        if (const auto lent = lentVariable(plan, variables, step, passed))
            append(fields, {field(passed.argument->parameter), shown(*lent)});
    }
    return record('R', plan, step, {}, std::move(fields));
}

} // namespace assay::source
