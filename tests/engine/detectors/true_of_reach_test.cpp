// The cannot-find list is true of the functions, sinks and mutants that D4 and D2 list.
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

TEST_CASE_FIXTURE(Subject,
                  "a defect in a function that the plan does not call is found once it does")
{
    write("sink = mode;", "void copy(const char *data, size_t size) {\nif (size < 2) return;\n"
                          "char *volatile to = malloc(4);\nmemcpy(to, data, size < 9 ? 2 : 5);\n"
                          "free(to);\n}");
    writeFile(folder / "lib.h", readBytes(folder / "lib.h") + "void copy(const char *, size_t);\n");
    seed("long enough");
    const Certificate limited = certified();
    CHECK(entry(limited, "unreachable_functions")->exhibits.at(0).function == "copy");

    Function copy = function("void", "copy", {{"const char *", "data"}, {"size_t", "size"}},
                             Role::Consume, {claim::Length{"data", "size"}});
    copy.header = "lib.h";
    plan.functions.emplace("copy", copy);
    plan.body.push_back(CallBuilder("copy", copy, {value::Input{"in"}, value::LengthOf{"in"}}));
    const Certificate lifted = certified();
    checkTruth("unreachable_functions", limited, lifted);
    checkTruth("unreachable_sinks", limited, lifted);
}

TEST_CASE_FIXTURE(Subject, "a defect in a function that no input entered is found once one does")
{
    write("if (size > 1 && *data == 'X') copy(data, size);",
          "static void copy(const char *data, size_t size) {\nchar *volatile to = malloc(4);\n"
          "memcpy(to, data, size);\nfree(to);\n}");
    const Certificate limited = certified();
    CHECK(entry(limited, "unentered_functions")->exhibits.at(0).function == "copy");
    seed("Xy");
    seed("X and more");
    const Certificate lifted = certified();
    checkTruth("unentered_functions", limited, lifted);
    checkTruth("unreached_sinks", limited, lifted);
}

TEST_CASE_FIXTURE(Subject, "a planted bound survives until an input comes up to it")
{
    write("char *volatile cells = malloc(16);\nif (size < 16)\ncells[size] = 1;\nfree(cells);");
    request.positiveControl = true;
    const Certificate limited = certified();
    REQUIRE(entry(limited, "surviving_mutants"));
    CHECK(entry(limited, "surviving_mutants")->exhibits.at(0).function == "take");

    for (std::size_t size = 14; size < 18; ++size)
        seed(std::string(size, 'x'));
    const Certificate lifted = certified();
    CHECK(resultOf(lifted.gates, Gate::D2)->outcome() == Outcome::Pass);
    CHECK_FALSE(entry(lifted, "surviving_mutants"));
}

} // namespace
} // namespace assay::test
