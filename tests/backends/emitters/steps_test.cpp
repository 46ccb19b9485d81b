#include "tests/support/probe_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace std::string_literals;
using namespace value;

const value::Resource doc{"doc"};

CallBuilder parse(std::string id = "parse")
{
    return probe("doc_parse", {Input{"in"}, LengthOf{"in"}}, std::move(id));
}

TEST_CASE("a guard holds from creation to destruction, and an unguarded destroy just runs")
{
    const ProbeLibrary library;
    const Plan plan =
        library.plan()
            .input("in", SliceKind::Bytes)
            .resource("doc", "doc *")
            .body({parse().binds("doc"), probe("doc_use", {doc}).guardedBy("doc"),
                   probe("doc_release", {doc}).destroys("doc").guardedBy("doc"),
                   probe("doc_use", {doc}, "late").guardedBy("doc"), parse("again").binds("doc"),
                   probe("doc_free", {doc}).destroys("doc"),
                   probe("doc_use", {doc}, "later").guardedBy("doc")});

    CHECK(library.run(plan, {"a", "!"}) == "parse;use;free;parse;free;parse;parse;free NULL;");
}

TEST_CASE("an out parameter is created only if the call succeeded and left a pointer")
{
    const ProbeLibrary library;
    const Plan plan = library.plan()
                          .input("in", SliceKind::CString)
                          .resource("doc", "doc *", Storage::OutParam)
                          .body({probe("doc_open", {Input{"in"}, doc}).binds("doc"),
                                 probe("doc_free", {doc}).destroys("doc").guardedBy("doc"),
                                 when("gone", condition::NotCreated{"doc"},
                                      {probe("note", {ResultOf{"doc_open"}})})});

    CHECK(library.run(plan, {"a", "!", "0"}) == "open;free;0;open;-1;open;0;");
}

TEST_CASE("an inline object is created as its initialiser's contract says, and takes fields")
{
    const ProbeLibrary library;
    const value::Resource state{"state"};
    Plan plan = library.plan()
                    .input("level", SliceKind::U8)
                    .input("in", SliceKind::Bytes)
                    .resource("state", "stream", Storage::Inline)
                    .body({probe("stream_init", {state, Input{"level"}}).binds("state"),
                           {"next", Assign{{"state", "next"}, Input{"in"}}},
                           {"left", Assign{{"state", "left"}, LengthOf{"in"}}},
                           probe("stream_show", {state}).guardedBy("state"),
                           probe("note", {Field{"state", "inner.depth"}})});
    plan.resources[0].initialFields = {{"inner.depth", "(int)sizeof(char) + GREEN"}};

    CHECK(library.run(plan, {"\3ab", "\0ab"s}) == "3 ab 21;21;21;");
}

TEST_CASE("results and out values are 0 until their call has run, and then its latest")
{
    const ProbeLibrary library;
    const Plan plan = library.plan().body(
        {loop("each", 9,
              {probe("note", {ResultOf{"add_to"}}),
               probe("add_to", {WrittenBy{"add_to", "sum"}, Out{}}),
               when("enough",
                    condition::Compare{ResultOf{"add_to"}, Comparison::GreaterOrEqual, Number{"3"}},
                    {leave("stop", ExitScope::Loop)})}),
         probe("note", {WrittenBy{"add_to", "sum"}}, "total")});

    CHECK(library.run(plan, {""}) == "0;1;2;3;");
}

TEST_CASE("a negative result is less than any length")
{
    const ProbeLibrary library;
    const Plan plan =
        library.plan()
            .input("in", SliceKind::Bytes)
            .body({probe("weigh", {LengthOf{"in"}}),
                   when("less",
                        condition::Compare{ResultOf{"weigh"}, Comparison::Less, LengthOf{"in"}},
                        {probe("note", {Number{"1"}})}, {probe("note", {Number{"2"}}, "other")})});

    CHECK(library.run(plan, {"a"}) == "weigh;1;");
}

TEST_CASE("calls to pure and deprecated functions survive the optimiser without a warning")
{
    const ProbeLibrary library;
    const Plan plan = library.plan().body({probe("weigh", {Null{}}), probe("pair_up", {Null{}})});

    CHECK(library.run(plan, {""}) == "weigh;pair;");
}

TEST_CASE("what one turn creates is still there in the next")
{
    const ProbeLibrary library;
    const Plan plan =
        library.plan()
            .input("in", SliceKind::Bytes)
            .resource("doc", "doc *")
            .body({loop("each", 3,
                        {when("held", condition::Created{"doc"},
                              {probe("doc_free", {doc}).destroys("doc")}, {parse().binds("doc")})}),
                   probe("doc_free", {doc}, "last").destroys("doc").guardedBy("doc")});

    CHECK(library.run(plan, {"a"}) == "parse;free;parse;free;");
}

TEST_CASE("raw blocks run in all four positions, and see Harness Forge's names")
{
    const ProbeLibrary library;
    Plan plan = library.plan()
                    .input("n", SliceKind::U8)
                    .input("in", SliceKind::CString)
                    .resource("doc", "doc *")
                    .scratch({.id = "room", .kind = ScratchKind::Size, .capacity = 5})
                    .body({parse().binds("doc"), probe("add_to", {Input{"n"}, Out{}}),
                           probe("doc_free", {doc}).destroys("doc").guardedBy("doc")});
    plan.rawBlocks = {
        {"d", RawPosition::Epilogue, "", "note(hf_out_add_to_sum);\r\nnote(hf_sc_room); // isn't"},
        {"c", RawPosition::After, "doc_free", "doc_use(hf_r_doc);"},
        {"b", RawPosition::Before, "parse", "note_bytes(hf_s_in, hf_len_in);"},
        {"a", RawPosition::Prologue, "", "if (hf_size == 1)\n  goto hf_cleanup;\nnote(hf_size);"}};

    CHECK(library.run(plan, {"\1ab", "x"}) == "3;ab;parse;free;use NULL;2;5;");
}

TEST_CASE("hostile ids, notes and literals stay text")
{
    const ProbeLibrary library;
    const std::string hostile = "*/ \"a\"\n#error ?\?/ \\ \xff\xe2\x80\xae"
                                "7 /*";
    Plan plan =
        library.plan()
            .input("int", SliceKind::U8)
            .input("note", SliceKind::U8)
            .input("RED", SliceKind::CString)
            .resource(hostile, "doc *")
            .resource("free", "doc *")
            .scratch({.id = hostile + "?"})
            .body({probe("doc_parse", {Input{"RED"}, Input{"int"}}).binds("free"),
                   probe("doc_parse", {Input{"RED"}, Input{"note"}}, hostile).binds(hostile),
                   probe("note_text", {Text{hostile}}),
                   probe("doc_free", {value::Resource{"free"}}),
                   probe("doc_free", {value::Resource{hostile}}, "2")});
    plan.name = plan.notes = plan.target.name = hostile;

    CHECK(library.run(plan, {"abc"}) == "parse;parse;" + hostile + ";free;free;");
}

} // namespace
} // namespace assay::test
