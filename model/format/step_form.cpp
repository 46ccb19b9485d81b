#include "model/format/step_form.h"

#include "model/format/function_form.h"
#include "model/format/plan_file.h"
#include "model/match.h"
#include "model/message/texts/formats.def"

#include <charconv>

namespace assay {

// A JSON number where that keeps the digits as they are, and otherwise a string: "0x10", "1.50".
template <>
struct Form<value::Number> {
    static value::Number read(const JsonNode& node)
    {
        if (!node.json().is_number() && !node.json().is_string())
            node.failExpecting(text::jsonANumber());
        return {node.json().is_number() ? node.json().dump() : node.text()};
    }

    static Json write(const value::Number& number)
    {
        std::int64_t whole = 0;
        std::from_chars(number.digits.data(), number.digits.data() + number.digits.size(), whole);
        return std::to_string(whole) == number.digits ? Json(whole) : Json(number.digits);
    }
};

void mapFields(Fields& fields, Value& value)
{
    const std::string_view tag = fields.choose(
        value, words("null", "number", "text", "constant", "input", "length_of", "one_of", "flags",
                     "bounded", "resource", "field", "out", "scratch", "address_of", "capacity_of",
                     "result_of", "written_by", "unrecognised", "end_of", "callback", "default",
                     "turn_of"));
    const auto mapPair = [&](auto& tagged, std::string_view key, std::string& other) {
        fields.required(tag, tagged);
        fields.required(key, other);
    };
    match(
        value, [&](value::Null&) { fields.marker(tag); },
        [&](value::Number& number) { fields.required(tag, number); },
        [&](value::Text& literal) { fields.required(tag, literal.text); },
        [&](value::Constant& constant) { fields.required(tag, constant.name); },
        [&](value::Input& input) { fields.required(tag, input.slice); },
        [&](value::LengthOf& length) { fields.required(tag, length.slice); },
        [&](value::OneOf& pick) { mapPair(pick.options, "slice", pick.slice); },
        [&](value::Flags& bits) { mapPair(bits.flags, "slice", bits.slice); },
        [&](value::Bounded& bounded) {
            fields.required(tag, bounded.slice);
            fields.required("min", bounded.min);
            fields.required("max", bounded.max);
        },
        [&](value::Resource& whole) { fields.required(tag, whole.resource); },
        [&](value::Field& part) { mapPair(part.field, "of", part.resource); },
        [&](value::Out&) { fields.marker(tag); },
        [&](value::Scratch& memory) { fields.required(tag, memory.scratch); },
        [&](value::ScratchAddress& address) { fields.required(tag, address.scratch); },
        [&](value::CapacityOf& capacity) { fields.required(tag, capacity.scratch); },
        [&](value::ResultOf& result) { fields.required(tag, result.step); },
        [&](value::WrittenBy& written) { mapPair(written.step, "through", written.parameter); },
        [&](value::Unrecognised& other) { mapPair(other.source, "reference", other.reference); },
        [&](value::EndOf& end) { fields.required(tag, end.slice); },
        [&](value::Callback& callback) { fields.required(tag, callback.stub); },
        [&](value::Default&) { fields.marker(tag); },
        [&](value::TurnOf& turn) { fields.required(tag, turn.step); });
}

static void mapFields(Fields& fields, Argument& argument)
{
    fields.required("parameter", argument.parameter);
    mapFields(fields, argument.value);
}

static void mapFields(Fields& fields, Condition& condition)
{
    const std::string_view tag =
        fields.choose(condition, words("created", "not_created", "is", "one_in"));
    match(
        condition,
        [&](condition::Compare& compare) {
            fields.required("left", compare.left);
            fields.required(tag, compare.comparison);
            fields.required("right", compare.right);
        },
        [&](condition::Sometimes& sometimes) {
            fields.required(tag, sometimes.oneIn);
            fields.optional("salt", sometimes.salt);
        },
        [&](auto& test) { fields.required(tag, test.resource); });
}

// Each loop, choice or attempt around a step adds a key and an index to its `/body/0`.
static void refuseDeepNesting(const JsonNode& step)
{
    if (std::ranges::count(step.pointer(), '/') / 2 - 1 > maxPlanDepth)
        step.fail(text::formatPlanTooDeep(maxPlanDepth));
}

void mapFields(Fields& fields, Step& step)
{
    if (fields.source())
        refuseDeepNesting(*fields.source());
    fields.required("id", step.id);
    const std::string_view tag = fields.choose(
        step.action, words("call", "set", "if", "loop", "exit", "attempt", "put", "advance"));
    match(
        step.action,
        [&](Call& call) {
            fields.required(tag, call.function);
            fields.optional("arguments", call.arguments);
            fields.optional("binds", call.binds);
            fields.optional("destroys", call.destroys);
            fields.optional("guards", call.guards);
            fields.optional("markers", call.markers);
            fields.optional("also_destroys", call.alsoDestroys);
            fields.optional("hands_over", call.handsOver);
            fields.optional("once", call.once);
        },
        [&](Assign& assign) {
            fields.required(tag, assign.target.field);
            fields.required("of", assign.target.resource);
            fields.required("to", assign.value);
        },
        [&](Choice& choice) {
            fields.required(tag, choice.when);
            fields.shown("then", choice.then);
            fields.optional("else", choice.otherwise);
        },
        [&](Loop& loop) {
            fields.required(tag, loop.maxTurns);
            fields.optional("turns", loop.turns);
            fields.shown("body", loop.body);
        },
        [&](Exit& exit) { fields.required(tag, exit.scope); },
        [&](Attempt& attempt) {
            fields.required(tag, attempt.body);
            fields.optional("catches", attempt.catches);
            fields.optional("jump_buffer", attempt.jumpBuffer);
        },
        [&](Put& put) {
            fields.required(tag, put.target);
            fields.required("to", put.value);
        },
        [&](Advance& advance) {
            fields.required(tag, advance.piece);
            fields.required("by", advance.count);
        });
    fields.optional("location", step.location);
}

} // namespace assay
