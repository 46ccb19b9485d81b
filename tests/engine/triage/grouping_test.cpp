#include "engine/triage/grouping.h"

#include "backends/sqlite/sqlite_findings.h"
#include "engine/triage/frame_roles.h"
#include "engine/triage/review.h"
#include "model/file/digest.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>
#include <random>
#include <set>

namespace assay {
namespace {

using test::failureOf;
using test::Mentioning;
using Names = std::vector<std::string>;
using Groups = std::set<std::set<std::string>>;

// `name:line`, innermost first. One with no line is the C library's.
OwnedFrames framesOf(const Names& names)
{
    OwnedFrames frames;
    for (const std::string& name : names) {
        const std::size_t colon = name.find(':');
        if (colon == std::string::npos)
            frames.push_back({{name}, Owner::Runtime});
        else
            frames.push_back({{name.substr(0, colon),
                               SourceLocation{"/a/lib.c", std::stoi(name.substr(colon + 1))}},
                              Owner::Library});
    }
    return frames;
}

CrashingInput crashing(const std::string& name, const Names& stack,
                       FaultClass faultClass = FaultClass::Overflow, const Names& allocatedBy = {})
{
    CrashRecord crash{.kind = std::string(wordFor(faultClass)),
                      .faultClass = faultClass,
                      .stack = framesOf(stack),
                      .allocatedBy = framesOf(allocatedBy)};
    if (!allocatedBy.empty())
        crash.access.block = {MemoryArea::Heap, 8, 8};
    return {{sha256(name), std::ssize(name), "files/" + name, {"/crashes/" + name}}, crash};
}

struct Grouped {
    ScratchFolder folder;
    std::shared_ptr<FindingStore> store =
        openSqliteFindings(folder.path(), OpenMode::CreateIfMissing);

    std::vector<FindingId> file(const std::vector<CrashingInput>& crashes,
                                const std::string& subject = "fuzzer")
    {
        return fileCrashes(*store, {.kind = SubjectKind::LibFuzzer, .name = subject}, crashes);
    }

    Groups groups() const
    {
        Groups all;
        for (const Finding& finding : store->findings()) {
            std::set<std::string> names;
            for (const FindingInput& input : finding.inputs)
                names.insert(Path(input.kept).filename());
            all.insert(names);
        }
        return all;
    }

