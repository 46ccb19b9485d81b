#include "model/format/plan_file.h"

#include "tests/support/failure.h"

#include <doctest/doctest.h>

using namespace assay;
using test::Mentioning;

namespace {

Plan imported(const std::string& members, const std::string& language = "c")
{
    return parsePlan(R"({"name": "p", "target": {"name": "t", "language": ")" + language + "\"}" +
                         (members.empty() ? "" : ",") + members + "}",
                     "p.hir.json");
}

// `next` returns an int, and fails as `errorReturn` says.
Plan withOps(const std::string& ops, const std::string& errorReturn = "none")
{
    return imported(R"("apis": {"next": {"symbol": "next", "header": "t.h",
        "returns": {"name": "int"}, "contract": {"error_return": ")" +
                    errorReturn + R"("}}},
        "resources": [{"id": "event", "type": {"name": "event_t"}, "storage": "inline"},
                      {"id": "node", "type": {"name": "node_t *"}}],
        "sequence": [)" +
                    ops + "]");
}

Value valueOf(const std::string& argument, const std::string& language = "c")
{
    const std::string ops = R"("sequence": [{"id": "o", "api": "f", "args": [{"param": "p", )";
    return imported(ops + argument + "}]}]", language).body.at(0).call()->arguments.at(0).value;
}

const Sequence& firstLoopOf(const Plan& plan)
{
    return std::get<Loop>(plan.body.at(0).action).body;
}

Condition exitTestOf(const Plan& plan)
{
    const auto& choice = std::get<Choice>(firstLoopOf(plan).at(1).action);
    REQUIRE(std::get<Exit>(choice.then.at(0).action).scope == ExitScope::Loop);
    return choice.when;
}

Condition isZero(Value value)
{
    return condition::Compare{std::move(value), Comparison::Equal, value::Number{"0"}};
}

} // namespace

TEST_CASE("what a Harness Forge plan leaves out takes Harness Forge's defaults")
{
    const Knobs theirs{.maxLength = 4096, .sanitizers = {"address"}, .detectLeaks = false};
    CHECK(imported("").knobs == theirs);
    CHECK(imported(R"("knobs": {"timeout_s": 25})").knobs == theirs);
    CHECK(!imported(R"("format_model": {}, "app_entry": null)").format);
    CHECK(imported("").carried.empty());
}

TEST_CASE("a language's aliases are known, and an unknown language is kept")
{
    CHECK(imported("", "c11").target.language == Language::C);
    CHECK(imported("", "c++17").target.language == Language::Cxx);
    CHECK(imported("", "kotlin").target.language == Language::Jvm);
    CHECK(imported("", "rust").target.language.word() == "rust");
}

TEST_CASE("a contract becomes stated facts, and a type keeps what its typedef hides")
{
    const Plan plan = imported(R"("apis": {"f": {"symbol": "f", "header": "t.h", "role": "odd",
        "params": [{"name": "p", "type": {"name": "text_t", "kind": "pointer", "const": true,
                                          "resolved": "char"}}],
        "contract": {"nul_terminated": ["p"], "length_delimited": [["p", "n"], ["lone"]],
                     "transfers_ownership": ["o"], "requires_nonnull": ["p"], "reentrant": false,
                     "error_return": "negative", "internal_only": true}}})");
    const Function& function = *plan.function("f");
    CHECK(function.contract.facts == std::vector<Fact>{{claim::Has{"p", Property::NulTerminated}},
                                                       {claim::Length{"p", "n"}},
                                                       {claim::MalformedPair{{"lone"}}},
                                                       {claim::Has{"o", Property::TakenOver}},
                                                       {claim::Has{"p", Property::NonNull}},
                                                       {claim::FailsWith{Failure::Negative}},
                                                       {claim::Internal{}}});
    CHECK(function.role.word() == "odd");
    CHECK(!function.reentrant);
    CHECK(function.parameters.at(0).type.isText());
    CHECK(function.parameters.at(0).type.isConst);
}

