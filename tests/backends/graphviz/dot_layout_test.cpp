#include "backends/graphviz/dot_layout.h"
#include "model/message/error.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

// One box on the left, linked to a port of the lower of two on the right.
LayoutRequest threeBoxes()
{
    return {{{80, 36}, {160, 40}, {160, 100}}, {{0}, {1, 2}}, {{{0, 18}, {2, 71}}}, 6};
}

Path scriptIn(const ScratchFolder& folder, const std::string& body)
{
    const Path script = folder / "assay-layout";
    writeFile(script, "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    return script;
}

} // namespace

TEST_CASE("columns run left to right and top to bottom, and a link is level")
{
    const auto corners = DotLayout().place(threeBoxes(), {});
    REQUIRE(corners.size() == 3);
    CHECK(corners[0].x + 80 < corners[1].x);
    CHECK(corners[2].y - corners[1].y == 40 + 6);
    CHECK(corners[0].y + 18 == corners[2].y + 71);
    CHECK(DotLayout().place(threeBoxes(), {}) == corners);
}

TEST_CASE("a helper that is missing, crashes or talks nonsense is named with the cause")
{
    const ScratchFolder folder;
    const auto failsWith = [](const Path& program, const char* words) {
        CHECK_THROWS_WITH_AS(DotLayout(program).place(threeBoxes(), {}), doctest::Contains(words),
                             Error);
    };
    failsWith(folder / "assay-layout", "assay-layout");
    failsWith(scriptIn(folder, "kill -SEGV $$"), "signal 11");
    failsWith(scriptIn(folder, "echo '{}'"), "could not be read");
}
