#include "backends/emitters/source/grammar.h"
#include "engine/emit/emitter.h"
#include "tests/support/cxx_library.h"
#include "tests/support/probe_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace value;

TEST_CASE("an object is a plain local if it lives in one block, and is replaced if bound again")
{
    PrintingLibrary library = cxxLibrary();
    const Plan plan = cxxPlan(library);

    CHECK(library.run(plan, {"a", "!"}) == "mode 1;~0;~1;~2;~source;~source;");
    CHECK(harnessOf(plan).find("doc::Reader reader{};") != std::string::npos);
    CHECK(harnessOf(plan).find("std::unique_ptr<doc::Node> node;") != std::string::npos);
}

TEST_CASE("overloads, references, bases, enumerations and delete are spelled as C++ needs")
{
    PrintingLibrary library = cxxLibrary();
    const value::Resource reader{"reader"};
    const value::Resource source{"source"};
    Plan plan = library.plan(
        {library.callOverload("doc::put", "double", {Number{"1"}}),
         library.callOverload("doc::put", "Mode", {OneOf{"pick", {"0", "doc::Mode::Strict"}}}),
         library.callOverload("doc::Reader", "()", {}).binds("reader"),
         library.call("doc::inspect", {reader, Out{}}, "inspect"),
         library.callOverload("doc::put", "(int", {WrittenBy{"inspect", "seen"}}),
         library.call("doc::Reader::options", {reader}).binds("options"),
         {"set", Assign{{"options", "mode"}, Number{"1"}}},
         library.call("doc::apply", {value::Resource{"options"}}),
         when("empty", condition::Compare{LengthOf{"rest"}, {}, Number{"0"}},
              {leave("stop", ExitScope::Harness)}),
         library.call("doc::Reader::load", {reader, Input{"rest"}, LengthOf{"rest"}, Number{"0"}}),
         library.call("doc::Reader::first", {reader}),
         library.call("doc::open", {}).binds("source"),
         library.call("doc::Source::name", {source}),
         library.call("doc::Source::~Source", {source}).destroys("source")});
    plan.slices = {{.id = "pick", .kind = SliceKind::U8},
                   {.id = "rest", .kind = SliceKind::CString, .remainder = true}};
    plan.resources = {
        {"reader", library.function("doc::Reader").returns, Storage::Object},
        {"options", pointerTo(pointeeOf(library.function("doc::Reader::options").returns))},
        {"source", library.function("doc::open").returns}};

    const std::string start = "real 1;mode 1;reader;int 3;int 4;mode 1;";
    CHECK(library.run(plan, {"1", "1a"}) ==
          start + "~source;" + start + "mode 0;~0;reader;~source;~source;");
}

TEST_CASE("what neither language can express is refused at its place")
{
    PrintingLibrary library = cxxLibrary();
    const Plan sound = cxxPlan(library);
    const auto refusalAfter = [&](const std::function<void(Plan&)>& change) -> std::string {
        Plan plan = sound;
        change(plan);
        try {
            harnessOf(plan);
        } catch (const EmitRefused& refused) {
            return refused.message().id + " " + refused.place().id;
        }
        return "emitted";
    };
    const auto refusalOf = [&](const Step& step) {
        return refusalAfter([&](Plan& plan) { plan.body.push_back(step); });
    };
    const auto refusalOfSlice = [&](const Slice& slice) {
        return refusalAfter([&](Plan& plan) { plan.slices.push_back(slice); });
    };

    CHECK(refusalOf({"it", Attempt{{}, {"..."}}}) == "emitNotType it");
    CHECK(refusalOf({"it", Advance{"in", Number{"1"}}}) == "emitNotPiece it");
    CHECK(refusalOf({"it", Put{Input{"in"}, Number{"1"}}}) == "emitPutTarget it");
    CHECK(refusalOf({"it", Loop{2, {}, TurnOf{"walk"}}}) == "emitNotInLoop it");
    CHECK(refusalOf({"it", Loop{2, {}, ResultOf{"first"}}}) == "emitNoResult it");
    CHECK(refusalOf({"it", Loop{2, {}, Default{}}}) == "emitNoDefault it");
    CHECK(refusalOf({"it", Loop{2, {}, Callback{"absent"}}}) == "emitUnknownStub it");
    CHECK(refusalOfSlice({.id = "it", .origin = SliceOrigin::Turn}) == "emitOriginKind it");
    CHECK(refusalOfSlice({.id = "it", .origin = SliceOrigin::Sample}) == "emitNoSamples it");
    CHECK(refusalOfSlice({.id = "it", .origin = SliceOrigin::Piece}) == "emitSource it");
}

TEST_CASE("only well-formed C++ passes for a name or a type")
{
    for (const char* name : {"a::b", "a<b<int>>::c<1, char *>", "a::~a", "a::operator[]",
                             "a::operator<<", "a::operator const char *"})
        CHECK_MESSAGE(source::isCxxName(name), name);
    for (const char* name : {"", "a::", "a(); b", "a b", "a<b", "a>b<c", "a::operator(); b"})
        CHECK_FALSE_MESSAGE(source::isCxxName(name), name);
    CHECK(source::isCxxTypeName("const std::map<int, std::vector<char>> &"));
    CHECK_FALSE(source::isCxxTypeName("int> a<int"));
}

} // namespace
} // namespace assay::test