TEST_CASE("each argument source becomes the value that means the same")
{
    const std::string literal = R"("source": "literal", "value": )";
    CHECK(valueOf(literal + "null") == Value(value::Null{}));
    CHECK(valueOf(literal + "\"NULL\"") == Value(value::Null{}));
    CHECK(valueOf(literal + "true") == Value(value::Number{"1"}));
    CHECK(valueOf(literal + "\"false\"") == Value(value::Number{"0"}));
    CHECK(valueOf(literal + "-1.5") == Value(value::Number{"-1.5"}));
    CHECK(valueOf(literal + "\"FAST\"") == Value(value::Text{"FAST"}));
    CHECK(valueOf(literal + "\"FAST\"", "cpp") == Value(value::Constant{"FAST"}));
    CHECK(valueOf(R"("source": "out")") == Value(value::Out{}));
    CHECK(valueOf(R"("source": "length_of", "ref": "s")") == Value(value::LengthOf{"s"}));
    CHECK(valueOf(R"("source": "scratch_addr", "ref": "s")") == Value(value::ScratchAddress{"s"}));
    CHECK(valueOf(R"("source": "sky", "ref": "s")") == Value(value::Unrecognised{"sky", "s"}));
}

TEST_CASE("a repeated op becomes a loop that ends when its result or its flag is 0")
{
    const Plan plain = withOps(R"({"id": "o", "api": "next", "repeat": 64})");
    CHECK(std::get<Loop>(plain.body.at(0).action).maxTurns == 64);
    CHECK(exitTestOf(plain) == isZero(value::ResultOf{"o"}));
    CHECK(
        exitTestOf(withOps(R"({"id": "o", "api": "next", "repeat": 9, "repeat_while": "more"})")) ==
        isZero(value::WrittenBy{"o", "more"}));
}

TEST_CASE("a repeated initialiser stops when its contract says that it failed")
{
    const std::string op = R"({"id": "o", "api": "next", "repeat": 9, "binds": "event"})";
    CHECK(exitTestOf(withOps(op, "nonzero")) == Condition(condition::NotCreated{"event"}));
    CHECK(exitTestOf(withOps(op)) == isZero(value::ResultOf{"o"}));
}

TEST_CASE("what a repeated op makes is destroyed inside its loop, and new ids clash with none")
{
    const Plan plan = withOps(R"({"id": "o", "api": "next", "repeat": 9, "binds": "node"},
        {"id": "o_loop", "api": "next"}, {"id": "end", "api": "next", "targets": "node"})");
    REQUIRE(plan.body.size() == 2);
    CHECK(plan.body[0].id != "o_loop");
    REQUIRE(firstLoopOf(plan).size() == 2);
    CHECK(firstLoopOf(plan)[1].id == "end");
}

TEST_CASE("a lifter's markers are kept apart from guards")
{
    const Plan plan =
        withOps(R"({"id": "o", "api": "next", "guarded_by": ["__branch:1", "node"]})");
    CHECK(plan.body.at(0).call()->guards == std::vector<std::string>{"node"});
    CHECK(plan.body.at(0).call()->markers == std::vector<std::string>{"__branch:1"});
}

TEST_CASE("keys that mean nothing here are carried, and survive saving")
{
    const Plan plan = imported(R"("a/b": [1], "knobs": {"jobs": 4},
        "slices": [{"id": "s", "origin": "hash"}],
        "raw_blocks": [{"id": "r", "where": "after:o:1", "code": "x();"}],
        "app_entry": {"symbol": "run", "channel": "argv", "free_symbol": "drop"},
        "sequence": [{"id": "o", "api": "f", "why": "x", "repeat_while": "unused"}])");
    CHECK(plan.carried == decltype(plan.carried){{"/a~1b", "[1]"},
                                                 {"/app_entry/free_symbol", "\"drop\""},
                                                 {"/knobs/jobs", "4"},
                                                 {"/sequence/0/repeat_while", "\"unused\""},
                                                 {"/sequence/0/why", "\"x\""},
                                                 {"/slices/0/origin", "\"hash\""}});
    CHECK(plan.rawBlocks.at(0) == RawBlock{"r", RawPosition::After, "o:1", "x();"});
    CHECK(plan.appEntry->channel == Channel::Argv);
    CHECK(parsePlan(planToJson(plan), "p.json") == plan);
}

TEST_CASE("another major version, a missing key and a word that cannot be honoured are refused")
{
    const auto refusalOf = [](const char* members) {
        return test::failureOf([&] { imported(members); });
    };
    CHECK(refusalOf(R"("schema_version": "1.7")").empty());
    CHECK(refusalOf(R"("schema_version": "2.0")") == Mentioning("version 2.0"));
    CHECK(refusalOf(R"("sequence": [{"id": "o"}])") == Mentioning("/sequence/0, the key \"api\""));
    CHECK(refusalOf(R"("scratch": [{"id": "s", "kind": "heap"}])") ==
          Mentioning("one of \"bytes\""));
}
