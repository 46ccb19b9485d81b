#include "engine/edit/add_call.h"
#include "engine/edit/arrange.h"
#include "engine/edit/connect.h"
#include "engine/edit/declare.h"
#include "engine/edit/palette.h"
#include "engine/edit/signature.h"
#include "tests/engine/edit/outline_text.h"
#include "tests/engine/static_gates/gate_checks.h"
#include "tests/support/written_library.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("parse, use and delete added to an empty plan give a sound plan")
{
    const Plan plan = planCalling({"tree_parse", "tree_count", "tree_free"});
    CHECK(violationsOf(plan).empty());
    CHECK(lineOf(plan, "parse") == "tree = tree_parse(input)");
    CHECK(lineOf(plan, "free") == "tree_free(tree), ending tree, guarded by tree");
}

TEST_CASE("a call added after the delete goes before it, with no Api too")
{
    const Plan plan =
        addCall(planCalling({"tree_parse", "tree_free"}), sampleFunction("tree_count")).plan;
    CHECK(idsOf(plan.body) == "parse count free");
    CHECK(violationsOf(plan).empty());
}

TEST_CASE("a resource is released before what it was made from")
{
    CHECK(idsOf(planCalling({"tree_parse", "tree_print", "tree_free", "free"}).body) ==
          "parse print free_2 free");
}

TEST_CASE("every shape of contract is wired soundly")
{
    const std::vector<std::vector<std::string>> recipes{
        {"tree_load", "tree_depth", "tree_write", "tree_log", "tree_free"},
        {"tree_parse", "tree_print", "free", "tree_free"},
        {"tree_parse", "tree_child", "tree_count", "tree_free"},
        {"unpack", "tree_open", "tree_count", "tree_free"},
        {"stream", "reader_init", "reader_run", "reader_end"}};
    for (const auto& recipe : recipes) {
        CAPTURE(recipe[1]);
        CHECK(faultsOf(planCalling(recipe)) == "");
    }
    CHECK(lineOf(planCalling({"unpack"}), "unpack") ==
          "unpack(out, &room, input, length of input)");
}

TEST_CASE("the leak that a new creator starts with can be fixed in one step")
{
    checkCured(planCalling({"tree_parse"}), "S1.LEAK");
    checkCured(planCalling({"stream", "reader_init"}), "S1.LEAK");
}

TEST_CASE("the selected resource is passed before the latest")
{
    const Plan plan = planCalling({"tree_parse", "tree_new"});
    const auto lineWith = [&](const Place& selected) {
        return lineOf(addCall(plan, sampleFunction("tree_count"), {}, selected).plan, "count");
    };
    CHECK(lineWith({}) == "tree_count(tree_2), guarded by tree_2");
    CHECK(lineWith({PlaceKind::Resource, "tree"}) == "tree_count(tree), guarded by tree");
    CHECK(lineWith({PlaceKind::Step, "parse"}) == "tree_count(tree), guarded by tree");
}

TEST_CASE("the input picks an enumerator without losing a byte")
{
    Function setter = function("void", "set_mode", {{"enum mode", "mode"}}, Role::Consume);
    setter.parameters[0].type.base = BaseType::Enum;
    setter.parameters[0].type.resolved = "enum mode";
    const Api api{.enumerations = {{"enum mode", {{"FAST", 0}, {"SMALL", 1}}}}};
    const Edited edited = addCall(emptyPlan({}), setter, {}, {}, &api);
    CHECK(lineOf(edited.plan, edited.made.id) == "set_mode(one of {FAST, SMALL} by mode)");
    CHECK(edited.plan.slices.at(0).origin == SliceOrigin::Hash);
}

TEST_CASE("a public struct that one call fills in is passed to the next")
{
    Function fill = function("void", "fill", {{"struct event *", "event"}}, Role::Consume);
    fill.parameters[0].type.resolved = "struct event";
    const Api api{.records = {{"struct event"}}};
    const Plan once = addCall(emptyPlan({}), fill, {}, {}, &api).plan;
    CHECK(lineOf(addCall(once, fill, {}, {}, &api).plan, "fill_2") == "fill(event)");
}

TEST_CASE("the palette puts what fits first, searches signatures, and works with no Api")
{
    const Plan plan = planCalling({"reader_init"});
    const auto entries = palette(plan, &sampleApi(), {PlaceKind::Resource, "reader"});
    CHECK(entries.size() == sampleApi().functions.size());
    CHECK(entries.front().function.symbol.starts_with("reader_"));
    CHECK(std::ranges::is_partitioned(entries, &PaletteEntry::fits));
    CHECK(palette(plan, &sampleApi(), {}, "free").front().function.symbol == "free");
    CHECK(palette(plan, &sampleApi(), {}, "LOAD uint8").size() == 1);
    CHECK(palette(plan, nullptr, {}).size() == plan.functions.size());
}

