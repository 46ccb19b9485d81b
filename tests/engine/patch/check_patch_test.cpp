#include "app/wiring/wiring.h"
#include "engine/patch/check_patch.h"
#include "engine/patch/stored_checks.h"
#include "tests/support/failure.h"
#include "tests/support/planted_jar.h"
#include "tests/support/planted_patches.h"
#include "tests/support/scripted_model.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// A check that has a witness ends at once, however long it may take.
constexpr double ampleBudget = 200;

struct PlantedCheck {
    explicit PlantedCheck(std::string_view name) : planted(plantedPatch(name)) {}

    PatchRequest stage(const SourceChanges& changes) const
    {
        PatchRequest request = stagePatch(planted, changes, folder.path());
        request.budgetSeconds = ampleBudget;
        return request;
    }

    PlantedPatch planted;
    ScratchFolder folder;
};

PatchCheck checked(const PatchRequest& request)
{
    return checkPatch(request, wireBackends(), {});
}

// One that holds uses all its time, so it starts with little, and gets more on a busy machine.
PatchCheck checkedBriefly(PatchRequest request)
{
    request.attempts = 1;
    for (request.budgetSeconds = 6;; request.budgetSeconds *= 3) {
        PatchCheck check = checked(request);
        const bool isWhole = check.verdict != PatchVerdict::NotShown && check.region.at(0).after;
        if (isWhole || request.budgetSeconds > ampleBudget / 2)
            return check;
    }
}

std::string reportOn(const PatchCheck& check)
{
    return readText(check.report);
}

TEST_CASE("a patch that guards one caller is incomplete, by a plan for the other")
{
    const PlantedCheck subject("second-caller");
    PatchRequest request = subject.stage(subject.planted.overfitting);
    request.harness.clear();
    const PatchCheck check = checked(request);
    INFO(reportOn(check));

    REQUIRE(check.verdict == PatchVerdict::Incomplete);
    const PatchFault witness = check.witnesses().at(0);
    CHECK(witness.crash().topFrame == "value_of");
    CHECK(witness.isMinimised);
    CHECK(readBytes(witness.input).size() == 3);
    const HarnessAttempt& harness = check.attempts.at(witness.attempt);
    CHECK(readText(harness.harness) == Mentioning("list_read"));
    CHECK(harness.planId.has_value());
    CHECK(isThere(harness.certificate));

    const Path moved = subject.folder / "moved";
    CHECK(loadPatchCheck(request.options.project, check.id) == check);
    std::filesystem::rename(request.options.project, moved);
    CHECK(patchChecksIn(moved) == std::vector{check.id});
    CHECK(isThere(loadPatchCheck(moved, check.id).faults.at(0).input));
}

TEST_CASE("a complete patch holds though the library has another fault, and says what never ran")
{
    PlantedCheck subject("long-name");
    std::string& source = subject.planted.files["src/lib.c"];
    source.insert(source.find("        if (data[at] == 'N')"),
                  "        if (data[at] == 'O')\n            abort();\n");
    SourceChanges changes = subject.planted.complete;
    changes.push_back({"src/lib.c", "    return checksum(",
                       "    if (field == NULL)\n        exit(0);\n    return checksum("});
    const PatchCheck check = checkedBriefly(subject.stage(changes));
    INFO(reportOn(check));

    REQUIRE(check.verdict == PatchVerdict::Held);
    CHECK(check.witnesses().empty());
    CHECK(check.faults.front().fate == FaultFate::Fixed);
    CHECK(check.faults.back().fate == FaultFate::Unrelated);
    CHECK(check.faults.back().crash().topFrame == "card_read");
    CHECK(inWords(check.notExercised.at(0)) == "Lines of the patch that never ran: src/lib.c:20");
    CHECK(check.region.at(0).before.value_or(LinesRun()).run > 0);
}

TEST_CASE("a patch that brings in a crash of its own is told apart, and a model is heard first")
{
    const PlantedCheck subject("long-name");
    SourceChanges changes = subject.planted.complete;
    changes.push_back({"src/lib.c", "    return checksum(",
                       "    if (length == 3)\n        abort();\n    return checksum("});
    PatchRequest request = subject.stage(changes);
    request.harness.clear();
    const ScriptedModel model({modelSays("no plan"), serverSays(401, "no such key")});
    request.model = {.baseUrl = model.url(), .name = "scripted"};
    CHECK_THROWS_AS(checked(request), ConsentNeeded);
    CHECK(model.requests().empty());

    request.model->agreed = true;
    const PatchCheck check = checked(request);
    INFO(reportOn(check));
    REQUIRE(check.verdict == PatchVerdict::Incomplete);
    CHECK(check.witnesses().at(0).fate == FaultFate::Introduced);
    CHECK_FALSE(check.witnesses().at(0).before.has_value());
    CHECK(check.attempts.at(0).producer == "model");
    CHECK(model.requests().at(0).dump() == Mentioning("length > sizeof name"));
    CHECK(inWords(check.remarks.at(0)) == Mentioning("without the model"));
}

TEST_CASE("a harness that breaks a contract is not accepted, and nothing is shown")
{
    PlantedCheck subject("long-name");
    std::string& harness = subject.planted.harness;
    harness.insert(harness.find("    card_read"), "    if (data[size] == 1)\n        return 0;\n");
    PatchRequest request = subject.stage(subject.planted.overfitting);
    request.attempts = 1;
    request.budgetSeconds = 40;
    const PatchCheck check = checked(request);
    INFO(reportOn(check));
    CHECK(check.verdict == PatchVerdict::NotShown);
    CHECK(check.attempts.at(0).outcome == AttemptOutcome::Blocked);
    CHECK(check.witnesses().empty());
}

TEST_CASE("a patch with nothing to check, or that does not compile, says so")
{
    const PlantedCheck subject("long-name");
    const PatchCheck comments =
        checked(subject.stage({{"src/lib.c", "many bytes.", "many octets."}}));
    CHECK(comments.verdict == PatchVerdict::NotShown);
    CHECK(inWords(comments.why) == Mentioning("only comments"));
    CHECK(inWords(checked(subject.stage({{"tests/new.c", "", "int a;\n"}})).why) ==
          Mentioning("no file that the library is built from"));
    CHECK(failureOf([&] { checked(subject.stage({{"src/lib.c", "name[24];", "name[24]"}})); }) ==
          Mentioning("no longer compiles"));
}

TEST_CASE("a Java library that is named by its jar is checked from its sources" *
          doctest::skip(!hasJava()))
{
    const PlantedCheck subject("negative-index");
    PatchRequest request = subject.stage(subject.planted.overfitting);
    const auto& [file, source] = *subject.planted.files.begin();
    request.target = {
        .classPath = {buildJar(subject.folder / "built", "palette", {{file, source}})}};
    const PatchCheck check = checked(request);
    INFO(reportOn(check));

    REQUIRE(check.verdict == PatchVerdict::Incomplete);
    CHECK(check.witnesses().size() == 1);
    CHECK(check.witnesses().at(0).crash().kind == Mentioning("ArrayIndexOutOfBounds"));
    CHECK(check.region.at(0).name == "org.example.Palette.nameOf");
    CHECK(check.region.at(0).after.value_or(LinesRun()).run > 0);
}

} // namespace
} // namespace assay::test
