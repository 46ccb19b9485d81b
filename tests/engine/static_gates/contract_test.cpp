#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;
using enum Severity;

namespace {

const Value one = value::Number{"1"};

Plan planUsing(std::string_view symbol, const std::vector<Value>& values)
{
    return planAround({call("use", symbol, values).guardedBy("doc")});
}

Plan planLoading(const Value& data, const Value& size)
{
    Plan plan = planOf({call("load", "tree_load", {data, size}).binds("doc"), release()});
    plan.slices[0].kind = SliceKind::Bytes;
    return plan;
}

} // namespace

TEST_CASE("a value must refer to something that the plan has")
{
    const auto planWithLimit = [](const Value& limit) {
        Plan plan = planUsing("tree_depth", {doc, limit});
        plan.functions["tree_depth"].contract = {};
        return plan;
    };
    checkCured(planWithLimit(value::Input{"ghost"}), "S2.UNKNOWN_SLICE");
    checkCured(planWithLimit(value::CapacityOf{"ghost"}), "S2.UNKNOWN_SCRATCH");
    checkCured(planWithLimit(value::ResultOf{"ghost"}), "S2.UNKNOWN_RESULT");
    checkCured(planWithLimit(value::ResultOf{"release"}), "S2.UNKNOWN_RESULT");
    checkCured(planWithLimit(value::WrittenBy{"parse", "text"}), "S2.UNKNOWN_RESULT");
    checkCured(planWithLimit(value::ResultOf{"use"}), "S2.RESULT_BEFORE_CALL", Warn);
    checkCured(planWithLimit(value::Unrecognised{"magic"}), "S2.BAD_SOURCE");
    checkCured(planAround({Step{"odd", Call{"ghost"}}}), "S2.UNKNOWN_API");
}

TEST_CASE("arguments match parameters one to one, except for a variadic function")
{
    checkCured(planUsing("tree_count", {}), "S2.MISSING_ARG");
    Plan plan = planUsing("tree_count", {doc});
    plan.body[1].call()->arguments.push_back({"tree", doc});
    checkCured(plan, "S2.DUPLICATE_ARG");
    plan.body[1].call()->arguments.back() = {"extra", one};
    checkCured(plan, "S2.UNKNOWN_PARAM");
    plan.functions["tree_count"].variadic = true;
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("input, resources, literals and results must have the right type")
{
    checkCured(planUsing("tree_count", {input}), "S2.TYPE_CONFUSION");
    checkCured(planUsing("tree_count", {one}), "S2.VALUE_TYPE");
    checkCured(planUsing("reader_run", {doc, value::Out{}}), "S2.RESOURCE_TYPE");
    Plan plan = planAround({});
    plan.resources[0].type = typeFromSpelling("struct reader *");
    checkCured(plan, "S2.BIND_TYPE");
}

TEST_CASE("a string parameter needs a terminator, and only warns if that is a guess")
{
    Plan plan = planAround({});
    plan.slices[0].kind = SliceKind::Bytes;
    CHECK(raised(plan, "S2.CSTRING").place == Place{PlaceKind::Step, "parse", "text"});
    checkCured(plan, "S2.CSTRING");
    raised(withSource(plan, "tree_parse", FactSource::Guessed), "S2.CSTRING", Warn);

    plan.scratch = {{"buffer"}};
    plan.body[0].call()->arguments[0].value = value::Scratch{"buffer"};
    mended(plan, "S2.CSTRING_SOURCE", Warn);
}

TEST_CASE("a length must be that of the slice beside it")
{
    checkCured(planLoading(input, one), "S2.LEN_SOURCE");
    Plan plan = planLoading(input, value::LengthOf{"key"});
    plan.slices.insert(plan.slices.begin(), {.id = "key", .maxLength = 4});
    mended(plan, "S2.LEN_MISMATCH");

    plan = planLoading(input, value::Scratch{"left"});
    plan.scratch = {{.id = "left", .kind = ScratchKind::Size, .startsFrom = "input"}};
    CHECK(violationsOf(plan).empty());
    plan.slices[0].kind = SliceKind::CString;
    checkCured(plan, "S2.CSTRING_TO_LEN_API", Info);
    plan.functions["tree_load"].contract.learn({claim::MalformedPair{{"data"}}});
    checkCured(plan, "S2.BAD_PAIR");
}

TEST_CASE("a capacity must not overstate its buffer, by value or by address")
{
    const auto planWriting = [](const Value& room) {
        Plan plan = planUsing("tree_write", {doc, value::Scratch{"out"}, room});
        plan.scratch = {{.id = "out", .capacity = 64}};
        return plan;
    };
    CHECK(faultsOf(planWriting(value::Number{"0x40"})) == "");
    checkCured(planWriting(value::Number{"65"}), "S2.CAPACITY");
    checkCured(planWriting(value::LengthOf{"input"}), "S2.CAPACITY");

    Plan plan = planUsing("unpack", {value::Scratch{"out"}, value::ScratchAddress{"room"}, input,
                                     value::LengthOf{"input"}});
    plan.scratch = {{.id = "out", .capacity = 64}, {"room", ScratchKind::Size, 65}};
    checkCured(plan, "S2.CAPACITY");
}

TEST_CASE("a parameter that must not be NULL gets neither NULL nor an unguarded resource")
{
    checkCured(planUsing("tree_depth", {value::Null{}, one}), "S2.NULL_ARG");
    checkCured(planAround({call("use", "tree_depth", {doc, one})}), "S2.UNGUARDED_NONNULL");
}

TEST_CASE("input is never an output buffer, a path, a format or something to free")
{
    Plan plan = planUsing("tree_write", {doc, input, one});
    checkCured(plan, "S2.INPUT_TO_OUTPUT");
    plan = planUsing("unpack", {input, value::Out{}, value::Null{}, one});
    plan.functions["unpack"].contract = {};
    checkCured(plan, "S2.INPUT_TO_OUTPUT");
    mended(planUsing("tree_open", {value::Out{}, input}), "S2.INPUT_AS_PATH");
    checkCured(planUsing("tree_log", {input}), "S2.INPUT_AS_FORMAT");
    checkCured(planUsing("free", {input}), "S2.FREES_HARNESS_MEMORY");
}

TEST_CASE("a number, or a slice that picks one, is kept inside its range")
{
    checkCured(planUsing("tree_depth", {doc, value::Number{"10"}}), "S2.OUT_OF_RANGE");
    for (const Value& limit : std::vector<Value>{value::Input{"n"}, value::Bounded{"n", 0, 9},
                                                 value::OneOf{"n", {"1", "99"}}}) {
        Plan plan = planUsing("tree_depth", {doc, limit});
        plan.slices.push_back({"n", SliceKind::U8});
        checkCured(plan, "S2.OUT_OF_RANGE");
    }
}
