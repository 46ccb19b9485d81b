// The buffers, files, callbacks and draws that a harness lends to a call.
#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;
using enum Severity;
using claim::Has;

namespace {

const Value lent = value::Scratch{"lent"};

// Ends with `step`, a call of `take`, whose parameters are named a and b.
Plan taking(const std::vector<std::string>& types, const std::vector<Claim>& claims,
            const std::vector<Value>& values, Sequence before = {})
{
    std::vector<std::pair<std::string, std::string>> parameters;
    parameters.reserve(types.size());
    for (const std::string& type : types)
        parameters.emplace_back(type, parameters.empty() ? "a" : "b");
    const Function take = function("int", "take", parameters, Role::Consume, claims);
    Plan plan = planAround({});
    plan.functions["take"] = take;
    before.push_back(CallBuilder("step", take, values));
    plan.body.insert(plan.body.end() - 1, before.begin(), before.end());
    return plan;
}

Plan with(Plan plan, decltype(edit::Declare::item) item)
{
    return applyEdits(std::move(plan), {edit::Declare{std::move(item)}});
}

Plan reading(const Value& buffer, const Value& size, Sequence before = {})
{
    return with(taking({"const char *", "size_t"}, {claim::Length{"a", "b"}}, {buffer, size},
                       std::move(before)),
                Scratch{.id = "lent", .capacity = 64});
}

// Puts `step` under a test.
Plan under(Plan plan, const Condition& test)
{
    return applyEdits(std::move(plan),
                      {edit::InsertStep{{Anchor::Before, "step"}, when("if", test, {})},
                       edit::MoveStep{"step", {Anchor::EndOfFirstChild, "if"}}});
}

Plan allocating(Plan plan, const Value& size)
{
    Function calloc = function("void *", "calloc", {{"size_t", "count"}, {"size_t", "size"}},
                               Role::Create, {claim::ReturnsOwned{"free"}});
    calloc.header = "stdlib.h";
    const Step make = CallBuilder("calloc", calloc, {size, value::Number{"1"}}).binds("heap");
    const Step drop = call("free", "free", {value::Resource{"heap"}}).destroys("heap");
    return applyEdits(std::move(plan),
                      {edit::Declare{calloc}, edit::Declare{Resource{"heap", calloc.returns}},
                       edit::InsertStep{{Anchor::Before, "step"}, make},
                       edit::InsertStep{{Anchor::After, "step"}, drop}});
}

Stub supplier()
{
    return {"feed", CallbackUse::Supply,
            function("int", "int (*)(char *, int)", {{"char *", "into"}, {"int", "room"}},
                     Role::Query, {claim::Capacity{"into", "room"}}),
            "input"};
}

Plan callingBack(const Stub& stub)
{
    Plan plan = with(
        taking({"int"}, {claim::CallsBack{"a", CallbackUse::Supply}}, {value::Callback{"feed"}}),
        stub);
    plan.functions["take"].parameters[0].type = typeFromSpelling("reader", "int (*)(char *, int)");
    return plan;
}

Plan withoutParse(Plan plan)
{
    plan.body.front().call()->arguments[0].value = value::Text{"a"};
    return plan;
}

} // namespace

TEST_CASE("an end is that of the slice beside it")
{
    const auto ending = [](const Value& first, const Value& last) {
        return taking({"const char *", "const char *"}, {claim::End{"a", "b"}}, {first, last});
    };
    checkCured(ending(input, value::Null{}), "S2.END_MISMATCH");
    checkCured(ending(value::Text{"a"}, value::EndOf{"input"}), "S2.END_MISMATCH");
}

TEST_CASE("the length of scratch comes from the call that filled it, or is bounded by a test")
{
    const Step write =
        call("write", "tree_write", {doc, lent, value::CapacityOf{"lent"}}).guardedBy("doc");
    CHECK(faultsOf(reading(lent, value::ResultOf{"write"}, {write})) == "");
    const Plan stray = reading(lent, value::ResultOf{"use"}, {use()});
    checkCured(stray, "S2.LEN_SOURCE");
    const auto below = [&](Comparison comparison, const char* limit) {
        return faultsOf(under(
            stray, condition::Compare{value::ResultOf{"use"}, comparison, value::Number{limit}}));
    };
    CHECK(below(Comparison::Less, "65") == "");
    CHECK(below(Comparison::LessOrEqual, "65") == "S2.CAPACITY");
    CHECK(below(Comparison::Greater, "3") == "S2.LEN_SOURCE");
}

TEST_CASE("a size that a put sets is judged by what was put")
{
    const auto planPutting = [](const Value& size) {
        const Value variable = value::Scratch{"size"};
        return with(reading(lent, variable, {putStep("put", variable, size)}),
                    Scratch{"size", ScratchKind::Size});
    };
    CHECK(faultsOf(planPutting(value::Number{"64"})) == "");
    CHECK(faultsOf(planPutting(value::Number{"65"})) == "S2.CAPACITY");
}

