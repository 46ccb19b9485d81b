#include "engine/jvm/judge_exception.h"
#include "engine/run/logs/java_frames.h"
#include "engine/triage/cause.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace assay::test {
namespace {

constexpr std::string_view wrappedTrace = R"(#12	NEW    cov: 9 ft: 9 corp: 3/5b

== Java Exception: java.lang.RuntimeException: cannot read
a second line of the message
	at org.example.part.Reader.read(Reader.java:20)
	at fuzz.ReaderFuzzer.lambda$fuzzerTestOneInput$0(ReaderFuzzer.java:9)
	at fuzz.ReaderFuzzer.fuzzerTestOneInput(ReaderFuzzer.java:8)
	Suppressed: java.io.IOException: cannot close
		at org.example.part.Reader.close(Reader.java:40)
		... 2 more
	Caused by: java.lang.IllegalStateException: closed
		... 3 more
Caused by: java.lang.StringIndexOutOfBoundsException: begin 4, end 2, length 2
	at java.base/java.lang.String.substring(String.java:2709)
	at app//org.example.part.Reader$Line.<init>(Reader.java:61)
	at org.example.part.Reader.read(Reader.java:18)
	... 2 more
DEDUP_TOKEN: 5a1c0e3b2d4f6a70
== libFuzzer crashing input ==
)";

constexpr std::string_view threadDump = R"(ALARM: working on the last Unit for 3 seconds
==41== ERROR: libFuzzer: timeout after 3 seconds

Stack traces of all JVM threads:
Thread[Finalizer,8,system]
	at java.base@17.0.15/java.lang.Object.wait(Native Method)

Thread[main,5,main]
	at app//org.example.Reader.skip(Reader.java:77)
	at app//Fuzz.fuzzerTestOneInput(Fuzz.java:5)
	at app//com.code_intelligence.jazzer.Jazzer.main(Jazzer.java:71)

SUMMARY: libFuzzer: timeout
)";

constexpr std::string_view hotSpotLog = R"(#
# A fatal error has been detected by the Java Runtime Environment:
#
#  SIGSEGV (0xb) at pc=0x00007f3a1c0e6111, pid=7, tid=8
#
# Problematic frame:
# C  [libstamp.so+0x1111]  put_stamp+0x18
#

Native frames: (J=compiled Java code, j=interpreted, Vv=VM code, C=native code)
C  [libstamp.so+0x1111]  put_stamp+0x18
C  [libstamp.so+0x1150]  Java_org_example_Stamp_put+0x30

Java frames: (J=compiled Java code, j=interpreted, Vv=VM code)
j  org.example.Stamp.put(I)V+0
J 812 c1 Fuzz.fuzzerTestOneInput([B)V (9 bytes) @ 0x00007f3a0d0 [0x00007f3a0c0+0x10]
v  ~StubRoutines::call_stub

siginfo: si_signo: 11 (SIGSEGV), si_code: 1 (SEGV_MAPERR), si_addr: 0x0000000000000008
==7== ERROR: libFuzzer: deadly signal
SUMMARY: libFuzzer: deadly signal
)";

CrashRecord javaCrashOf(const std::vector<Report>& reports)
{
    REQUIRE(reports.size() == 1);
    const Report& report = reports.front();
    CrashRecord crash{report.kind, report.faultClass(), report.reporter, report.detail};
    crash.report = report.text;
    for (const CodeAddress& address : report.stack)
        crash.stack.push_back(
            {report.names.at(address), logs::ownerOfJavaFrame(address).value_or(Owner::Library)});
    return crash;
}

std::string outlineOfJavaStack(const CrashRecord& crash)
{
    std::string outline;
    for (const auto& [frame, owner] : crash.stack)
        outline += fmt::format("{} {}\n", wordFor(owner), frame.function);
    return outline;
}

CrashRecord escaped(std::string_view headline, std::string_view top = "org.example.Reader.read",
                    int line = 3)
{
    return javaCrashOf(parseReports(fmt::format("== Java Exception: {}\n\tat {}(Some.java:{})\n"
                                                "\tat Fuzz.fuzzerTestOneInput(Fuzz.java:5)\n",
                                                headline, top, line)));
}

} // namespace

TEST_CASE("a Java trace is read as its root cause, with the frames that it shares")
{
    const CrashRecord crash = javaCrashOf(parseReports(wrappedTrace));
    CHECK(crash.kind == "java.lang.StringIndexOutOfBoundsException");
    CHECK(crash.faultClass == FaultClass::Exception);
    CHECK(crash.detail == "begin 4, end 2, length 2");
    CHECK(outlineOfJavaStack(crash) == "runtime java.lang.String.substring\n"
                                       "library org.example.part.Reader$Line.<init>\n"
                                       "library org.example.part.Reader.read\n"
                                       "harness fuzz.ReaderFuzzer.lambda$fuzzerTestOneInput$0\n"
                                       "harness fuzz.ReaderFuzzer.fuzzerTestOneInput\n");
    CHECK(crash.stack[1].frame.location == SourceLocation{"org/example/part/Reader.java", 61});
    CHECK(crash.report.ends_with("... 2 more\n"));
}

TEST_CASE("a saved Java trace reads the same with timestamps and CRLF")
{
    std::string log;
    for (const char letter : wrappedTrace)
        log += letter == '\n' ? "\r\n2031-02-03T10:11:12Z " : std::string(1, letter);
    const CrashRecord saved = javaCrashOf(parseLog(log));
    CHECK(saved.stack == javaCrashOf(parseReports(wrappedTrace)).stack);
    CHECK(saved.kind == "java.lang.StringIndexOutOfBoundsException");
}