TEST_CASE("only sources of the right type can be connected")
{
    const Plan plan = planCalling({"tree_parse", "reader_init", "tree_write"});
    CHECK(connectable(plan, "write", "tree") == std::vector<Place>{{PlaceKind::Resource, "tree"}});
    CHECK(connectable(plan, "write", "ghost").empty());
    CHECK(connect(plan, "write", "tree", {PlaceKind::Resource, "reader"}) == plan);
}

TEST_CASE("a connection brings its length, its guard and what is destroyed with it")
{
    Plan plan =
        addSlice(planCalling({"tree_load", "tree_new", "tree_free"}), SliceKind::Bytes, "key").plan;
    plan = connect(plan, "load", "data", {PlaceKind::Slice, "key"});
    plan = connect(plan, "free", "tree", {PlaceKind::Resource, "tree"});
    CHECK(lineOf(plan, "load") == "tree = tree_load(key, length of key)");
    CHECK(lineOf(plan, "free") == "tree_free(tree), ending tree, guarded by tree");
}

TEST_CASE("a call that takes a callback, an end or a stream arrives with each")
{
    const WrittenLibrary written(R"(#include <stdio.h>
        int pull(size_t (*reader)(char *buffer, size_t capacity));
        int scan(const char *begin, const char *end);
        int load(FILE *file);)");
    Api api = written.read().api;
    api.functions.at(0).function.contract.learn(
        {claim::CallsBack{"reader", CallbackUse::Supply}, FactSource::User});
    api.functions.at(1).function.contract.learn({claim::End{"begin", "end"}, FactSource::User});
    Plan plan;
    for (const ApiFunction& each : api.functions)
        plan = addCall(plan, each.function, {}, {}, &api).plan;
    CHECK(lineOf(plan, "pull") == "pull(on_reader)");
    CHECK(lineOf(plan, "scan") == "scan(input, end of input)");
    REQUIRE(plan.stubs.size() == 1);
    CHECK(plan.stubs.front().source == "input");
    CHECK(connectable(plan, "pull", "reader") ==
          std::vector<Place>{{PlaceKind::Stub, "on_reader"}});
    REQUIRE(plan.scratch.size() == 1);
    CHECK(inWords(describe(plan.scratch.front())) == "file: a stream, holding input");
}

TEST_CASE("overloads of a method are offered and added apart, on an object that was constructed")
{
    const Type type = classType("doc::Node");
    Function make{.symbol = "doc::Node",
                  .returns = type,
                  .role = Role::Create,
                  .form = CallForm::Constructor,
                  .overload = "()"};
    Function end{.symbol = "doc::Node::~Node",
                 .parameters = {{"self", pointerTo(type)}},
                 .role = Role::Destroy,
                 .form = CallForm::Destructor};
    make.contract.learn({claim::ReturnsOwned{end.key()}});
    const Function setText{.symbol = "doc::Node::set",
                           .parameters = {{"self", pointerTo(type)},
                                          {"text", typeFromSpelling("const char *")},
                                          {"depth", typeFromSpelling("int"), true}},
                           .declaredExceptions = {"doc::Bad"},
                           .form = CallForm::Method,
                           .overload = "(const char *, int)"};
    const Function setNumber{
        .symbol = "doc::Node::set",
        .parameters = {{"self", pointerTo(type)}, {"number", typeFromSpelling("int")}},
        .form = CallForm::Method,
        .overload = "(int) const"};
    const Api api{{{make}, {setText}, {setNumber}, {end}}};
    Plan plan{.target = {.language = Language::Cxx}};
    for (const ApiFunction& each : api.functions)
        plan = addCall(plan, each.function, {}, {}, &api).plan;
    plan = wrapInAttempt(plan, {"set"}).plan;

    CHECK(idsOf(plan.body) == "make_node attempt{set} set_2 end_node");
    CHECK(plan.resources.at(0).storage == Storage::Object);
    CHECK(lineOf(plan, "attempt") == "attempt, catching doc::Bad");
    CHECK(lineOf(plan, "set").starts_with("doc::Node::set(node, input, its default)"));
    CHECK(plan.step("set_2")->call()->function == setNumber.key());
    CHECK(faultsOf(plan) == "");
    CHECK(palette(plan, &api, {}, "::set").size() == 2);
    CHECK(prototypeOf(make) == "doc::Node()");
    CHECK(prototypeOf(setNumber) == "void doc::Node::set(int number) const");
}