TEST_CASE("the length of allocated or returned memory is tied to it")
{
    const Value heap = value::Resource{"heap"};
    const Value count = value::ResultOf{"use"};
    CHECK(faultsOf(allocating(reading(heap, count, {use()}), count)) == "");
    raised(allocating(reading(heap, value::LengthOf{"input"}, {use()}), count), "S2.LEN_SOURCE");
    checkCured(allocating(reading(heap, value::Number{"9"}), value::Number{"8"}), "S2.CAPACITY");

    const Step borrow = call("name", "tree_child", {doc}).guardedBy("doc");
    CHECK(faultsOf(reading(value::ResultOf{"name"}, count, {borrow, use()})) == "");
    const value::Field start{"doc", "start"};
    const Condition made = condition::Created{"doc"};
    CHECK(faultsOf(under(reading(start, value::Field{"doc", "size"}), made)) == "");
    raised(under(reading(start, value::LengthOf{"input"}), made), "S2.LEN_SOURCE");
}

TEST_CASE("a buffer that a query sizes is allocated by it, or tested against it")
{
    const auto planFor = [](const Value& buffer) {
        return with(taking({"char *"}, {claim::SizedBy{"a", "tree_count"}}, {buffer}, {use()}),
                    Scratch{"lent"});
    };
    const Value count = value::ResultOf{"use"};
    raised(planFor(lent), "S2.NOT_SIZED");
    CHECK(faultsOf(under(planFor(lent), condition::Compare{value::CapacityOf{"lent"},
                                                           Comparison::GreaterOrEqual, count})) ==
          "");
    CHECK(faultsOf(allocating(planFor(value::Resource{"heap"}), count)) == "");
    raised(allocating(planFor(value::Resource{"heap"}), value::Number{"8"}), "S2.NOT_SIZED");
}

TEST_CASE("an array of wider elements says so")
{
    const Plan plan =
        taking({"int *", "size_t"}, {claim::Capacity{"a", "b"}}, {lent, value::CapacityOf{"lent"}});
    CHECK(faultsOf(with(plan, Scratch{.id = "lent", .element = "int32_t"})) == "");
    raised(with(plan, Scratch{"lent"}), "S2.CAPACITY");
    raised(with(plan, Scratch{.id = "lent", .element = "double"}), "S2.VALUE_TYPE");
}

TEST_CASE("a path is a temporary file or a constant, and filled scratch is neither that nor text")
{
    const auto planFor = [](Property property, ScratchKind kind) {
        return with(taking({"const char *"}, {Has{"a", property}}, {lent}),
                    Scratch{.id = "lent", .kind = kind, .startsFrom = "input"});
    };
    CHECK(faultsOf(withoutParse(planFor(Property::FilePath, ScratchKind::Path))) == "");
    CHECK(faultsOf(planFor(Property::NulTerminated, ScratchKind::Path)) == "");
    CHECK(faultsOf(withoutParse(planFor(Property::NonNull, ScratchKind::Filled))) == "");
    checkCured(planFor(Property::FilePath, ScratchKind::Filled), "S2.INPUT_AS_PATH");
    checkCured(planFor(Property::NulTerminated, ScratchKind::Filled), "S2.CSTRING_SOURCE");
}

TEST_CASE("a string from the library is terminated, but is no format")
{
    const auto planFor = [](Property property) {
        const Function name =
            function("const char *", "name", {{"struct tree *", "tree"}}, Role::Query);
        return with(taking({"const char *"}, {Has{"a", property}}, {value::ResultOf{"name"}},
                           {CallBuilder("name", name, {doc}).guardedBy("doc")}),
                    name);
    };
    CHECK(faultsOf(planFor(Property::NulTerminated)) == "");
    checkCured(planFor(Property::Format), "S2.INPUT_AS_FORMAT");
}

TEST_CASE("a file is closed once, and not used after the library took it")
{
    const Scratch stream{.id = "lent", .kind = ScratchKind::Stream, .startsFrom = "input"};
    Plan plan = with(taking({"FILE *"}, {Has{"a", Property::TakenOver}}, {lent}), stream);
    CHECK(faultsOf(withoutParse(plan)) == "");
    plan.body.push_back({"again", plan.step("step")->action});
    checkCured(plan, "S2.FILE_TAKEN");
    raised(with(taking({"FILE *"}, {Has{"a", Property::Released}}, {lent}), stream),
           "S2.FREES_HARNESS_MEMORY");
    raised(with(taking({"const char *"}, {}, {lent}), stream), "S2.VALUE_TYPE");
    checkCured(taking({"int"}, {Has{"a", Property::Descriptor}}, {value::Number{"0"}}),
               "S2.BAD_DESCRIPTOR");
}

