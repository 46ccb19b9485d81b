#include "engine/run/report.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

constexpr std::string_view useAfterFree = R"(noise from the library
==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x50 at pc 0x1 bp 0x2 sp 0x3
READ of size 1 at 0x50 thread T0
    #0 0x55f0  (/a b (c)/harness+0x10) (BuildId: 12)
    #1 0x55f1  (/lib/libstdc++.so.6+0x20)

0x50 is located 0 bytes inside of 3-byte region [0x50,0x53)
freed by thread T0 here:
    #0 0x55f2  (/harness+0x30) (BuildId: 12)

previously allocated by thread T0 here:
    #0 0x55f3  (/harness+0x40) (BuildId: 12)

Thread T1 created by T0 here:
    #0 0x55f4  (/harness+0x50) (BuildId: 12)

SUMMARY: AddressSanitizer: heap-use-after-free (/harness+0x10) (BuildId: 12)
Shadow bytes around the buggy address:
)";

constexpr std::string_view leaks = R"(==7==ERROR: LeakSanitizer: detected memory leaks

Direct leak of 9 byte(s) in 1 object(s) allocated from:
    #0 0x1  (/harness+0x1)

Direct leak of 3 byte(s) in 1 object(s) allocated from:
    #0 0x2  (/harness+0x2)

Indirect leak of 3 byte(s) in 1 object(s) allocated from:
    #0 0x3  (/harness+0x3)

SUMMARY: AddressSanitizer: 15 byte(s) leaked in 3 allocation(s).
)";

TEST_CASE("a report's three stacks are kept apart")
{
    const std::vector<Report> reports = parseReports(useAfterFree);
    REQUIRE(reports.size() == 1);
    CHECK(reports[0].kind == "heap-use-after-free");
    CHECK(reports[0].harm == Harm::UseAfterFree);
    CHECK(reports[0].stack == RawStack{{"/a b (c)/harness", 0x10}, {"/lib/libstdc++.so.6", 0x20}});
    CHECK(reports[0].freedBy == RawStack{{"/harness", 0x30}});
    CHECK(reports[0].allocatedBy == RawStack{{"/harness", 0x40}});
    CHECK(reports[0].text.starts_with("==7==ERROR"));
}

TEST_CASE("each direct leak is a report of its own")
{
    const std::vector<Report> reports = parseReports(leaks);
    REQUIRE(reports.size() == 2);
    CHECK(reports[1].harm == Harm::Leak);
    CHECK(reports[1].stack == RawStack{{"/harness", 2}});
}

TEST_CASE("a report that is cut off anywhere after its headline is still one report")
{
    const std::size_t headline = useAfterFree.find("READ");
    for (std::size_t length = headline; length < useAfterFree.size(); ++length)
        REQUIRE(parseReports(useAfterFree.substr(0, length)).size() == 1);
}

TEST_CASE("ordinary output holds no report")
{
    CHECK(parseReports("ERROR: bad input\n    #0 of 3 (x+0x1)\nSUMMARY: none\n").empty());
}

TEST_CASE("a library that says runtime error of its input has reported no fault")
{
    CHECK(parseReports("script:1: runtime error: no such name\n").empty());
}

} // namespace
} // namespace assay
