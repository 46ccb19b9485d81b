#include "app/wiring/wiring.h"
#include "engine/coverage/reach.h"
#include "engine/coverage/report_file.h"
#include "engine/propose/propose.h"
#include "tests/support/shipped_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

struct Measuring : ShippedLibrary {
    Coverage measure() const
    {
        return findReach(reachRequest(true), wireBackends(), {}).coverage.value();
    }

    SavedReach saved() const
    {
        const auto project =
            wireBackends().openProject(request().options.project, OpenMode::Existing);
        return savedReach(*project, project->targets().front());
    }

    LineCoverage line(const Coverage& coverage, std::string_view code) const
    {
        const std::vector<LineCoverage>& lines = coverage.files.at(0).lines;
        const auto found = std::ranges::find(lines, lineWith(code), &LineCoverage::line);
        REQUIRE(found != lines.end());
        return *found;
    }
};

std::map<std::string, int> linesBehindEach(const Coverage& coverage)
{
    std::map<std::string, int> lines;
    for (const Blocker& blocker : coverage.blockers)
        lines[inWords(blocker.what)] = blocker.linesBehind;
    return lines;
}

TEST_CASE_FIXTURE(Measuring, "the corpus is counted past a crash, and blockers are ranked")
{
    ship({"a", "!", "b"});
    const Coverage coverage = measure();
    CHECK(coverage.inputsCutShort == 1);
    CHECK(coverage.exportCalls.at("lib_parse") == 3);
    CHECK(coverage.exportCalls.at("lib_weigh") == 0);
    CHECK_FALSE(coverage.exportCalls.contains("lib_missing"));
    REQUIRE(coverage.files.size() == 1);
    CHECK(line(coverage, "abort()").count == 1);
    CHECK(line(coverage, "result += 2").count == 0);
    CHECK(line(coverage, "== 'X'").isPartial);
    CHECK_FALSE(line(coverage, "== '!'").isPartial);

    // `shared` lies behind two blockers, and so counts for neither.
    const Blocker& largest = coverage.blockers.at(0);
    CHECK(largest.location.line == lineWith("== 'X'"));
    CHECK(largest.functions == std::vector<std::string>{"deepest", "lib_weigh"});
    CHECK(linesBehindEach(coverage) ==
          std::map<std::string, int>{{"text[0] == 'X' is never true", 3 + 6 + 3},
                                     {"text[0] != 'Y' is never false", 3},
                                     {"text[0] == 'Z' is never true", 1},
                                     {"case 'Q' is never taken", 2}});
}

TEST_CASE_FIXTURE(Measuring, "a kept result goes stale with the corpus and with the sources")
{
    const Path harness = ship({"a"});
    CHECK_FALSE(saved().coverage.has_value());
    const Coverage coverage = measure();
    CHECK(linesBehindEach(saved().coverage.value()) == linesBehindEach(coverage));
    CHECK_FALSE(saved().reachStale.has_value());
    CHECK_FALSE(saved().coverageStale.has_value());

    writeFile(harness / "corpus/more", "X");
    CHECK(saved().coverageStale.value().id == "coveragePlansChanged");
    CHECK_FALSE(saved().reachStale.has_value());

    writeFile(folder() / "lib.c", readBytes(folder() / "lib.c") + "\n");
    CHECK(inWords(saved().coverageStale.value()) == "lib.c has changed since.");
    CHECK(saved().reachStale.has_value());

    writeFile(coverageFile(request().options.project, "lib"),
              R"({"format": "assay-coverage", "version": 99})");
    CHECK_THROWS_AS(saved(), Error);
}

TEST_CASE("counts are read wherever the library's object falls in its archive")
{
    // The length of a symbol moves the object.
    for (const std::size_t length : {1, 3, 5, 7}) {
        const std::string name(length, 'p');
        const std::string prototype = "int " + name + "(const char *text)";
        const WrittenLibrary written(prototype + ";", prototype + " { return !strlen(text); }");
        const ProposeRequest request = written.request();
        shipPlan(propose(request, wireBackends(), {}).plans.at(0).plan, {"a"},
                 request.options.project);
        const auto measured =
            findReach({request.target, request.options, true}, wireBackends(), {});
        CHECK(measured.coverage.value().exportCalls.at(name) == 1);
    }
}

TEST_CASE("C++ names are demangled, and a template's instances are one function")
{
    const WrittenLibrary written("namespace doc { int parse(const char *text); }");
    writeFile(written.folder() / "lib.cc", R"(#include "lib.h"
        template <class T> static int sign(T value) { if (value < 0) return -1; return 1; }
        namespace { int rare(int value) { return value * 2; } }
        int doc::parse(const char *text) {
            if (text[0] == 'X')
                return rare(1);
            return sign(-1.0) + sign(1);
        })");
    ProposeRequest request = written.request();
    request.target.sources = {written.folder() / "lib.cc"};
    request.target.language = Language::Cxx;
    const Plan plan = propose(request, wireBackends(), {}).plans.at(0).plan;
    shipPlan(plan, {"some text"}, request.options.project);

    const Coverage coverage =
        findReach({request.target, request.options, true}, wireBackends(), {}).coverage.value();
    REQUIRE(coverage.functions.size() == 3);
    const auto sign = std::ranges::find(coverage.functions, 2U, &FunctionCoverage::calls);
    REQUIRE(sign != coverage.functions.end());
    CHECK(sign->branches.covered == 2);
    CHECK(sign->branches.total == 2);
    CHECK(coverage.exportCalls.at(plan.entryCall()->call()->function) == 1);
    CHECK(coverage.blockers.at(0).function == "doc::parse(char const*)");
    CHECK(coverage.blockers.at(0).functions ==
          std::vector<std::string>{"(anonymous namespace)::rare(int)"});
}

} // namespace
} // namespace assay::test