TEST_CASE("what is changed in place is a copy, never a literal")
{
    checkCured(taking({"char *"}, {Has{"a", Property::Overwritten}}, {value::Text{"a"}}),
               "S2.LITERAL_OVERWRITTEN");
}

TEST_CASE("a stub exists, can do its job, and fits its parameter in type and use")
{
    Plan plan = callingBack(supplier());
    CHECK(faultsOf(withoutParse(plan)) == "");
    plan.stubs.clear();
    checkCured(plan, "S2.UNKNOWN_STUB");
    const auto changed = [](const auto& change) {
        Stub stub = supplier();
        change(stub);
        return callingBack(stub);
    };
    checkCured(changed([](Stub& stub) { stub.use = CallbackUse::Observe; }), "S2.CALLBACK_USE");
    checkCured(changed([](Stub& stub) { stub.signature.symbol = "void (*)(int)"; }),
               "S2.CALLBACK_TYPE");
    raised(changed([](Stub& stub) { stub.source = "ghost"; }), "S2.BAD_STUB");
    raised(changed([](Stub& stub) { stub.signature.contract = {}; }), "S2.BAD_STUB");
    raised(changed([](Stub& stub) { stub.countThrough = "room"; }), "S2.BAD_STUB");
    raised(changed([](Stub& stub) { stub.use = CallbackUse::Allocate; }), "S2.BAD_STUB");
}

TEST_CASE("a constant is one that its parameter knows")
{
    const auto planFor = [](const Value& value) {
        return with(taking({"int"}, {claim::Among{"a", {"FAST", "SLOW"}}}, {value}),
                    Slice{.id = "pick", .kind = SliceKind::U8, .origin = SliceOrigin::Turn});
    };
    checkCured(planFor(value::Input{"pick"}), "S2.NOT_AMONG");
    checkCured(planFor(value::OneOf{"pick", {"FAST", "OTHER"}}), "S2.NOT_AMONG");
    checkCured(planFor(value::Flags{"pick", {"FAST", "SLOW"}}), "S2.NOT_AMONG");
}

TEST_CASE("a turn is read inside its loop, and stays in range")
{
    const Step depth = call("depth", "tree_depth", {doc, value::TurnOf{"each"}}).guardedBy("doc");
    Plan plan = planAround({loop("each", 10, {depth})});
    raised(plan, "S2.OUT_OF_RANGE");
    plan.functions["tree_depth"].contract.learn({claim::Range{"limit", 0, 9}});
    CHECK(faultsOf(plan) == "");
    raised(planAround({loop("each", 10, {}), depth}), "S2.TURN_OUTSIDE_LOOP");
}

TEST_CASE("an unmet precondition blocks, unless the call was lifted with its context")
{
    Plan plan = taking({}, {claim::NeedsState{}}, {});
    checkCured(plan, "S2.NEEDS_STATE");
    plan.body[1].location = SourceLocation{"test.c", 3};
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("only a variadic function has variable arguments")
{
    Plan plan = taking({"int", "long"}, {}, {value::Number{"1"}, value::Number{"2"}});
    plan.functions["take"].parameters[1].isExtra = true;
    checkCured(plan, "S2.EXTRA_NOT_VARIADIC");
}

TEST_CASE("drawn slices stand beside a remainder, and each has what its origin needs")
{
    const auto planFor = [](const Slice& slice, Sequence before = {}) {
        return with(reading(value::Input{"part"}, value::LengthOf{"part"}, std::move(before)),
                    slice);
    };
    for (const SliceOrigin origin : {SliceOrigin::Whole, SliceOrigin::Window})
        CHECK(faultsOf(planFor({.id = "part", .origin = origin})) == "");
    checkCured(planFor({.id = "part", .origin = SliceOrigin::Hash}), "S5.BAD_ORIGIN");
    raised(planFor({.id = "part", .kind = SliceKind::U8, .origin = SliceOrigin::Window}),
           "S5.BAD_ORIGIN");

    raised(planFor({.id = "part", .origin = SliceOrigin::Sample}), "S5.NO_SAMPLES");
    const Plan sampled = planFor({.id = "part", .origin = SliceOrigin::Sample, .samples = {"a"}});
    CHECK(faultsOf(sampled) == "");
    raised(withoutParse(sampled), "S5.INPUT_NOT_CONSUMED");

    const Slice piece{.id = "part", .origin = SliceOrigin::Piece, .source = "input"};
    const Step cut = advanceStep("cut", "part", value::Number{"4"});
    CHECK(faultsOf(withoutParse(planFor(piece, {cut}))) == "");
    raised(planFor(piece), "S5.NEVER_ADVANCED");
    raised(planFor({.id = "part", .origin = SliceOrigin::Piece, .source = "part"}, {cut}),
           "S5.BAD_PIECE");
    checkCured(planFor({.id = "part", .origin = SliceOrigin::Whole}, {cut}), "S5.BAD_PIECE");
}
