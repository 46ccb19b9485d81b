#include "tests/support/probe_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace std::string_literals;
using namespace value;

TEST_CASE("numbers are cut first and little-endian, and a short input runs nothing")
{
    const ProbeLibrary library;
    Plan plan = library.plan()
                    .input("key", SliceKind::CString)
                    .input("rest", SliceKind::Bytes)
                    .input("unread", SliceKind::U8)
                    .input("wide", SliceKind::U16)
                    .body({probe("note", {Input{"wide"}}), probe("note_text", {Input{"key"}}),
                           probe("note_bytes", {Input{"rest"}, LengthOf{"rest"}})});
    plan.slices[0] = {.id = "key", .kind = SliceKind::CString, .minLength = 1, .maxLength = 3};
    plan.knobs.maxLength = 9;

    CHECK(library.run(plan, {"x\1\2keyabc", "x\1\0k"s, "x\1\2", "x\1\2keyabcd"}) ==
          "513;key;abc;1;k;;");
}

TEST_CASE("a number chooses among options, switches flags and folds into a range")
{
    const ProbeLibrary library;
    constexpr auto least = std::numeric_limits<std::int64_t>::min();
    constexpr auto most = std::numeric_limits<std::int64_t>::max();
    const Plan plan = library.plan()
                          .input("pick", SliceKind::U8)
                          .input("wide", SliceKind::U64)
                          .body({probe("note", {OneOf{"pick", {"RED", "-7", "BLUE"}}}, "option"),
                                 probe("note", {Flags{"pick", {"RED", "GREEN", "64"}}}, "flags"),
                                 probe("note", {Bounded{"pick", -2, 1}}, "small"),
                                 probe("note", {Bounded{"wide", -2, 1}}, "folded"),
                                 probe("note", {Bounded{"wide", 10, 19}}, "positive"),
                                 probe("note", {Bounded{"wide", least, most}}, "all")});

    CHECK(library.run(plan, {"\5" + std::string(8, '\xff')}) ==
          "300;65;-1;1;15;9223372036854775807;");
}

TEST_CASE("a writable parameter gets a copy, and never the fuzzer's buffer or a literal")
{
    const ProbeLibrary library;
    Plan plan = library.plan()
                    .input("bytes", SliceKind::Bytes)
                    .body({probe("scribble", {Input{"bytes"}, LengthOf{"bytes"}}),
                           probe("scribble", {Text{"abc"}, Number{"3"}}, "literal"),
                           probe("note_bytes", {Input{"bytes"}, LengthOf{"bytes"}})});
    plan.rawBlocks = {{.position = RawPosition::Epilogue, .code = "note_bytes(hf_data, hf_size);"}};

    CHECK(library.run(plan, {"in", ""}) == "##;in;;;");
}

TEST_CASE("scratch is aligned and starts each run as zeroes, whatever its size")
{
    const ProbeLibrary library;
    const Plan plan =
        library.plan()
            .scratch({.id = "small", .capacity = 3})
            .scratch({.id = "large", .capacity = 1 << 20})
            .body({probe("fill", {value::Scratch{"small"}, CapacityOf{"small"}}),
                   probe("fill", {value::Scratch{"large"}, CapacityOf{"large"}}, "b")});

    CHECK(library.run(plan, {"", ""}) == "0 0 3;0 0 1048576;0 0 3;0 0 1048576;");
}

TEST_CASE("a buffer is cleared unless it is known to be only written")
{
    Plan plan = ProbeLibrary()
                    .plan()
                    .scratch({.id = "out"})
                    .body({probe("fill", {value::Scratch{"out"}, CapacityOf{"out"}})});
    auto& facts = plan.functions["fill"].contract.facts;

    facts = {{claim::Capacity{"buffer", "capacity"}, FactSource::Guessed}};
    CHECK(harnessOf(plan).find("memset") != std::string::npos);
    facts.front().source = FactSource::Inferred;
    CHECK(harnessOf(plan).find("memset") == std::string::npos);
}

TEST_CASE("cursors move across turns, and leaving early frees slices and owned scratch")
{
    const ProbeLibrary library;
    const Plan plan =
        library.plan()
            .input("text", SliceKind::CString)
            .scratch({.id = "at", .kind = ScratchKind::Pointer, .startsFrom = "text"})
            .scratch({.id = "left", .kind = ScratchKind::Size, .startsFrom = "text"})
            .scratch({.id = "copy", .kind = ScratchKind::Pointer, .owns = true})
            .body({loop("each", 3,
                        {when("done", condition::Compare{value::Scratch{"left"}, {}, Number{"0"}},
                              {leave("out", ExitScope::Harness)}),
                         probe("consume", {ScratchAddress{"at"}, ScratchAddress{"left"},
                                           ScratchAddress{"copy"}})}),
                   probe("note_text", {Text{"end"}})});

    CHECK(library.run(plan, {"", "ab", "abcd"}) == "a;b;a;b;c;end;");
}

TEST_CASE("a program's entry point gets the input on each channel")
{
    const ProbeLibrary library;
    Plan plan = library.plan();
    plan.target.cflags = {"-Dmain=app_main"};
    for (const AppEntry& entry :
         {AppEntry{"app_buffer", Channel::Buffer, "sample.h"},
          AppEntry{"app_text", Channel::CString}, AppEntry{"app_file", Channel::FileArgument},
          AppEntry{"main", Channel::Stdin, "sample.h"},
          AppEntry{"app_main", Channel::Argv, "", {"app", "100%", "--%s=@INPUT@"}}}) {
        plan.appEntry = entry;
        CHECK(library.run(plan, {"one", "two"}) == "one;two;");
    }
}

} // namespace
} // namespace assay::test
