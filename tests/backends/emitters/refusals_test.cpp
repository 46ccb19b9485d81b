#include "backends/emitters/source/grammar.h"
#include "engine/emit/emitter.h"
#include "tests/support/example_library.h"
#include "tests/support/probe_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace value;

// The id of the refusal's message and of its place.
std::string refusalOf(const Plan& plan)
{
    try {
        harnessOf(plan);
    } catch (const EmitRefused& refused) {
        return refused.message().id + " " + refused.place().id;
    }
    return "emitted";
}

std::string refusalOfLength(const Value& value)
{
    Plan plan = examplePlan();
    plan.body.front().call()->arguments.back().value = value;
    return refusalOf(plan);
}

TEST_CASE("a value that is not what it claims to be is refused at its step")
{
    CHECK(refusalOfLength(Number{"1); abort("}) == "emitNotNumber parse");
    CHECK(refusalOfLength(Constant{"abort()"}) == "emitNotConstant parse");
    CHECK(refusalOfLength(Field{"conf", "a; b"}) == "emitNotField parse");
    CHECK(refusalOfLength(LengthOf{"absent"}) == "emitUnknownSlice parse");
    CHECK(refusalOfLength(OneOf{"input", {"1"}}) == "emitSliceNotNumber parse");
    CHECK(refusalOfLength(Input{"input"}) == "emitTypeMismatch parse");
    CHECK(refusalOfLength(Out{}) == "emitOutUnknownSize parse");
    CHECK(refusalOfLength(ResultOf{"free"}) == "emitNoResult parse");
    CHECK(refusalOfLength(Constant{"(int)sizeof(long)"}) == "emitted");
}

TEST_CASE("a plan that C cannot express is refused with the reason")
{
    Plan plan = examplePlan();
    std::string expected;
    SUBCASE("C on the JVM")
    {
        plan.target.language = Language::Jvm;
        expected = "javaEmitNotSymbol miniconf_parse_buffer";
    }
    SUBCASE("object")
    {
        plan.resources[0].storage = Storage::Object;
        expected = "emitObjectStorage conf";
    }
    SUBCASE("symbol")
    {
        plan.functions["miniconf_free"].symbol = "a(); b";
        expected = "emitNotSymbol miniconf_free";
    }
    SUBCASE("header")
    {
        plan.target.publicHeaders = {"a.h\"\n#error"};
        expected = "emitNotHeader ";
    }
    SUBCASE("starved slice")
    {
        plan.slices.push_back({.id = "late", .minLength = 1, .maxLength = 4});
        expected = "emitSliceNeverFilled late";
    }
    SUBCASE("stray exit")
    {
        plan.body.push_back(leave("stop", ExitScope::Loop));
        expected = "emitExitOutsideLoop stop";
    }
    SUBCASE("main")
    {
        plan.appEntry = {"main", Channel::Argv};
        expected = "emitEntryIsMain ";
    }
    CHECK(refusalOf(plan) == expected);
}

TEST_CASE("only well-formed C passes for its kind")
{
    const auto check = [](bool (*isOfKind)(std::string_view), const std::vector<std::string>& good,
                          const std::vector<std::string>& bad) {
        for (const std::string& text : good)
            CHECK_MESSAGE(isOfKind(text), text);
        for (const std::string& text : bad)
            CHECK_FALSE_MESSAGE(isOfKind(text), text);
    };
    check(source::isNumber, {"0", "-1", "0x1Fu", "017", "1.5e-3f", "18446744073709551615ULL"},
          {"", "-", "08", "0x", "1 2", "1e", "1uu", "18446744073709551616", "1/**/"});
    check(source::isConstant, {"A", "A | B", "~0u", "'a'", "(1 << 3)", "sizeof(struct a *)"},
          {"", "A B", "A,B", "A=1", "A++", "(f)(1)", "A)", "A |", "return", "A//", "\"a\""});
    check(source::isExpression, {"\"a;\"", "&a.b[1]", "f(a, 2)", "f()", "(unsigned int)a"},
          {"a; b", "{0}", "\"a", "\"?\?/\"", "a\nb", "#a"});
    check(source::isField, {"a", "a.b->c[2]"}, {"", "1", "a.", "a()", "a + b"});
    check(source::isTypeName, {"const char *const", "int (*)(void *, ...)", "char[4]"},
          {"", "*", "int a;", "int, b", "int (", "return"});
}

} // namespace
} // namespace assay::test
