#include "app/wiring/wiring.h"
#include "engine/patch/producers.h"
#include "engine/patch/steering.h"
#include "engine/patch/targets.h"
#include "engine/patch/touched.h"
#include "tests/support/planted_patches.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace patch;
using NameList = std::vector<std::string>;

const PlantedPatch chain{.files = {{"include/lib.h", R"(#include <stddef.h>
#define ROOM 8
int top(const char *data, size_t size);
int side(const char *data, size_t size);
int apart(const char *data, size_t size);
)"},
                                   {"src/lib.c", R"(#include "lib.h"
struct box {
    char cells[ROOM];
};
static const int steps[] = {
    1, 2,
    3, 4,
};
static int four(int n) { return n + steps[n & 3]; }
static int three(int n) { return four(n); }
static int two(int n) { return three(n); }
static int one(int n) { return two(n); }

static int middle(int n)
{
    /* Halves it. */
    return one(n / 2);
}

int top(const char *data, size_t size) { return size ? middle(data[0]) : 0; }
int side(const char *data, size_t size) { return size ? two(data[0]) : 0; }
int apart(const char *data, size_t size)
{
    struct box b = {{0}};
    return size ? b.cells[data[0] & 7] : 0;
}
)"}},
                         .harnessName = "unused.c"};

const SourceChanges inMiddle{{"src/lib.c", "n / 2", "n / 3"}};

struct ChangedChain {
    explicit ChangedChain(const SourceChanges& changes)
        : request(stagePatch(chain, changes, folder.path())), trees(request, backends, {})
    {
    }

    Library library() const
    {
        return readLibrary(unpatchedRequest(request, trees), 1, backends, {});
    }

    Region region(RegionLimits limits = {}) const
    {
        const Outline outline = outlineOf(library(), trees[Side::Before]);
        return {outline, trees.diff(), touchedBy(trees.diff(), outline, trees), limits};
    }

    ScratchFolder folder;
    Backends backends = wireBackends();
    PatchRequest request;
    Trees trees;
};

NameList namesIn(const Region& region, RegionRole role)
{
    NameList names;
    for (const RegionFunction& function : region.graph()) {
        if (function.role == role)
            names.push_back(function.name);
    }
    return names;
}

NameList touchedNames(const SourceChanges& changes)
{
    return namesIn(ChangedChain(changes).region(), RegionRole::Touched);
}

TEST_CASE("the region goes three calls down, and knows the public functions that lead there")
{
    const ChangedChain changed(inMiddle);
    const Region region = changed.region();
    CHECK(namesIn(region, RegionRole::Touched) == NameList{"middle"});
    CHECK(namesIn(region, RegionRole::Reached) == NameList{"one", "two", "three"});
    CHECK(region.entryPoints() == NameList{"top", "side"});
    CHECK(region.leadsToPatch("top"));
    CHECK_FALSE(region.leadsToPatch("side"));

    CHECK(namesIn(changed.region({.depth = 1}), RegionRole::Reached) == NameList{"one"});
    CHECK(changed.region({.functions = 2}).functionsLeftOut() == 2);
}

TEST_CASE("a change outside any function touches those that use it")
{
    CHECK(touchedNames({{"include/lib.h", "ROOM 8", "ROOM 16"}}) == NameList{"apart"});
    CHECK(touchedNames({{"src/lib.c", "3, 4,", "3, 5,"}}) == NameList{"four"});
}

TEST_CASE("a new function touches only those whose lines change")
{
    CHECK(touchedNames({{"src/lib.c", "static int middle",
                         "static int half(int n)\n{\n    return n;\n}\n\nstatic int middle"},
                        {"src/lib.c", "n / 2", "half(n)"}}) == NameList{"middle"});
}

TEST_CASE("comments and layout are no change to the code")
{
    const auto changes = [](const SourceChange& change) {
        const ChangedChain changed({change});
        return changesCode(changed.trees.diff().at(0), changed.trees);
    };
    CHECK_FALSE(changes({"src/lib.c", "/* Halves it. */", "// It's\n/* \"half\"\n of it */"}));
    CHECK_FALSE(changes({"src/lib.c", "one(n / 2)", "one(\n  n/2)"}));
    CHECK(changes({"src/lib.c", "Halves it. */", "Halves it. */ n++; /* */"}));
    CHECK(changes({"src/lib.c", "#include \"lib.h\"", "#include \"lib.h\"\n#undef ROOM"}));
}

TEST_CASE("a stack of the patched code finds its function though the lines have moved")
{
    const Region region =
        ChangedChain({{"src/lib.c", "    /* Halves", "\n\n\n    n++;\n    /* Halves"}}).region();
    const auto bearingOf = [&](const NameList& functions) {
        CrashRecord crash;
        for (const std::string& function : functions)
            crash.stack.push_back(
                {{function, {{"/copy/src/lib.c", function == "apart" ? 29 : 9}}}, Owner::Library});
        return region.bearingOf(crash, Side::After);
    };
    CHECK(bearingOf({"three"}) == Bearing::Inside);
    CHECK(bearingOf({"four", "middle"}) == Bearing::Under);
    CHECK(bearingOf({"apart"}) == Bearing::Outside);
}

TEST_CASE("plans are taken by what they add, and none that cannot reach the region")
{
    const ChangedChain changed(inMiddle);
    const Region region = changed.region();
    Steering steering(region);
    steering.offer(proposedPlans(changed.library()));
    const auto entryOfNext = [&](const Covered& covered) {
        return steering.next(covered)
            .value_or(PatchCandidate())
            .plan.calls()
            .at(0)
            ->call()
            ->function;
    };
    CHECK(entryOfNext({}) == "top");
    CHECK(entryOfNext({.nodes = {0, 1}, .crashes = {{.topFrame = "two"}}}) == "side");
    while (steering.hasPlans())
        CHECK(entryOfNext({}) != "apart");
}

TEST_CASE("only the sources that change are compiled again, unless a header changes")
{
    const auto sourcesAfter = [](const SourceChanges& changes) {
        const ChangedChain changed(changes);
        NameList sources;
        for (const Path source :
             patchedTarget(changed.library().target, changed.request, changed.trees).sources) {
            const bool isCopy = source.string().starts_with(changed.trees[Side::After].string());
            sources.push_back((isCopy ? "copy " : "own ") + source.filename().string());
        }
        return sources;
    };
    const SourceChange added{"src/new.c", "", "int fresh;\n"};
    CHECK(sourcesAfter({added}) == NameList{"own lib.c", "copy new.c"});
    CHECK(sourcesAfter({added, {"include/lib.h", "ROOM 8", "ROOM 9"}}) ==
          NameList{"copy lib.c", "copy new.c"});
}

} // namespace
} // namespace assay::test
