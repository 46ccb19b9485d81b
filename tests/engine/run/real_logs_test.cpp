// Every log here is printed by a real detector, on a defect that was planted for it.
#include "backends/process/process.h"
#include "backends/toolchain/clang_toolchain.h"
#include "engine/run/lines.h"
#include "engine/triage/cause.h"
#include "engine/triage/crash_namer.h"
#include "tests/support/planted_library.h"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <random>

namespace assay {
namespace {

using Words = std::vector<std::string>;

const test::PlantedLibrary& library()
{
    static const test::PlantedLibrary planted;
    return planted;
}

// Empty, with a message, where the compiler or its runtime is missing.
Path built(const std::string& compiler, const std::string& sanitizers)
{
    static std::map<std::string, Path> programs;
    const std::string name = compiler + "-" + sanitizers;
    if (programs.contains(name))
        return programs[name];
    Words flags{"-O1", "-gdwarf-4"};
    if (!sanitizers.empty())
        flags.push_back("-fsanitize=" + sanitizers);
    try {
        return programs[name] = library().build(compiler, flags, name);
    } catch (const std::exception& failure) {
        MESSAGE("skipped: " << name << " does not build here: " << failure.what());
        return programs[name];
    }
}

std::string printed(Words command, const std::string& defect, const std::string& options = "")
{
    const std::string all = "handle_abort=1:" + options;
    return runProcess({.arguments = std::move(command),
                       .environment = {{"ASAN_OPTIONS", all}, {"MSAN_OPTIONS", all}},
                       .standardInput = test::plantedDefect(defect).input()},
                      {})
        .errors;
}

CrashRecord readCrash(const std::string& log)
{
    static const ClangToolchain toolchain;
    const std::vector<Report> reports = parseLog(log);
    INFO(log);
    REQUIRE(!reports.empty());
    return CrashNamer(toolchain, {}, nullptr).recordOf(*mainReport(reports), {});
}

void checkAsPlanted(const CrashRecord& crash, const std::string& name)
{
    const test::PlantedDefect& defect = test::plantedDefect(name);
    INFO(name << ":\n" << crash.report);
    CHECK(wordFor(crash.faultClass) == wordFor(defect.faultClass));
    if (crash.reporter != Reporter::Valgrind)
        CHECK(crash.kind == defect.kind);
    if (!defect.topFrame.empty())
        CHECK(crash.topFrame == defect.topFrame);
}

std::string withEachLine(const std::string& log, const std::string& pattern)
{
    std::string changed;
    int number = 95;
    for (const std::string_view line : linesOf(log))
        changed += fmt::format(fmt::runtime(pattern), number++, line);
    return changed;
}

TEST_CASE("the sanitizers of three compilers are read alike")
{
    std::map<std::string, CrashRecord> first;
    for (const std::string compiler : {"clang-19", "clang-14", "gcc-12"}) {
        const Path program = built(compiler, "address,signed-integer-overflow");
        if (program.empty())
            continue;
        INFO(compiler);
        std::map<std::string, CrashRecord> seen;
        for (const char* name : {"write", "title-copy", "key-helper", "use-after-free",
                                 "double-free", "null", "assertion", "leak", "recursion"}) {
            seen[name] = readCrash(printed({program}, name));
            checkAsPlanted(seen[name], name);
            CHECK(causeOf(seen[name]).signature ==
                  causeOf(first.emplace(name, seen[name]).first->second).signature);
        }
        CHECK(seen["write"].access.kind == AccessKind::Write);
        CHECK(seen["write"].access.size == 1);
        CHECK(seen["write"].access.block == MemoryBlock{MemoryArea::Heap, 32, 32});
        CHECK(seen["title-copy"].access.block == MemoryBlock{MemoryArea::Stack, 12, 12, "title"});
        CHECK(seen["use-after-free"].freedBy.at(1).frame.function == "reuse_entry");
        CHECK(seen["null"].stack.back().owner == Owner::Harness);
        CHECK(seen["assertion"].detail == "Assertion `args[0] != '9'' failed.");

        const CrashRecord undefined = readCrash(printed({program}, "signed-overflow"));
        CHECK(undefined.kind == "signed-integer-overflow");
        CHECK(undefined.stack.at(0).frame.location.value().file.ends_with("planted.c"));
    }
}

TEST_CASE("MemorySanitizer is read from both clangs")
{
    for (const std::string compiler : {"clang-19", "clang-14"}) {
        if (const Path program = built(compiler, "memory"); !program.empty())
            checkAsPlanted(readCrash(printed({program}, "uninitialised")), "uninitialised");
    }
}

TEST_CASE("valgrind's errors are read, and each is the fault that a sanitizer sees")
{
    const Path program = built("clang-19", "");
    const Path sanitized = built("clang-19", "address,signed-integer-overflow");
    if (!findProgram({"valgrind"})) {
        MESSAGE("skipped: valgrind is not installed");
        return;
    }
    for (const std::string name : {"write", "use-after-free", "double-free", "null", "leak"}) {
        const std::string log = printed({"valgrind", "--leak-check=full", program}, name);
        CHECK(parseLog(log).size() == 1);
        checkAsPlanted(readCrash(log), name);
        checkAsPlanted(readCrash(withEachLine(log, "{1}  \n")), name);
        CHECK(isSameFault(readCrash(log), readCrash(printed({sanitized}, name))));
    }
    for (const std::string name : {"uninitialised", "assertion"})
        checkAsPlanted(readCrash(printed({"valgrind", program}, name)), name);
}

TEST_CASE("a shell's or the C library's last words are a crash too")
{
    const Words command{"bash", "-c", "\"$0\"; true", built("clang-19", "")};
    const CrashRecord asserted = readCrash(printed(command, "assertion"));
    checkAsPlanted(asserted, "assertion");
    CHECK(asserted.reporter == Reporter::Signal);
    CHECK(readCrash(printed(command, "null")).kind == "SEGV");
    CHECK(parseLog("all 12 tests passed\n#1 is next\n").empty());
}

TEST_CASE("colours, line ends, prefixes and missing names change nothing")
{
    const Path program = built("clang-19", "address,signed-integer-overflow");
    const std::string log = printed({program}, "use-after-free", "color=always");
    REQUIRE(contains(log, "\x1b["));
    const CrashRecord plain = readCrash(log);
    checkAsPlanted(plain, "use-after-free");
    for (const char* pattern : {"{1}\r\n", "2031-02-03T10:11:{0}.1234567Z {1}\r\n",
                                "[{0:>5}.25] {1}\n", "> {1}\n", "fuzz\tRun the tests\t10:{0} {1}\n",
                                "Step #3 - \"run\": {1}\n", "web_1  | {1}\n", "{1}\u00a0 \n"}) {
        INFO(std::string(pattern));
        CHECK(readCrash(withEachLine(log, pattern)) == plain);
    }

    const CrashRecord unnamed = readCrash(printed({program}, "use-after-free", "symbolize=0"));
    CHECK(causeOf(unnamed).signature == causeOf(plain).signature);
}

TEST_CASE("C++ names and inlined frames are read whole, from a path with spaces")
{
    const ScratchFolder scratch;
    const Path source = scratch / "my (new) code" / "table.cc";
    writeFile(source, R"(namespace shelf { namespace {
template <class Item, int count> struct Table {
    Item* items = new Item[count]();
    __attribute__((always_inline)) Item operator()(int at, const char*) const { return items[at]; }
};
} }
int main(int argc, char** argv) { return shelf::Table<unsigned char, 4>()(argc + 3, argv[0]); }
)");
    for (const std::string compiler : {"clang++-19", "g++-12"}) {
        if (!findProgram({compiler})) {
            MESSAGE("skipped: " << compiler << " is not installed");
            continue;
        }
        REQUIRE(
            runProcess({{compiler, "-g", "-fsanitize=address", source, "-o", scratch / "t"}}, {})
                .succeeded());
        const CrashRecord crash = readCrash(runProcess({{scratch / "t"}}, {}).errors);
        INFO(crash.report);
        CHECK(contains(crash.topFrame, "operator()"));
        CHECK(crash.stack.at(0).frame.location == SourceLocation{source, 4});
        CHECK(crash.stack.at(1).frame == Frame{"main", SourceLocation{source, 7}});
    }
}

TEST_CASE("a log that is cut or garbled anywhere is read without harm")
{
    const Path program = built("clang-19", "address,signed-integer-overflow");
    const std::string whole = printed({program}, "title-copy").substr(0, 3000) +
                              "==1== Invalid read of size 4\n==1==    at 0x1: f (a.c:1)\n";
    std::mt19937 random(7);
    std::size_t read = 0;
    for (int round = 0; round < 300; ++round) {
        std::string log = whole;
        for (int cut = 0; cut < 6; ++cut)
            log.erase(random() % log.size(), random() % 40);
        read += parseLog(log).size();
    }
    CHECK(read > 300);
}

} // namespace
} // namespace assay