    std::string reasons(FindingId id) const
    {
        std::string all;
        const Finding finding = store->finding(id).value();
        for (const Message& reason : finding.whyOneGroup)
            all += inWords(reason);
        return all;
    }
};

TEST_CASE("a function has one bare name, however much of it a build tells")
{
    for (const char* name :
         {"parse", "parse.part.0", "parse<char>", "xml::Reader::parse(char const*) const &",
          "std::vector<int> (anonymous namespace)::parse<a::B<int> >(void (*)(int))",
          "parse[abi:cxx11](int) [clone .cold]"})
        CHECK(bareName({name}) == "parse");
    CHECK(bareName({"a::B::operator[](int) const"}) == bareName({"operator[]"}));
    CHECK(bareName({"a::B::operator<<(int) const"}) == bareName({"operator<<"}));
    CHECK(bareName({"libc.so.6+0x27249"}) == "libc.so.6+0x27249");
}

TEST_CASE_FIXTURE(Grouped, "one bug by two paths is one finding, and says so")
{
    file({crashing("a", {"sum:5", "header:9"}, FaultClass::Overflow, {"malloc", "header:8"}),
          crashing("b", {"sum:5", "body:20"}, FaultClass::Overflow, {"malloc", "body:19"}),
          crashing("far", {"sum:5", "body:20"}, FaultClass::WildAccess)});
    CHECK(groups() == Groups{{"a", "b", "far"}});
    CHECK(reasons(1) == Mentioning("sum (lib.c:5)"));
    CHECK(reasons(1) == Mentioning("2 different call paths"));
}

TEST_CASE_FIXTURE(Grouped, "two bugs under one memcpy or one helper are two findings")
{
    file({crashing("name", {"memcpy", "name:5"}), crashing("title", {"memcpy", "title:9"}),
          crashing("key", {"memcpy", "move:3", "key:12"}, FaultClass::Overflow, {"key:11"}),
          crashing("value", {"memcpy", "move:3", "value:22"}, FaultClass::Overflow, {"value:21"}),
          crashing("width", {"readU32:30", "width:40"}),
          crashing("height", {"readU32:30", "height:50"}),
          crashing("one", {"abort", "die:60", "one:70"}, FaultClass::Assertion),
          crashing("two", {"abort", "die:60", "two:80"}, FaultClass::Assertion)});
    CHECK(groups().size() == 8);
}

TEST_CASE_FIXTURE(Grouped, "a function that overflows a buffer of its own is no helper")
{
    file({crashing("a", {"memcpy", "copy_bytes:5", "a:9"}, FaultClass::Overflow, {"copy_bytes:4"}),
          crashing("b", {"memcpy", "copy_bytes:5", "b:19"}, FaultClass::Overflow,
                   {"copy_bytes:4"})});
    CHECK(groups().size() == 1);
}

TEST_CASE_FIXTURE(Grouped, "a block that is sized too small is one bug, whichever line overruns it")
{
    const auto overrun = [](const std::string& name, const std::string& at,
                            const std::string& madeAt, std::uint8_t size) {
        CrashingInput each = crashing(name, {at}, FaultClass::Overflow, {"malloc", madeAt});
        each.crash.access = {.kind = AccessKind::Write,
                             .block = MemoryBlock{MemoryArea::Heap, size, size}};
        return each;
    };
    CrashingInput read = overrun("read", "decode:9", "decode:4", 5);
    read.crash.access.kind = AccessKind::Read;
    file({overrun("end", "decode:8", "decode:4", 2), overrun("letter", "decode:6", "decode:4", 3),
          read, overrun("other block", "decode:12", "decode:11", 7),
          overrun("other function", "later:30", "decode:4", 9),
          overrun("fixed", "fill:21", "fill:20", 8),
          overrun("fixed too", "fill:22", "fill:20", 8)});
    const Groups wanted{{"end", "letter"},  {"read"},  {"other block"},
                        {"other function"}, {"fixed"}, {"fixed too"}};
    CHECK(groups() == wanted);
    CHECK(reasons(1) == Mentioning("made too small"));
    ignoreFrames(*store, {"unrelated"});
    CHECK(groups() == wanted);
}

TEST_CASE_FIXTURE(Grouped, "timeouts, memory running out and leaks are apart from memory errors")
{
    for (const FaultClass each : {FaultClass::Overflow, FaultClass::UseAfterFree,
                                  FaultClass::Timeout, FaultClass::OutOfMemory, FaultClass::Leak})
        file({crashing(std::string(wordFor(each)), {"parse:5"}, each)});
    CHECK(groups().size() == 5);
}

TEST_CASE_FIXTURE(Grouped, "a recursion or a loop is one finding, whichever frame it ends in")
{
    const auto deep = [](Names stack, const Names& cycle) {
        for (int turn = 0; turn < 5; ++turn)
            stack.insert(stack.end(), cycle.begin(), cycle.end());
        return stack;
    };
    constexpr auto full = FaultClass::StackExhaustion;
    file({crashing("leaf", deep({"malloc", "make:1"}, {"value:5", "list:9"}), full),
          crashing("list", deep({}, {"list:9", "value:5"}), full),
          crashing("map", deep({}, {"map:19", "value:6"}), full),
          crashing("other", deep({"make:1"}, {"print:30"}), full),
          crashing("step", {"step:2", "spin:40", "run:50"}, FaultClass::Timeout),
          crashing("spin", {"spin:41", "run:50"}, FaultClass::Timeout),
          crashing("wait", {"wait:60", "run:51"}, FaultClass::Timeout)});
    CHECK(groups() == Groups{{"leaf", "list", "map"}, {"other"}, {"step", "spin"}, {"wait"}});
}

TEST_CASE("the groups do not depend on the order of the crashes")
{
    std::vector<CrashingInput> crashes;
    for (int index = 0; index < 12; ++index)
        crashes.push_back(crashing(std::to_string(index), {"f:" + std::to_string(1 + index % 4)}));
    std::mt19937 random(3);
    std::set<Groups> outcomes;
    for (int round = 0; round < 4; ++round) {
        Grouped grouped;
        std::ranges::shuffle(crashes, random);
        grouped.file(crashes);
        outcomes.insert(grouped.groups());
    }
    REQUIRE(outcomes.size() == 1);
    CHECK(outcomes.begin()->size() == 4);
}

TEST_CASE_FIXTURE(Grouped, "a finding keeps its id and notes when the sources' lines move")
{
    file({crashing("a", {"f:5"}), crashing("b", {"g:9"})});
    addNote(*store, 2, "mine", "ann");
    CHECK(file({crashing("new", {"g:12"}), crashing("b", {"g:12"})}, "rebuilt") ==
          std::vector<FindingId>{2});
    CHECK(groups() == Groups{{"a"}, {"b", "new"}});
    CHECK(store->finding(2)->notes.at(0).text == "mine");
    CHECK(store->finding(2)->origin.name == "rebuilt");
}

TEST_CASE_FIXTURE(Grouped, "a merge lasts, takes later crashes, and keeps both ids and all notes")
{
    const std::vector crashes{crashing("a", {"f:5"}), crashing("b", {"g:9"}),
                              crashing("c", {"h:1"})};
    file(crashes);
    addNote(*store, 2, "same index", "ann");
    CHECK(mergeFindings(*store, std::vector<FindingId>{2, 1}).notes.size() == 1);
    file(crashes);
    file({crashing("later", {"g:9"})});
    addIgnoredFrames(*store, {"unrelated"});
    CHECK(groups() == Groups{{"a", "b", "later"}, {"c"}});
    CHECK(store->finding(2)->id == 1);
    CHECK(reasons(1) == Mentioning("merged"));
    CHECK(file({crashing("d", {"k:1"})}) == std::vector<FindingId>{4});
    CHECK(failureOf([&] { mergeFindings(*store, std::vector<FindingId>{1, 2}); }) ==
          Mentioning("two different"));
    CHECK(failureOf([&] { mergeFindings(*store, std::vector<FindingId>{1, 9}); }) ==
          Mentioning("no finding F-0009"));
}

TEST_CASE_FIXTURE(Grouped, "a split lasts, and undoes a merge")
{
    const std::vector crashes{crashing("a", {"f:5"}), crashing("b", {"f:5"}),
                              crashing("c", {"g:1"})};
    file(crashes);
    CHECK(splitFinding(*store, 1, Names{"b"}).id == 3);
    file(crashes, "rebuilt");
    file({crashing("later", {"f:5"})});
    addIgnoredFrames(*store, {"unrelated"});
    CHECK(groups() == Groups{{"a", "later"}, {"b"}, {"c"}});

    mergeFindings(*store, std::vector<FindingId>{1, 2});
    splitFinding(*store, 1, Names{"/crashes/c"});
    file({crashing("d", {"g:1"})});
    CHECK(groups() == Groups{{"a", "later"}, {"b"}, {"c", "d"}});
    CHECK(failureOf([&] { splitFinding(*store, 3, Names{"b"}); }) == Mentioning("not all"));
    CHECK(failureOf([&] { splitFinding(*store, 1, Names{"z"}); }) == Mentioning("no input z"));
}

TEST_CASE_FIXTURE(Grouped, "ignored frames group the stored crashes again, both ways")
{
    file({crashing("a", {"check_it:5", "f:10"}), crashing("b", {"check_it:5", "g:20"}),
          crashing("c", {"check_too:7", "f:10"})});
    addNote(*store, 2, "kept", "ann");
    const Groups before = groups();
    CHECK(before == Groups{{"a", "b"}, {"c"}});
    addIgnoredFrames(*store, {"check_*"});
    CHECK(groups().contains({"a", "c"}));
    CHECK(groups().contains({"b"}));
    CHECK(store->finding(2)->notes.size() == 1);
    file({crashing("d", {"check_new:1", "g:20"})});
    CHECK(groups().contains({"b", "d"}));
    removeIgnoredFrames(*store, {"check_*"});
    CHECK(groups() == Groups{{"a", "b"}, {"c"}, {"d"}});
}

TEST_CASE_FIXTURE(Grouped, "an override stands beside the verdict, and needs a reason")
{
    file({crashing("a", {"f:5"})});
    store->update(1, [](Finding& finding) { finding.judgement = Judgement{.rung = 2}; });
    overrideVerdict(*store, 1, FindingOverride{.rung = 4, .reason = "seen in gdb"});
    CHECK(store->finding(1)->overridden->rung == 4);
    CHECK(store->finding(1)->judgement->rung == 2);
    CHECK(failureOf([&] { overrideVerdict(*store, 1, FindingOverride{.rung = 4}); }) ==
          Mentioning("reason"));
    CHECK(!overrideVerdict(*store, 1, std::nullopt).overridden);
}

} // namespace
} // namespace assay
