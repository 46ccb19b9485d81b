#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/emit/emitter.h"
#include "engine/lift/lift_request.h"
#include "tests/engine/lift/used_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// The plan's harness, built with the address and leak checks.
class LiftedHarness {
public:
    explicit LiftedHarness(const Plan& plan)
    {
        const Path source = writeEmitted(emitPlan(plan, wireBackends()), m_folder.path()).front();
        Command build{.arguments = {"clang-19", "-fsanitize=fuzzer,address", source, "-o",
                                    m_folder / "harness"}};
        for (const std::string& file : plan.target.sources) {
            build.arguments.push_back(file);
            std::ranges::move(compileFlags(plan.target, file), std::back_inserter(build.arguments));
        }
        const RunResult built = runProcess(build, {});
        REQUIRE_MESSAGE(built.succeeded(), built.errors);
    }

    bool survives(std::string_view input) const
    {
        writeFile(m_folder / "input", input);
        return runProcess({.arguments = {m_folder / "harness", "-symbolize=0", m_folder / "input"}},
                          {})
            .succeeded();
    }

private:
    ScratchFolder m_folder;
};

TEST_CASE_FIXTURE(UsedLibrary,
                  "an example's order of calls is lifted with its jump, buffer and loop")
{
    add("examples/show.c", R"(
        static void rows(pic *p) {
            unsigned char *row = malloc(pic_row_size(p));
            for (unsigned y = 0, height = pic_height(p); y < height; y++) pic_read_row(p, row);
        }
        int main(int argc, char **argv) {
            for (int i = 1; i < argc; i++) {
                FILE *file = fopen(argv[i], "rb");
                pic *p = pic_new();
                if (!file || !p) return 1;
                if (setjmp(*pic_jump(p))) { pic_free(p); return 1; }
                pic_set_file(p, file);
                pic_read_header(p);
                rows(p);
            }
        })");
    const Library library = learn();
    REQUIRE(library.lifted.size() == 1);
    const Plan& plan = library.lifted.front();
    CHECK(plan.name == "lifted_show");
    CHECK(plan.step("pic_read_row")->location.value_or(SourceLocation()).line == 8);

    const LiftedHarness harness(plan);
    CHECK(harness.survives("\3\2abcdef"));
    CHECK(harness.survives("\3\2abcd")); // by a jump, and with nothing leaked
    CHECK_FALSE(harness.survives("\3\2abcbug"));
}

TEST_CASE_FIXTURE(UsedLibrary,
                  "the input takes the place of a test's text, and a replay is no plan")
{
    const Path file = add("tests/feed.c", R"(
        void test_feed(void) {
            const char *text = "constant";
            pic *p = pic_new();
            pic_put(p, "s", "key");
            for (size_t at = 0; at < 8; at++) assert(pic_feed(p, text + at, 1, at == 7) == 0);
        }
        void test_mode(void) {
            pic *p = pic_new();
            pic_set_mode(p, PIC_GREY);
            pic_free(p);
        })");
    LiftRequest lifting{.target = request().target, .file = file, .routine = "test_feed"};
    const Lifted lifted = liftTest(lifting, wireBackends(), {});
    REQUIRE(lifted.plans.size() == 1);
    CHECK(lifted.dropped == std::vector<std::string>{"pic_put"});
    const LiftedHarness harness(lifted.plans.front());
    CHECK(harness.survives("constant"));
    CHECK_FALSE(harness.survives("x"));

    lifting.routine = "test_mode";
    CHECK(liftTest(lifting, wireBackends(), {}).plans.empty());
    lifting.routine = "absent";
    CHECK_THROWS_AS(liftTest(lifting, wireBackends(), {}), Error);
}

TEST_CASE_FIXTURE(UsedLibrary, "a program among the sources is entered by its main and its loader")
{
    LiftRequest lifting{.target = request().target};
    lifting.target.sources.push_back(add("tool.c", R"(
        int load(const char *path) {
            char data[64];
            FILE *file = fopen(path, "rb");
            pic *p = pic_new();
            pic_feed(p, data, fread(data, 1, sizeof data, file), 1);
            pic_free(p);
            return fclose(file);
        }
        int main(int argc, char **argv) { return load(argv[1]); })"));
    const Lifted lifted = liftProgram(lifting, wireBackends(), {});
    REQUIRE(lifted.plans.size() == 2);
    CHECK(lifted.plans[1].appEntry.value_or(AppEntry()).channel == Channel::FileArgument);
    const LiftedHarness harness(lifted.plans[0]);
    CHECK(harness.survives("fine"));
    CHECK_FALSE(harness.survives("x"));

    lifting.wantsSequence = true;
    CHECK(liftProgram(lifting, wireBackends(), {}).plans.at(0).function("pic_feed") != nullptr);
}

} // namespace
} // namespace assay::test
