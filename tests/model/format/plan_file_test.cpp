#include "model/format/plan_file.h"

#include "model/format/java_plan.h"
#include "tests/support/arbitrary_plan.h"
#include "tests/support/example_library.h"
#include "tests/support/failure.h"
#include "tests/support/plan_builder.h"

#include <doctest/doctest.h>

using namespace assay;
using test::Mentioning;

namespace {

// Certificates name a plan by the digest of this text, so it must not change within a version.
constexpr std::string_view storedPlan = R"({
  "format": "assay-plan",
  "version": 1,
  "name": "sample",
  "slices": [
    {"id": "text", "kind": "cstring", "remainder": true}
  ],
  "body": [
    {
      "id": "parse",
      "call": "parse",
      "arguments": [
        {"parameter": "source", "input": "text"},
        {"parameter": "depth", "number": 8}
      ]
    }
  ],
  "functions": [
    {
      "symbol": "parse",
      "header": "sample.h",
      "returns": "int",
      "parameters": [
        {"name": "source", "type": "const char *"},
        {"name": "depth", "type": "int"}
      ],
      "contract": [
        {"parameter": "source", "is": "nul_terminated"}
      ]
    }
  ],
  "knobs": {
    "max_len": 65536,
    "min_len": 0,
    "timeout_s": 25,
    "rss_limit_mb": 2048,
    "malloc_limit_mb": 0,
    "sanitizers": ["address", "undefined"],
    "detect_leaks": true,
    "optimisation": "-O1"
  },
  "target": {
    "name": "sample",
    "public_headers": ["sample.h"]
  }
}
)";

Plan samplePlan()
{
    const Function parse =
        test::function("int", "parse", {{"const char *", "source"}, {"int", "depth"}},
                       Role::Consume, {claim::Has{"source", Property::NulTerminated}});
    return test::PlanBuilder()
        .declare({parse})
        .input("text", SliceKind::CString)
        .body({test::CallBuilder("parse", parse, {value::Input{"text"}, value::Number{"8"}})});
}

std::string storedWith(std::string_view from, std::string_view to)
{
    std::string json(storedPlan);
    return json.replace(json.find(from), from.size(), to);
}

std::string refusalOf(std::string_view json)
{
    return test::failureOf([&] { parsePlan(json, "p.json"); });
}

Plan nestedLoops(int depth)
{
    Step step = test::leave("leave", ExitScope::Loop);
    for (int level = 0; level < depth; ++level)
        step = test::loop("loop", 2, {step});
    return test::PlanBuilder().body({step});
}

} // namespace

TEST_CASE("a plan is stored as exactly this text, and read back from it")
{
    CHECK(planToJson(samplePlan()) == storedPlan);
    CHECK(parsePlan(storedPlan, "p.json") == samplePlan());
}

TEST_CASE("a plan that an earlier release saved keeps its digest")
{
    CHECK(planDigest(parsePlan(storedPlan, "p.json")) ==
          "112b9c92e059fc82e2fab49f7a8cfcd5a50d136760ca37137690d44bee634abb");
}

TEST_CASE("attempts, stubs, draws and C++ are read from their documented keys")
{
    const Plan plan = parsePlan(R"json({
      "format": "assay-plan", "version": 1, "name": "new", "target": {"name": "t"},
      "slices": [{"id": "part", "origin": "piece", "of": "all", "salt": 7, "samples": ["a"]}],
      "scratch": [{"id": "file", "kind": "stream", "element": "int"}],
      "stubs": [{"id": "feed", "use": "supply", "supplies": "all", "count_through": "got",
                 "signature": {"symbol": "f", "header": ""}}],
      "body": [{"id": "try", "catches": ["E"], "jump_buffer": {"result_of": "ask"}, "attempt": [
        {"id": "cut", "advance": "part", "by": {"turn_of": "each"}},
        {"id": "set", "put": {"scratch": "end"}, "to": {"end_of": "part"}},
        {"id": "some", "if": {"one_in": 3, "salt": 9}},
        {"id": "go", "call": "T::f(int)", "hands_over": ["a"], "also_destroys": ["b"], "once": true,
         "arguments": [{"parameter": "p", "callback": "feed"}, {"parameter": "q", "default": true}]}
      ]}],
      "functions": [{"symbol": "T::f", "overload": "(int)", "header": "t.h", "form": "method",
        "contract": [{"may_jump": true}, {"calls_back": "p", "to": "supply"},
                     {"parameter": "q", "among": ["A"], "as_flags": true}]}]
    })json",
                                "p.json");
    const Call go{.function = "T::f(int)",
                  .arguments = {{"p", value::Callback{"feed"}}, {"q", value::Default{}}},
                  .alsoDestroys = {"b"},
                  .handsOver = {"a"},
                  .once = true};
    const Sequence inside{test::advanceStep("cut", "part", value::TurnOf{"each"}),
                          test::putStep("set", value::Scratch{"end"}, value::EndOf{"part"}),
                          test::optionalStep("some", {}, 3, 9), Step{"go", go}};
    CHECK(plan.body == Sequence{{"try", Attempt{inside, {"E"}, value::ResultOf{"ask"}}}});
    CHECK(plan.slices.at(0) == Slice{.id = "part",
                                     .origin = SliceOrigin::Piece,
                                     .salt = 7,
                                     .samples = {"a"},
                                     .source = "all"});
    CHECK(plan.scratch.at(0) ==
          Scratch{.id = "file", .kind = ScratchKind::Stream, .element = "int"});
    CHECK(plan.stubs.at(0).source == "all");
    CHECK(plan.functions.at("T::f(int)").contract.find(claim::Among{"q", {"A"}, true}));
    CHECK(parsePlan(planToJson(plan), "p.json") == plan);
}

