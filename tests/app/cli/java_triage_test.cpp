#include "backends/jvm/jdk.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/failure.h"
#include "tests/support/planted_jar.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace assay::test {
namespace {

// Its first byte chooses what goes wrong. The socket is on loopback, and the command is one that
// Jazzer's detector waits for and that does not exist.
constexpr std::string_view oddsSource = R"java(package org.example.odds;

public final class Odds {
    public static int run(byte[] data) throws java.io.IOException {
        String rest = new String(data, 1, data.length - 1);
        switch (data[0]) {
            case 'm':
                return new long[data[1] << 22].length;
            case 'h':
                return spin(data[1]);
            case 's':
                throw new IllegalStateException("undeclared");
            case 'x':
                return new ProcessBuilder(rest).start().hashCode();
            case 'n':
                new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), data[1]).close();
                return 0;
            case 'd':
                return nest(data, 1);
            case 'j':
                System.load("@LIBRARY@");
                return stamp(data[1]);
            default:
                return 0;
        }
    }

    public static int share(int parts) throws ArithmeticException {
        return 100 / parts;
    }

    public static int measure(String text) {
        return text.length();
    }

    private static int spin(int step) {
        int at = 1;
        while (at != 0) {
            at += 2 * step;
        }
        return at;
    }

    private static int nest(byte[] data, int at) {
        return at < data.length && data[at] == '[' ? 1 + nest(data, at + 1) : 0;
    }

    private static native int stamp(int kind);
}
)java";

constexpr std::string_view oddsFuzzerSource = R"java(package fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import org.example.odds.Odds;

public class OddsFuzzer {
    public static void fuzzerTestOneInput(FuzzedDataProvider provider) throws Exception {
        byte[] data = provider.consumeRemainingAsBytes();
        if (data.length < 2) {
            return;
        } else if (data[0] == '/') {
            Odds.share(data[1] - '0');
        } else if (data[0] == '0') {
            Odds.measure(null);
        } else if (data[0] == 'c') {
            Casts.toText(data);
        } else {
            Odds.run(data);
        }
    }
}
)java";

constexpr std::string_view castsSource = R"java(package fuzz;

final class Casts {
    static String toText(Object any) {
        return (String) any;
    }
}
)java";

constexpr std::string_view stampSource = R"(
static int put_stamp(volatile int *slot) { return *slot = 1; }

int Java_org_example_odds_Odds_stamp(void *env, void *type, int kind) {
  return kind == '!' ? put_stamp(0) : 0;
}
)";

Path buildOdds(const Workspace& here)
{
    writeFile(here / "stamp.c", stampSource);
    REQUIRE(here.execute({"cc", "-shared", "-fPIC", "-O0", "stamp.c", "-o", "libstamp.so"})
                .succeeded());
    std::string source(oddsSource);
    constexpr std::string_view mark = "@LIBRARY@";
    source.replace(source.find(mark), mark.size(), here / "libstamp.so");
    return buildJar(here.path(), "odds", {{"org/example/odds/Odds.java", source}});
}

// One triage serves several tests, since its JVMs are what takes the time.
const Reply& triageOfOdds()
{
    static const Reply reply = [] {
        const Workspace here;
        writeFile(here / "OddsFuzzer.java", oddsFuzzerSource);
        writeFile(here / "Casts.java", castsSource);
        for (const std::string& input : Words{"/0", "xjazze", "n\t", "s.", "0.", "c.",
                                              "d" + std::string(60000, '['), "m~", "h.", "j!"})
            writeFile(here / "crashes" / fmt::format("{:d}", input.front()), input);
        return here.ask({"triage", "OddsFuzzer.java", "crashes", "--classpath", buildOdds(here),
                         "--timeout", "3"});
    }();
    return reply;
}

nlohmann::json javaFinding(const Reply& reply, const std::string& kind)
{
    INFO(reply.json.dump(), reply.errors);
    REQUIRE(reply.json.contains("findings"));
    return itemWith(reply.json["findings"], "kind", kind);
}

