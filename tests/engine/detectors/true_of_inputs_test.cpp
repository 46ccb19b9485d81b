// The cannot-find list is true of the limits on inputs and on one run.
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

TEST_CASE_FIXTURE(Subject, "a defect in a long input is found once the size is raised")
{
    write("if (size == 20) " + overflow);
    seed(std::string(20, 'x'));
    plan.knobs.maxLength = 8;
    const Certificate limited = measured();

    close(limited, "input_size");
    const Certificate raised = measured();
    CHECK(reports(raised, "heap-buffer-overflow"));
    CHECK(says(entry(raised, "input_size")->text, "65536"));

    plan.knobs.maxLength = 0;
    checkTruth("input_size", limited, measured());
}

TEST_CASE_FIXTURE(Subject, "with no size named, the fuzzer makes nothing longer than its own limit")
{
    write("if (size == 4096) sink = 1;\nif (size > 4096) " + overflow);
    seed(std::string(4096, 'x'));
    plan.knobs.maxLength = 0;
    request.campaignSeconds = 0.5;
    const Certificate limited = measured();
    plan.knobs.maxLength = 8192;
    request.campaignSeconds = 60; // it gives up sooner, on its crashes
    checkTruth("generated_size", limited, measured());
}

TEST_CASE_FIXTURE(Subject, "a defect in a short input is found once short inputs are allowed")
{
    write("if (size == 2) " + overflow);
    seed("xy");
    plan.knobs.minLength = 4;
    const Certificate limited = measured();
    close(limited, "input_min_size");
    checkTruth("input_min_size", limited, measured());
}

TEST_CASE_FIXTURE(Subject,
                  "a read past the end hides behind a terminator, a piece or a short slice")
{
    write("if (KEY('X') && size > 2) sink = data[size];");
    seed("Xabcdef");
    const Certificate lifted = measured();
    const Plan plain = plan;

    plan.slices[0].kind = SliceKind::CString;
    checkTruth("terminated_input.in", measured(), lifted);

    plan = plain;
    plan.slices[0] = {.id = "in", .maxLength = 2};
    checkTruth("slice_size", measured(), lifted);

    plan = plain;
    plan.slices.push_back({.id = "part", .origin = SliceOrigin::Piece, .source = "in"});
    plan.body = {advanceStep("cut", "part", value::Number{"4"}),
                 callTake("take", value::Number{"0"}, "part")};
    checkTruth("partial_inputs", measured(), lifted);
}

TEST_CASE_FIXTURE(Subject, "a defect in a large block is found once the block may be allocated")
{
    write("if (KEY('X')) { char *volatile p = malloc(4 << 20); p[4 << 20] = 1; free(p); }");
    seed("X");
    plan.knobs.mallocLimitMb = 1;
    const Certificate limited = measured();
    close(limited, "allocation_size");
    CHECK(reports(measured(), "heap-buffer-overflow"));

    plan.knobs.mallocLimitMb = plan.knobs.rssLimitMb = 0;
    checkTruth("allocation_size", limited, measured());
}

TEST_CASE_FIXTURE(Subject, "a defect at the end of long work is found once there is time for it")
{
    write("if (size == 77 && KEY('X')) {\nfor (int turn = 0; turn < 25; ++turn) usleep(100000);\n" +
              overflow + "}",
          "#include <unistd.h>");
    startingInputs = {std::string(77, 'X')};
    request.campaignSeconds = 2;
    plan.knobs.timeoutSeconds = 1;
    const Certificate limited = measured();
    CHECK(entry(limited, "time")->remedy->knobs->timeoutSeconds > 1);
    plan.knobs.timeoutSeconds = 0;
    checkTruth("time", limited, measured());
}

} // namespace
} // namespace assay::test
