// What every emitter must do.
#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/emit/emitter.h"
#include "tests/support/arbitrary_plan.h"
#include "tests/support/example_library.h"
#include "tests/support/failure.h"
#include "tests/support/java_probe.h"
#include "tests/support/plan_builder.h"
#include "tests/support/random_edits.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// TinyInst's script builds a program for another's fuzzer. It and Java's have tests of their own.
std::vector<std::shared_ptr<Emitter>> emittersOfFuzzers()
{
    std::vector<std::shared_ptr<Emitter>> emitters = wireBackends().emitters;
    std::erase_if(emitters, [](const auto& each) {
        return each->name() == "tinyinst" || !each->writes(Language::C);
    });
    return emitters;
}

Plan examplePlanFor(const Emitter& emitter)
{
    return emitter.writes(Language::C) ? examplePlan() : JavaProbe::parsingPlan();
}

void checkPrograms(const Path& folder)
{
    const Path sample = Path(exampleTarget().seedDirs.front()) / "server.conf";
    const std::string replay = folder / "it's $HOME_replay";
    CHECK(runProcess({.arguments = {folder / "it's $HOME_fuzz", sample}}, {}).succeeded());

    const RunResult clean = runProcess({.arguments = {replay, sample}}, {});
    CHECK(clean.succeeded());
    CHECK(clean.errors == Mentioning(sample.native()));

    const RunResult crash =
        runProcess({.arguments = {replay}, .standardInput = std::string(exampleCrashingInput)}, {});
    CHECK(crash.errors == Mentioning("heap-buffer-overflow"));
    CHECK(runProcess({.arguments = {replay, folder / "absent"}}, {}).code == 2);
    CHECK(runProcess({.arguments = {replay, folder}}, {}).code == 2);
}

TEST_CASE("each emitter's script builds, from anywhere, a fuzzer and a replay program")
{
    Plan plan = examplePlan();
    plan.name = "it's $HOME";
    plan.target.cflags = {"-DQUOTED=\"a `b`\""};
    plan.target.sourceFlags[plan.target.sources.front()] = {"-DUNUSED=1"};
    for (const auto& emitter : emittersOfFuzzers()) {
        const ScratchFolder scratch;
        const Path folder = scratch / "café au lait";
        const Path script = writeEmitted(emitter->emitPlan(plan), folder).back();

        const RunResult built = runProcess({.arguments = {script}, .workFolder = "/"}, {});
        REQUIRE_MESSAGE(built.succeeded(), built.errors);
        CHECK(built.errors.empty());
        CHECK(readBytes(script) == Mentioning("-DUNUSED=1"));
        checkPrograms(folder);
        CHECK_FALSE(
            runProcess({.arguments = {script}, .environment = {{"CC", "false"}}}, {}).succeeded());
        if (const auto shellcheck = findProgram({"shellcheck"}))
            CHECK(runProcess({.arguments = {*shellcheck, script}}, {}).output == "");
    }
}

TEST_CASE("each emitter's script builds whatever the gates build, with the same checks")
{
    const ScratchFolder folder;
    writeFile(folder / "old.h", "int peek(const char *text);\n");
    writeFile(folder / "old.c", R"(
        int peek(const char *text) { static int pair[2]; return twice(*(int *)((char *)pair + 1)); }
        int main(void) { return 1; })");
    writeFile(folder / "new.cpp", R"(
        extern "C" int twice(int number) { delete new volatile int; return 2 * number; })");
    const Function peek = function("int", "peek", {{"const char *", "text"}}, Role::Consume);
    Plan plan = PlanBuilder()
                    .declare({peek})
                    .input("text", SliceKind::CString)
                    .body({CallBuilder("peek", peek, {value::Input{"text"}})});
    plan.name = "old";
    plan.functions["peek"].header = "old.h";
    plan.target = {.publicHeaders = {"old.h"},
                   .includeDirs = {folder.path()},
                   .sources = {folder / "old.c", folder / "new.cpp"},
                   .cflags = {"-std=c99", "-Werror=unused-parameter"}};

    for (const auto& emitter : emittersOfFuzzers()) {
        const Path script = writeEmitted(emitter->emitPlan(plan), folder.path()).back();
        const RunResult built = runProcess({.arguments = {script}}, {});
        REQUIRE_MESSAGE(built.succeeded(), built.errors);
        const RunResult replayed = runProcess({.arguments = {folder / "old_replay"}}, {});
        CHECK_MESSAGE(replayed.succeeded(), replayed.errors);
    }
}

TEST_CASE("each emitter gives lines to every part of a plan, used or not")
{
    for (const auto& emitter : wireBackends().emitters) {
        Plan plan = examplePlanFor(*emitter);
        plan.scratch = {{.id = "idle"}};
        plan.slices.push_back({.id = "unread", .kind = SliceKind::U8});
        plan.body = {loop("twice", 2, plan.body)};
        const Emitted emitted = emitter->emitPlan(plan);
        std::vector<Place> parts{{PlaceKind::Slice, "input"},
                                 {PlaceKind::Slice, "unread"},
                                 {PlaceKind::Scratch, "idle"},
                                 {PlaceKind::Resource, "conf"},
                                 {PlaceKind::Resource, "text"}};
        for (const Step* step : allSteps(plan.body))
            parts.push_back({PlaceKind::Step, step->id});
        for (const Place& part : parts)
            CHECK_MESSAGE(std::ranges::count(emitted.spans, part, &LineSpan::place) > 0, part.id);

        const std::string& text = emitted.harness.text;
        const auto line = std::ranges::count(text.substr(0, text.find("print(")), '\n') + 1;
        CHECK(emitted.placeAt(static_cast<int>(line)) == Place{PlaceKind::Step, "print"});
        CHECK_FALSE(emitted.placeAt(1));
    }
}

TEST_CASE("each emitter answers any plan with source or a refusal")
{
    for (const auto& emitter : wireBackends().emitters) {
        int written = 0;
        const auto attempt = [&](Plan plan) {
            plan.target.language = emitter->writes(Language::C) ? Language::C : Language::Jvm;
            try {
                emitter->emitTraced(plan);
                written += emitter->emitPlan(plan).harness.text.empty() ? 0 : 1;
            } catch (const EmitRefused& refused) {
                REQUIRE_FALSE(refused.message().empty());
            }
        };
        for (unsigned seed = 0; seed < 100; ++seed) {
            CAPTURE(seed);
            attempt(arbitraryPlan()(rc::Random(seed), static_cast<int>(seed)).value());
            // Those are mostly refused at once. Edited plans get further.
            std::mt19937 random(seed);
            Plan plan = examplePlanFor(*emitter);
            for (int edit = 0; edit < 8; ++edit)
                attempt(plan = randomlyEdited(plan, random));
        }
        CHECK(written > 100);
    }
}

TEST_CASE("an unknown backend is refused with the names of those there are")
{
    CHECK_THROWS_WITH_AS(emitPlan(examplePlan(), wireBackends(), "rust"),
                         "There is no backend named rust. Choose one of: c-libfuzzer, tinyinst, "
                         "java-jazzer, java-junit.",
                         Error);
}

} // namespace
} // namespace assay::test