TEST_CASE("any plan at all, however wrong, comes back as it was saved")
{
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        const Plan plan = test::arbitraryPlan()(rc::Random(seed), rc::kNominalSize).value();
        Plan expected = plan;
        if (plan.target.language == Language::Jvm)
            completeJavaPlan(expected); // reading works out what a person may leave unsaid
        REQUIRE(parsePlan(planToJson(plan), "p.json") == expected);
    }
}

TEST_CASE("a file with a byte order mark, CRLF and an accent in its path opens")
{
    const ScratchFolder folder;
    std::string json = "\xEF\xBB\xBF";
    for (const char letter : planToJson(test::examplePlan()))
        json += letter == '\n' ? "\r\n" : std::string(1, letter);
    writeFile(folder / "é plan.json", json);
    CHECK(readPlanFile(folder / "é plan.json") == test::examplePlan());
}

TEST_CASE("a plan that is cut short anywhere is called truncated")
{
    for (std::size_t length = 1; length < storedPlan.size() - 1; ++length)
        REQUIRE(refusalOf(storedPlan.substr(0, length)) == Mentioning("truncated"));
    CHECK(refusalOf(" \n") == Mentioning("p.json is empty"));
}

TEST_CASE("a mistake is reported with its file, line, key, cause and remedy")
{
    CHECK(
        refusalOf(storedWith("25", "\"25\"")) ==
        Mentioning("p.json:35: at /knobs/timeout_s, found \"25\". Replace it with a whole number"));
    CHECK(refusalOf(storedWith("65536", "-1")) == Mentioning("p.json:33: at /knobs/max_len"));
    CHECK(refusalOf(storedWith("2048", "4294967296")) == Mentioning("to 2147483647"));
    CHECK(refusalOf(storedWith("nul_terminated", "terminated")) ==
          Mentioning("p.json:28: at /functions/0/contract/0/is, found \"terminated\". Replace it "
                     "with one of \"nul_terminated\""));
    CHECK(refusalOf(storedWith("\"id\": \"parse\",", "")) ==
          Mentioning("p.json:9: at /body/0, the key \"id\" is missing"));
    CHECK(refusalOf(storedWith("\"number\": 8", "\"number\": 8, \"out\": true")) ==
          Mentioning("p.json:14: at /body/0/arguments/1, exactly one of"));
    CHECK(refusalOf(storedWith("\"min_len\": 0,", "\"min_len\": 0")) ==
          Mentioning("p.json:35: this is not valid JSON"));
    CHECK(refusalOf("[]") == Mentioning("found a list"));
}

TEST_CASE("a whole number may be written with a point, and a fraction is not rounded")
{
    CHECK(parsePlan(storedWith("65536", "65536.0"), "p.json") == samplePlan());
    CHECK(refusalOf(storedWith("65536", "65536.5")) == Mentioning("a whole number"));
}

TEST_CASE("a misspelt or repeated key is an error, and not dropped")
{
    CHECK(refusalOf(storedWith("remainder", "remaindre")) ==
          Mentioning("p.json:6: at /slices/0/remaindre, \"remaindre\" is not a known key"));
    CHECK(refusalOf(storedWith("\"min_len\"", "\"max_len\"")) ==
          Mentioning("p.json:34: the key \"max_len\" is given twice"));
}

TEST_CASE("an editor can ask the error for its line")
{
    int line = 0;
    try {
        parsePlan(storedWith("true,\n    \"optimisation", "1,\n    \"optimisation"), "p.json");
    } catch (const FormatError& error) {
        line = error.line();
    }
    CHECK(line == 39);
}

TEST_CASE("a newer version, another kind of file and unrelated JSON are each refused as such")
{
    CHECK(refusalOf(storedWith("\"version\": 1", "\"version\": 2, \"novelty\": 1")) ==
          Mentioning("newer release"));
    CHECK(refusalOf(storedWith("assay-plan", "assay-certificate")) ==
          Mentioning("of the kind \"assay-certificate\""));
    CHECK(refusalOf(R"({"name": "package"})") == Mentioning("does not say what it is"));
}

TEST_CASE("attempts count towards the limit on nesting")
{
    Plan plan = nestedLoops(0);
    for (int level = 0; level < maxPlanDepth; ++level)
        plan.body = {test::attemptStep("try", plan.body)};
    CHECK(parsePlan(planToJson(plan), "p.json") == plan);
    plan.body = {test::attemptStep("try", plan.body)};
    CHECK(refusalOf(planToJson(plan)) == Mentioning("more than 32 deep"));
}

TEST_CASE("nesting is read up to its limit and refused beyond it")
{
    CHECK(parsePlan(planToJson(nestedLoops(maxPlanDepth)), "p.json") == nestedLoops(maxPlanDepth));
    CHECK(refusalOf(planToJson(nestedLoops(maxPlanDepth + 1))) == Mentioning("more than 32 deep"));
    CHECK(refusalOf(std::string(1'000'000, '[')) == Mentioning("more than 128 deep"));
}
