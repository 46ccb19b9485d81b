#include "backends/emitters/c/value_refusals.h"

#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/types.h"
#include "backends/emitters/source/grammar.h"
#include "model/match.h"
#include "model/message/texts/emit.def"

namespace assay::source {
namespace {

void checkReference(const Plan& plan, const Value& value, const Place& place)
{
    if (const std::string* id = sliceOf(value))
        require(plan.slice(*id) != nullptr, text::emitUnknownSlice(*id), place);
    if (const std::string* id = resourceOf(value))
        require(plan.resource(*id) != nullptr, text::emitUnknownResource(*id), place);
    if (const std::string* id = scratchOf(value))
        require(plan.scratchNamed(*id) != nullptr, text::emitUnknownScratch(*id), place);
    if (const std::string* id = stubOf(value))
        require(plan.stub(*id) != nullptr, text::emitUnknownStub(*id), place);
    if (const std::string* id = stepOf(value))
        require(plan.step(*id) != nullptr, text::emitUnknownStep(*id), place);
}

std::size_t bitsOf(const Slice& slice, const Place& place)
{
    require(slice.fixedWidth().has_value(), text::emitSliceNotNumber(slice.id), place);
    return *slice.fixedWidth() * 8;
}

bool canBeOut(const Parameter* parameter)
{
    return parameter != nullptr && outTypeOf(parameter->type).has_value();
}

void checkWritten(const Plan& plan, const value::WrittenBy& written, const Place& place)
{
    const Call* call = plan.step(written.step)->call();
    const Argument* argument = call ? call->argument(written.parameter) : nullptr;
    require(argument && std::holds_alternative<value::Out>(argument->value) &&
                canBeOut(plan.function(call->function)->parameter(written.parameter)),
            text::emitNotWritten(written.step, written.parameter), place);
}

// A C++ class that is returned by value lives on only as the object that the call binds.
bool hasResult(const Plan& plan, const Step& step)
{
    if (!step.call())
        return std::holds_alternative<Attempt>(step.action) ||
               std::holds_alternative<Advance>(step.action);
    const Type& returns = plan.function(step.call()->function)->returns;
    return !returns.isVoid() && !(plan.target.language == Language::Cxx && holdsObject(returns));
}

} // namespace

void checkConstants(const Plan& plan, const std::vector<std::string>& constants, const Place& place)
{
    const bool isCxx = plan.target.language == Language::Cxx;
    for (const std::string& constant : constants)
        require(isConstant(constant) || constant == "true" || constant == "false" ||
                    (isCxx && isCxxName(constant)),
                text::emitNotConstant(constant), place);
}

void checkValue(const Plan& plan, const Value& value, const Parameter* parameter,
                const Place& place)
{
    checkReference(plan, value, place);
    match(
        value,
        [&](const value::Number& number) {
            require(isNumber(number.digits), text::emitNotNumber(number.digits), place);
        },
        [&](const value::Constant& constant) { checkConstants(plan, {constant.name}, place); },
        [&](const value::LengthOf& length) {
            require(!plan.slice(length.slice)->fixedWidth(), text::emitSliceIsNumber(length.slice),
                    place);
        },
        [&](const value::OneOf& choice) {
            bitsOf(*plan.slice(choice.slice), place);
            require(!choice.options.empty(), text::emitNoOptions(choice.slice), place);
            checkConstants(plan, choice.options, place);
        },
        [&](const value::Flags& set) {
            const std::size_t bits = bitsOf(*plan.slice(set.slice), place);
            require(set.flags.size() <= bits,
                    text::emitTooManyFlags(set.slice, bits, set.flags.size()), place);
            checkConstants(plan, set.flags, place);
        },
        [&](const value::Bounded& range) {
            bitsOf(*plan.slice(range.slice), place);
            require(range.min <= range.max, text::emitEmptyRange(range.min, range.max), place);
        },
        [&](const value::Field& field) {
            require(isField(field.field), text::emitNotField(field.field), place);
        },
        [&](const value::Out&) { require(canBeOut(parameter), text::emitOutUnknownSize(), place); },
        [&](const value::ResultOf& result) {
            require(hasResult(plan, *plan.step(result.step)), text::emitNoResult(result.step),
                    place);
        },
        [&](const value::EndOf& end) {
            require(!plan.slice(end.slice)->fixedWidth(), text::emitSliceIsNumber(end.slice),
                    place);
        },
        [&](const value::Default&) {
            require(parameter && parameter->hasDefault, text::emitNoDefault(), place);
        },
        [&](const value::WrittenBy& written) { checkWritten(plan, written, place); },
        [&](const value::Unrecognised& unknown) {
            throw EmitRefused(text::emitUnknownSource(unknown.source), place);
        },
        [](const auto&) {});
}

} // namespace assay::source
