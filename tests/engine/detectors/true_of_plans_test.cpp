// The cannot-find list is true of what a plan leaves out, and of what did not run.
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

TEST_CASE_FIXTURE(Subject, "a defect in another mode is found once the input picks the mode")
{
    write("if (mode == 7) " + overflow);
    seed("\x07more");
    const Certificate constant = measured();
    const Exhibit held = entry(constant, "constant_arguments")->exhibits.at(0);
    CHECK(inWords(held.what) == "mode: always 0");
    CHECK(held.place == Place{PlaceKind::Step, "take", "mode"});

    plan.slices.push_back({.id = "mode", .kind = SliceKind::U8});
    plan.body = {callTake("take", value::Bounded{"mode", 0, 3})};
    const Certificate narrowed = measured();
    plan.body = {callTake("take", value::Input{"mode"})};
    const Certificate lifted = measured();
    checkTruth("constant_arguments", constant, lifted);
    checkTruth("narrowed_arguments", narrowed, lifted);
}

TEST_CASE_FIXTURE(Subject, "a defect that needs three calls is found once the plan makes them")
{
    write("static int calls;\ncalls = mode == 0 ? 1 : calls + 1;\nif (KEY('X') && calls == 3) " +
          overflow);
    seed("X");
    const Certificate single = measured();
    plan.body = {loop("twice", 2, {callTake("take", value::TurnOf{"twice"})})};
    const Certificate looped = measured();
    plan.body = {callTake("first"), callTake("second", value::Number{"1"}),
                 optionalStep("rarely", {callTake("third", value::Number{"2"})}, 60000)};
    const Certificate rarely = measured();
    plan.body.back() = callTake("third", value::Number{"2"});
    const Certificate lifted = measured();

    checkTruth("call_sequences", single, lifted);
    checkTruth("loop_turns", looped, lifted);
    checkTruth("optional_steps", rarely, lifted);
}

TEST_CASE_FIXTURE(Subject, "a misuse passes the static gates in a raw block or under a guess")
{
    write("sink = mode;");
    Contract& contract = plan.functions.at("take").contract;
    contract.facts.push_back({claim::Range{"mode", 0, 3}, FactSource::Guessed});
    plan.body = {callTake("take", value::Number{"9"})};
    const Certificate guessed = measured();
    contract.facts.back().source = FactSource::User;
    const Certificate known = measured();
    plan.body = {callTake()};
    plan.rawBlocks = {{.id = "more", .code = "take(\"\", 0, 9);", .reason = "a test"}};
    const Certificate raw = measured();

    CHECK(guessed.verdict() != CertificateVerdict::Refused);
    CHECK(entry(guessed, "guessed_contracts")->exhibits.at(0).function == "take");
    CHECK(raw.verdict() != CertificateVerdict::Refused);
    CHECK(entry(raw, "raw_block.more"));
    CHECK(known.verdict() == CertificateVerdict::Refused);
    CHECK_FALSE(entry(known, "guessed_contracts"));
    CHECK_FALSE(entry(known, "raw_block.more"));
}

TEST_CASE_FIXTURE(Subject, "a defect that no seed hits is found once the campaign runs")
{
    write("if (size > 1 && data[1] < 0) " + overflow);
    const Certificate limited = measured();
    CHECK(says(entry(limited, "residual_risk")->text, "not measured"));
    close(limited, "gate_not_run.D8");
    checkTruth("gate_not_run.D8", limited, measured());
}

TEST_CASE_FIXTURE(Subject, "a defect past a plateau is found once a seed leads off it")
{
    write("unsigned hash = 1;\nif (size < 6) return 0;\n"
          "for (int at = 0; at < 4; ++at) hash = hash * 2654435761u + (unsigned char)data[at];\n"
          "if (hash != (((2654435761u + 'o') * 2654435761u + 'p') * 2654435761u + 'e')"
          " * 2654435761u + 'n') return 0;\n"
          "if (data[4] < 0) { sink = 1; if (data[5] < 0) " +
          overflow + "}");
    seed("closed");
    request.campaignSeconds = 1;
    const Certificate limited = measured();
    CHECK(limited.campaign->rarity->singletons == 0);
    CHECK(says(entry(limited, "residual_risk")->text, "is not zero"));
    seed("opened");
    request.campaignSeconds = 60; // it gives up sooner, on its crashes
    checkTruth("coverage_plateau", limited, measured());
}

} // namespace
} // namespace assay::test