TEST_CASE("a trace that a running library only logs is no report, but one that is pasted is")
{
    constexpr std::string_view logged = "java.lang.ArithmeticException: / by zero\n"
                                        "\tat org.example.Reader.scale(Reader.java:9)\n";
    CHECK(parseReports(logged).empty());
    CHECK(javaCrashOf(parseLog(logged)).kind == "java.lang.ArithmeticException");
    CHECK(javaCrashOf(parseLog(fmt::format("Exception in thread \"main\" {}", logged))).detail ==
          "/ by zero");
}

TEST_CASE("Jazzer's wrapper around exhaustion is no security issue, and its detectors are named")
{
    constexpr std::string_view issue = "com.code_intelligence.jazzer.api.FuzzerSecurityIssue";
    const CrashRecord heap = escaped(fmt::format(
        "{}Low: Out of memory\nCaused by: java.lang.OutOfMemoryError: Java heap space", issue));
    CHECK(heap.faultClass == FaultClass::OutOfMemory);
    CHECK(judgeException(heap).verdict == ExceptionVerdict::Exhaustion);

    const CrashRecord sink =
        escaped(fmt::format("{}Critical: OS Command Injection", issue),
                "com.code_intelligence.jazzer.sanitizers.OsCommandInjection.hook");
    CHECK(sink.kind == "os-command-injection");
    CHECK(sink.faultClass == FaultClass::Sink);
    CHECK(judgeException(sink).verdict == ExceptionVerdict::Defect);
    CHECK(escaped(fmt::format("{}High: mismatch", issue), "Fuzz.compare").faultClass ==
          FaultClass::Exception);
}

TEST_CASE("a timeout under Jazzer has the stack of the thread that ran the harness")
{
    const CrashRecord hang = javaCrashOf(parseReports(threadDump));
    CHECK(hang.faultClass == FaultClass::Timeout);
    CHECK(hang.reporter == Reporter::Jvm);
    CHECK(outlineOfJavaStack(hang) ==
          "library org.example.Reader.skip\nharness Fuzz.fuzzerTestOneInput\n");
}

TEST_CASE("HotSpot's log of a crash is one native report")
{
    const CrashRecord crash = javaCrashOf(parseReports(hotSpotLog));
    CHECK(crash.kind == "SEGV");
    CHECK(crash.faultClass == FaultClass::NullAccess);
    CHECK(crash.reporter == Reporter::Signal);
    CHECK(outlineOfJavaStack(crash) ==
          "library put_stamp\nlibrary Java_org_example_Stamp_put\n"
          "library org.example.Stamp.put\nharness Fuzz.fuzzerTestOneInput\n");
}

TEST_CASE("Java output that is cut short anywhere is still read")
{
    for (const std::string_view whole : {wrappedTrace, threadDump, hotSpotLog}) {
        for (std::size_t size = 0; size < whole.size(); size += 3)
            REQUIRE(parseLog(whole.substr(0, size)).size() <= 1);
    }
}

TEST_CASE("an escaped exception is judged by the first rule that fits")
{
    using enum ExceptionVerdict;
    struct Case {
        std::string thrown;
        ExceptionVerdict verdict;
        bool isRefusal = false;
        std::vector<std::string> declared;
    };
    const std::vector<Case> cases{
        {"java.lang.NullPointerException", Defect},
        {"java.lang.NullPointerException", Defect, false, {"java.lang.Exception"}},
        {"java.lang.ArithmeticException", Contract, true, {"java.lang.ArithmeticException"}},
        {"java.lang.StackOverflowError", Exhaustion},
        {"java.lang.NumberFormatException", Contract},
        {"java.lang.NumberFormatException", Contract, true, {"java.lang.IllegalArgumentException"}},
        {"java.util.zip.ZipException", Contract, true},
        {"org.example.Reader$Failure", Contract, true},
        {"org.example.Failure\nCaused by: java.lang.ClassCastException", Defect},
        {"org.example.Failure\nCaused by: java.lang.ClassCastException",
         Contract,
         true,
         {"org.example.Failure"}},
        {"java.lang.NoClassDefFoundError: a/B\nCaused by: java.lang.ClassNotFoundException",
         Unknown},
        {"java.util.ConcurrentModificationException", Unknown}};
    for (const Case& each : cases) {
        CAPTURE(each.thrown);
        const ExceptionRuling ruling = judgeException(escaped(each.thrown), each.declared);
        CHECK(ruling.verdict == each.verdict);
        CHECK(ruling.isRefusal == each.isRefusal);
    }
    CHECK(judgeException(escaped("java.lang.NullPointerException", "Fuzz$Helper.use")).verdict ==
          Harness);
}

TEST_CASE("two exceptions have one cause only with one class and one throwing line")
{
    constexpr std::string_view top = "org.example.part.Reader.read";
    const CrashRecord first = escaped("java.lang.ClassCastException: one", top);
    CHECK(isSameFault(first, escaped("java.lang.ClassCastException: other", top)));
    CHECK_FALSE(isSameFault(first, escaped("java.lang.NullPointerException", top)));
    CHECK_FALSE(isSameFault(first, escaped(first.kind, top, 4)));
    CHECK_FALSE(isSameFault(first, escaped(first.kind, "org.example.part.Writer.write")));
}

} // namespace assay::test