void checkPlantedFindings(const Reply& reply)
{
    const auto index = javaFinding(reply, "java.lang.ArrayIndexOutOfBoundsException");
    CHECK(index["rung"] == 4);
    CHECK(index["top_frame"] == "org.example.notes.Notes.colour");
    CHECK(index["inputs"].size() == 2);
    CHECK(readBytes(index["minimized"].get<std::string>()).size() == PlantedJar::badIndex.size());
    const auto recursion = javaFinding(reply, "java.lang.StackOverflowError");
    CHECK(recursion["rung"] == 3);
    CHECK(recursion["top_frame"] == "org.example.notes.Notes.follow");
    const auto traversal = javaFinding(reply, "file-path-traversal");
    CHECK(traversal["rung"] == 5);
    CHECK(traversal["top_frame"] == "org.example.notes.Notes.attach");

    CHECK(reply.exitCode == 1);
    CHECK(reply.json["findings"].size() == 3);
    for (const auto& finding : reply.json["findings"]) {
        CHECK(finding["blame"] == "library");
        CHECK(finding["reproduction_rate"] == 1);
        CHECK(finding["reportable"] == true);
    }
    CHECK(itemWith(reply.json["audit"], "id", "A2")["verdict"] == "pass");
    CHECK(itemWith(reply.json["audit"], "id", "A5")["verdict"] == "pass");
    REQUIRE(reply.json["passed_over"].size() == 1);
    CHECK(reply.json["passed_over"][0]["reason"].get<std::string>() ==
          Mentioning("NoteFormatException"));
}

// With the bad index turned down.
Path mendedNotesIn(const Path& folder)
{
    const Path package = "org/example/notes";
    const Path sources = PlantedJar::get().sourceRoot() / package;
    std::string notes = readText(sources / "Notes.java");
    constexpr std::string_view call = "return colour(";
    notes.insert(notes.find(call),
                 "if ((data[2] & ~3) != '0') throw new NoteFormatException(\"\");");
    return buildJar(
        folder, "notes-2",
        {{package / "Notes.java", notes},
         {package / "NoteFormatException.java", readText(sources / "NoteFormatException.java")}});
}

} // namespace

TEST_CASE("the planted jar gives three findings on their rungs, and its declared exception none" *
          doctest::skip(!hasJava()))
{
    const PlantedJar& planted = PlantedJar::get();
    Workspace here;
    here.environment = {{"JAVA", findJdk().java}, {"JAVAC", findJdk().javac}};
    writeFile(here / "crashes/index", std::string(PlantedJar::badIndex) + " and harmless words");
    writeFile(here / "crashes/another-index", "#c~ with more of those harmless words");
    writeFile(here / "crashes/recursion", PlantedJar::recursion);
    writeFile(here / "crashes/traversal", PlantedJar::traversal);
    writeFile(here / "crashes/refused", PlantedJar::refused);
    const Reply reply =
        here.ask({"triage", planted.harnessFile(), "crashes", "--classpath", planted.jar()});
    checkPlantedFindings(reply);

    const std::string id = javaFinding(reply, "java.lang.ArrayIndexOutOfBoundsException")["id"];
    REQUIRE(here.run({"export-findings", id, "--output", "sent"}).succeeded());
    const std::string test = readText(here / "sent/ReproduceTest.java");
    CHECK(test == Mentioning("@org.junit.jupiter.api.Test"));
    CHECK_FALSE(mentions(test, "jazzer"));
    const RunResult reproduced = here.execute({"sh", "sent/reproduce.sh"});
    CHECK(reproduced.code == 1);
    CHECK(reproduced.errors == Mentioning("for length 4\n\tat org.example.notes.Notes.colour"));

    CHECK(here.run({"recheck", id, "--root", mendedNotesIn(here / "mended")}).output ==
          Mentioning("fixed"));
    CHECK(here.run({"debug", id}).errors == Mentioning("Java debugger"));
    CHECK(here.run({"bisect", id}).errors == Mentioning("compiled classes"));
}

