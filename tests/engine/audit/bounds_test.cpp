#include "engine/audit/bounds/bounds.h"

#include "app/wiring/wiring.h"
#include "engine/audit/bounds/shell_script.h"
#include "model/spelling.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>
#include <fmt/ranges.h>
#include <random>

using namespace assay;
using test::Mentioning;

namespace {

using Files = std::map<std::string, std::string>;

BoundsResult boundsOfTree(const Files& files)
{
    const ScratchFolder tree;
    for (const auto& [name, text] : files)
        writeFile(tree / name, text);
    BoundsResult result = findBounds({{tree.path()}}, wireBackends(), {});
    CHECK_FALSE(isThere(tree / "ran"));
    return result;
}

// "3 detect_leaks=0 for a; building 1 max_len=5"
std::string boundsOf(const std::string& name, const std::string& text)
{
    const ProjectBounds project = boundsOfTree({{name, text}}).projects.at(0);
    std::vector<std::string> found;
    for (const std::vector<Bound>* list : {&project.bounds, &project.buildOnly}) {
        for (const Bound& each : *list)
            found.push_back(fmt::format("{}{} {}={}{}", list == &project.bounds ? "" : "building ",
                                        each.location.line, each.setting, each.value,
                                        each.fuzzer.empty() ? "" : " for " + each.fuzzer));
    }
    return fmt::to_string(fmt::join(found, "; "));
}

std::string inBuildScript(const std::string& text)
{
    return boundsOf("build.sh", text);
}

} // namespace

TEST_CASE("an options file gives the settings that hide something, however it was saved")
{
    const std::string text = "[libfuzzer]\n# max_len = 1\nmax_len = 64\ndict = a.dict\n"
                             "timeout=10\n[asan]\ndetect_leaks=0\nallocator_may_return_null = 1\n"
                             "detect_odr_violation=2\n[notes]\nmax_len=7\n";
    const std::string expected =
        "3 max_len=64 for a; 7 detect_leaks=0 for a; 8 allocator_may_return_null=1 for a";
    CHECK(boundsOf("a.options", text) == expected);
    std::string fromWindows = "\xEF\xBB\xBF";
    for (const char each : text)
        fromWindows += each == '\n' ? "\r\n" : std::string(1, each);
    CHECK(boundsOf("a.options", fromWindows) == expected);
    CHECK(boundsOf("a.options", "[libfuzzer]\rmax_len=5\r") == "2 max_len=5 for a");
    CHECK(boundsOf("a.options", "[libfuzzer]\nmax_len=0\ndetect_leaks=1\n") == "");
}

TEST_CASE("a build script's own variables apply only while building")
{
    CHECK(inBuildScript("export ASAN_OPTIONS=\"detect_leaks=0:detect_odr_violation=0\"\nmake\n") ==
          "building 1 detect_leaks=0; building 1 detect_odr_violation=0");
    CHECK(inBuildScript("if true; then\n  CC=cc \\\n  ASAN_OPTIONS=detect_leaks=0 make\nfi\n") ==
          "building 3 detect_leaks=0");
    CHECK(inBuildScript("$OUT/a -merge=1 -max_len=9 x y\n") == "building 1 max_len=9");
    CHECK(inBuildScript("ASAN_OPTIONS=detect_leaks=0:detect_leaks=1 make\n") == "");
    CHECK(inBuildScript("ASAN_OPTIONS=${X:+$X:}detect_leaks=0 make\n") ==
          "building 1 detect_leaks=0");
    CHECK(boundsOf("run_fuzzer.sh", "./a -max_len=9\n") == "1 max_len=9");
    CHECK(boundsOf("run_fuzzer.sh", "start '-runs=1 -max_len=9'\n") == "1 max_len=9");
}

TEST_CASE("comments and talk are not settings")
{
    CHECK(inBuildScript("# ASAN_OPTIONS=detect_leaks=0\nmake # it's -max_len=4\n"
                        "echo 'try ASAN_OPTIONS=detect_leaks=0'\n"
                        "cat > README <<E\ndon't: detect_leaks=0\nE\n"
                        "echo \"a#b\" ${#x} $((1 << 2)); echo max_len=5 >> a.options\n") ==
          "7 max_len=5 for a");
}

TEST_CASE("what a script writes to an options file applies while fuzzing")
{
    CHECK(inBuildScript("cat > $OUT/a.options <<-'E'\n\t[libfuzzer]\n\tmax_len = 5\n\tE\nmake\n") ==
          "3 max_len=5 for a");
    CHECK(
        inBuildScript("cat <<E | tee \"$OUT/a.options\" >/dev/null\n[asan]\ndetect_leaks=0\nE\n") ==
        "3 detect_leaks=0 for a");
    CHECK(inBuildScript("for f in a b; do\n"
                        "  echo -e \"[libfuzzer]\\nmax_len=5\" > $OUT/x_${f}.options\ndone\n") ==
          "2 max_len=5 for x_*");
    CHECK(inBuildScript("n=70\nfile=$OUT/a.options\n"
                        "printf '[libfuzzer]\\nmax_len = %d\\n' \"$n\" >\"$file\"\n") ==
          "3 max_len=70 for a");
    CHECK(inBuildScript("{\n  echo [asan]\n  echo detect_leaks=0\n} > a.options\n") ==
          "3 detect_leaks=0 for a");
    CHECK(inBuildScript("sed -i 's/max_len=1/max_len=2/' a.options\n"
                        "sed -i '/detect_leaks=0/d' a.options\n") == "1 max_len=2 for a");
}

