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
    if (const std::string* id = stepOf(value))
        require(plan.step(*id) != nullptr, text::emitUnknownStep(*id), place);
}

void checkConstants(const std::vector<std::string>& constants, const Place& place)
{
    for (const std::string& constant : constants)
        require(isConstant(constant) || constant == "true" || constant == "false",
                text::emitNotConstant(constant), place);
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

} // namespace

void checkValue(const Plan& plan, const Value& value, const Parameter* parameter,
                const Place& place)
{
    checkReference(plan, value, place);
    match(
        value,
        [&](const value::Number& number) {
            require(isNumber(number.digits), text::emitNotNumber(number.digits), place);
        },
        [&](const value::Constant& constant) { checkConstants({constant.name}, place); },
        [&](const value::LengthOf& length) {
            require(!plan.slice(length.slice)->fixedWidth(), text::emitSliceIsNumber(length.slice),
                    place);
        },
        [&](const value::OneOf& choice) {
            bitsOf(*plan.slice(choice.slice), place);
            require(!choice.options.empty(), text::emitNoOptions(choice.slice), place);
            checkConstants(choice.options, place);
        },
        [&](const value::Flags& set) {
            const std::size_t bits = bitsOf(*plan.slice(set.slice), place);
            require(set.flags.size() <= bits,
                    text::emitTooManyFlags(set.slice, bits, set.flags.size()), place);
            checkConstants(set.flags, place);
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
            const Call* call = plan.step(result.step)->call();
            require(call && !plan.function(call->function)->returns.isVoid(),
                    text::emitNoResult(result.step), place);
        },
        [&](const value::WrittenBy& written) { checkWritten(plan, written, place); },
        [&](const value::Unrecognised& unknown) {
            throw EmitRefused(text::emitUnknownSource(unknown.source), place);
        },
        [](const auto&) {});
}

} // namespace assay::source