TEST_CASE("a declared JDK exception is no finding, and the network and command detectors report" *
          doctest::skip(!hasJava()))
{
    const Reply& reply = triageOfOdds();
    CHECK(javaFinding(reply, "os-command-injection")["rung"] == 5);
    CHECK(javaFinding(reply, "server-side-request-forgery")["top_frame"] ==
          "org.example.odds.Odds.run");
    CHECK(reply.json["findings"].size() == 9);
    REQUIRE(reply.json["passed_over"].size() == 1);
    CHECK(reply.json["passed_over"][0]["reason"].get<std::string>() ==
          Mentioning("declares or documents java.lang.ArithmeticException"));
}

TEST_CASE("what is no defect of the library stays on the first rung" * doctest::skip(!hasJava()))
{
    const Reply& reply = triageOfOdds();
    const auto convention = javaFinding(reply, "java.lang.IllegalStateException");
    CHECK(convention["rung"] == 1);
    CHECK(convention["reportable"] == false);
    const auto null = javaFinding(reply, "java.lang.NullPointerException");
    CHECK(null["rung"] == 1);
    CHECK(null["blame"] == "harness");
    CHECK(javaFinding(reply, "java.lang.ClassCastException")["blame"] == "harness");
    const auto deep = javaFinding(reply, "java.lang.StackOverflowError");
    CHECK(deep["rung"] == 1);
    CHECK(deep["judgement"]["ruling"]["reason"].get<std::string>() == Mentioning("in proportion"));
}

TEST_CASE("a small input that exhausts the heap or hangs is a defect" * doctest::skip(!hasJava()))
{
    const Reply& reply = triageOfOdds();
    CHECK(javaFinding(reply, "java.lang.OutOfMemoryError")["rung"] == 3);
    const auto hang = javaFinding(reply, "timeout");
    CHECK(hang["rung"] == 3);
    CHECK(hang["top_frame"] == "org.example.odds.Odds.spin");
}

TEST_CASE("a crash in JNI code is triaged as a native one" * doctest::skip(!hasJava()))
{
    const auto crash = javaFinding(triageOfOdds(), "SEGV");
    CHECK(crash["class"] == "null_access");
    CHECK(crash["top_frame"] == "put_stamp");
    CHECK(crash["blame"] == "library");
    CHECK(crash["rung"] == 2);
    CHECK(crash["judgement"]["rungs"][3]["claim"] == "The library violates memory safety");
}

TEST_CASE("a compiled harness is named by its class file, its jar or its name" *
          doctest::skip(!hasJava()))
{
    const PlantedJar& planted = PlantedJar::get();
    const Workspace here;
    const std::string source = "package fuzz.notes;\n" + readText(planted.harnessFile());
    const Path jar =
        buildJar(here.path(), "fuzzers", {{"NotesFuzzer.java", source}}, {planted.jar()});
    writeFile(here / "crash", PlantedJar::badIndex);
    const std::map<std::string, std::string> classPaths{
        {"classes/fuzz/notes/NotesFuzzer.class", planted.jar()},
        {jar, planted.jar()},
        {"fuzz.notes.NotesFuzzer", fmt::format("{}:{}", planted.jar().string(), jar.string())}};
    for (const auto& [subject, classPath] : classPaths) {
        const Reply reply =
            here.ask({"triage", subject, "crash", "--classpath", classPath, "--group-only"});
        CHECK(javaFinding(reply, "java.lang.ArrayIndexOutOfBoundsException")["subject"]["name"] ==
              "fuzz.notes.NotesFuzzer");
    }
    CHECK(here.run({"triage", planted.jar(), "crash", "--classpath", planted.jar()}).errors ==
          Mentioning("has a fuzzerTestOneInput method"));
    CHECK(here.run({"triage", planted.harnessFile(), "crash", "-o", "empty"}).errors ==
          Mentioning("--classpath"));
}

} // namespace assay::test