TEST_CASE("a wrapper and a compiler's flag outlast the build")
{
    CHECK(inBuildScript("echo \"#!/bin/sh\n# ASAN_OPTIONS=halt_on_error=0\n"
                        "ASAN_OPTIONS=\\$ASAN_OPTIONS:detect_leaks=0 \\\n"
                        "  \\$here/real \\$@\" > $OUT/a\n") == "3 detect_leaks=0 for a");
    CHECK(inBuildScript("export CFLAGS=\"$CFLAGS -fno-sanitize=vptr -fno-sanitize-recover=all\"\n"
                        "cc $CFLAGS a.c\nsed -i 's/-fno-sanitize=enum//' Makefile\n") ==
          "1 -fno-sanitize=vptr");
    CHECK(inBuildScript("cc \"-g -fno-sanitize=enum,vptr\"\n") == "1 -fno-sanitize=enum,vptr");
}

TEST_CASE("a Dockerfile's variables last only in an image that starts something")
{
    const std::string text = "FROM base\nENV A=1 \\\n# note\n  ASAN_OPTIONS=detect_leaks=0\n"
                             "RUN <<E\necho max_len=3 > /src/a.options\nE\n";
    CHECK(boundsOf("Dockerfile", text) == "6 max_len=3 for a; building 4 detect_leaks=0");
    CHECK(
        boundsOf("Dockerfile", "ENV ASAN_OPTIONS detect_leaks=0\nCMD [\"a\", \"-max_len=8\"]\n") ==
        "1 detect_leaks=0; 2 max_len=8");
}

TEST_CASE("project.yaml says which sanitizers are left out")
{
    const BoundsResult result =
        boundsOfTree({{"project.yaml", "language: c\nsanitizers:\n- address\n# - undefined\n"
                                       "- memory:\n    experimental: True\n"}});
    const Bound& bound = result.projects.at(0).bounds.at(0);
    CHECK(bound.value == "address,memory");
    CHECK(bound.location.line == 2);
    CHECK(inWords(bound.hides) == "undefined behaviour (no undefined)");
    CHECK(boundsOf("project.yaml", "sanitizers: [address, undefined, memory]\n") == "");
    CHECK(boundsOf("project.yaml", "language: go\nsanitizers: [address]\n") == "");
}

TEST_CASE("a harness can switch its own detector off")
{
    CHECK(boundsOf("a.c", "// \"detect_leaks=0\"\nconst char *__asan_default_options(void) {\n"
                          "  return \"symbolize=1:\"\n    \"detect_leaks=0\";\n}\n") ==
          "4 detect_leaks=0");
}

TEST_CASE("a tree is told apart into projects, and a bad file costs only itself")
{
    const BoundsResult result = boundsOfTree({{"one/build.sh", "touch ../ran $(touch ../ran)\n"},
                                              {"one/fuzz/a.options", "[asan]\ndetect_leaks=0\n"},
                                              {"one/project.yaml", "sanitizers: [address\n"},
                                              {"two é/b.options", "[libfuzzer]\nmax_len=1\n"},
                                              {"two é/huge.sh", std::string(2 * mebibyte, 'x')}});
    REQUIRE(result.projects.size() == 2);
    CHECK(result.projects[0].name == "one");
    CHECK(result.projects[0].hidesLeaks());
    CHECK_FALSE(result.projects[0].hiddenLeaks.has_value());
    CHECK(result.projects[1].name == "two é");
    CHECK(result.projects[1].bounds.size() == 1);
    REQUIRE(result.unread.size() == 2);
    CHECK(inWords(result.unread[0].why) == Mentioning("not YAML"));
    CHECK(test::failureOf([] { findBounds({{"/no/such/tree"}}, {}, {}); }) ==
          Mentioning("/no/such/tree"));
}

TEST_CASE("any text at all is read as a script, with each character on one of its lines")
{
    const auto pieces = words("$(", ")", "(", "\"", "'", "`", "<<", "E", "\n", "\\", "${", "}", "{",
                              " ", "a=", "$a", ">", "|", "#", "tee", "done", "$'", "$", "&", ":-");
    std::mt19937 random(1);
    for (int round = 0; round < 1000; ++round) {
        std::string text;
        for (int count = 0; count < 30; ++count)
            text += pieces.at(random() % pieces.size());
        bool isSound = true;
        for (const auto& command : bounds::commandsOf(bounds::LinedText::ofFile(text))) {
            for (const bounds::LinedText& word : command.words)
                isSound = isSound && word.lines.size() == word.text.size();
        }
        REQUIRE_MESSAGE(isSound, text);
    }
    std::string deep;
    std::string doubling = "a=x\n";
    for (int count = 0; count < 5000; ++count) {
        deep += "$(";
        doubling += count < 60 ? "a=$a$a\n" : "";
    }
    CHECK(inBuildScript(deep) == "");
    CHECK(bounds::commandsOf(bounds::LinedText::ofFile(doubling)).size() == 61);
}
