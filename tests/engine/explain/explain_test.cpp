#include "engine/explain/explain.h"

#include "app/wiring/wiring.h"
#include "engine/explain/trace.h"
#include "tests/support/example_library.h"
#include "tests/support/probe_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace value;

Explanation explained(const Plan& plan, std::string_view input, const Path& project)
{
    return explain(plan, input, {.project = project}, wireBackends(), {});
}

std::string outcomesOf(const Explanation& explanation)
{
    std::string text;
    for (const TracedCall& call : explanation.calls)
        text += call.step + " " + std::string(wordFor(call.outcome)) + ";";
    return text;
}

TEST_CASE("one build shows what each call got, which were skipped, and where a fault struck")
{
    const ScratchFolder project;
    const auto lastBuilt = [&] { return last_write_time(project / "cache/traced"); };

    const Explanation valid = explained(examplePlan(), "a = 1\n", project.path());
    REQUIRE(valid.calls.size() == 5);
    CHECK(valid.calls[0].arguments ==
          std::vector<TracedArgument>{{"bytes", R"("a = 1\n")"}, {"length", "6"}});
    CHECK(valid.calls[1].result == "1");
    CHECK(valid.calls[2].result == R"("a = \"1\"\n")");
    CHECK_FALSE(valid.calls[4].result);
    CHECK_FALSE(valid.fault);
    const auto built = lastBuilt();

    const Explanation malformed = explained(examplePlan(), "[", project.path());
    CHECK(outcomesOf(malformed) ==
          "parse returned;count skipped;print skipped;free_text skipped;free skipped;");
    CHECK(malformed.calls[0].result == "NULL");

    const Explanation crash = explained(examplePlan(), exampleCrashingInput, project.path());
    CHECK(outcomesOf(crash) == "parse faulted;");
    REQUIRE(crash.fault);
    CHECK(crash.fault->kind == "heap-buffer-overflow");
    CHECK(crash.fault->topFrame == "unescaped");
    CHECK(crash.fault->step == "parse");
    CHECK(lastBuilt() == built);
}

TEST_CASE("hashed slices take no bytes, differ, and have the values that the harness sees")
{
    const ProbeLibrary library;
    Plan plan =
        library.plan()
            .input("unread", SliceKind::U64)
            .input("first", SliceKind::U32)
            .input("second", SliceKind::U32)
            .input("wide", SliceKind::U64)
            .input("front", SliceKind::U16)
            .input("rest", SliceKind::Bytes)
            .body({probe("note", {Input{"first"}}), probe("note", {Input{"second"}}, "b"),
                   probe("note", {Input{"wide"}}, "c"), probe("note", {Input{"front"}}, "d"),
                   probe("note_bytes", {Input{"rest"}, LengthOf{"rest"}})});
    for (std::size_t index = 0; index < 4; ++index)
        plan.slices[index].origin = SliceOrigin::Hash;

    const Explanation explanation = explained(plan, "\xff\1abc", library.folder());
    const std::vector<ByteRange>& ranges = explanation.cut.ranges;
    REQUIRE(explanation.calls.size() == 5);
    for (std::size_t index = 0; index < 4; ++index)
        CHECK(explanation.calls[index].arguments[0].given ==
              std::to_string(static_cast<std::int64_t>(*ranges[index + 1].number)));
    CHECK(ranges[1].number != ranges[2].number);
    CHECK(ranges[5] == ByteRange{"rest",
                                 2,
                                 3,
                                 {},
                                 {{PlaceKind::Step, "note_bytes", "bytes"},
                                  {PlaceKind::Step, "note_bytes", "count"}}});
    CHECK(explanation.calls[4].arguments[0].given == "\"abc\"");
}

TEST_CASE("a dropped input comes with the reason")
{
    Plan plan = PlanBuilder().input("wide", SliceKind::U32);
    plan.knobs = {.maxLength = 5, .minLength = 1};

    CHECK(cutInput(plan, "").dropped->id == "explainTooShort");
    CHECK(cutInput(plan, "abc").dropped->id == "explainSliceShort");
    CHECK_FALSE(cutInput(plan, "abcde").dropped);
    CHECK(cutInput(plan, "abcdef").dropped->id == "explainTooLong");
}

TEST_CASE("a long run keeps its first and last calls, and the call that hangs")
{
    const ProbeLibrary library;
    Plan plan = library.plan().body(
        {loop("outer", 2, {loop("inner", 3000, {probe("add_to", {Constant{"GREEN"}, Out{}})})}),
         probe("spin", {})});
    plan.knobs.timeoutSeconds = 2;

    const Explanation explanation = explained(plan, "", library.folder());
    REQUIRE(explanation.calls.size() == maxTracedCalls);
    CHECK(explanation.omittedCalls == 6001 - maxTracedCalls);
    CHECK(explanation.calls[explanation.omittedAt - 1].turns == std::vector{1, 500});
    const TracedCall& last = explanation.calls[maxTracedCalls - 2];
    CHECK(last.turns == std::vector{2, 3000});
    CHECK(last.arguments ==
          std::vector<TracedArgument>{{"step", "GREEN (20)"}, {"sum", "&sum (0)", "21"}});
    REQUIRE(explanation.fault);
    CHECK(explanation.fault->kind == "timeout");
    CHECK(explanation.fault->step == "spin");
}

TEST_CASE("showing a value never reads past its end, or from a wild pointer")
{
    const ProbeLibrary library;
    const Plan plan = library.plan().body({probe("unterminated", {}), probe("pair_up", {Null{}}),
                                           probe("doc_parse", {Number{"8"}, Number{"0"}})});

    const Explanation explanation = explained(plan, "", library.folder());
    CHECK(outcomesOf(explanation) == "unterminated returned;pair_up returned;doc_parse returned;");
    CHECK(explanation.calls.at(0).result == "\"ok\"");
    CHECK(explanation.calls.at(1).result == "{...}");
    CHECK(explanation.calls.at(2).arguments[0].given == "0x8");
}

} // namespace
} // namespace assay::test
