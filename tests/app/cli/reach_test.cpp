#include "tests/app/cli/workspace.h"
#include "tests/support/shipped_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

struct Reaching : Workspace {
    Words command(bool measure) const
    {
        const Words words = commandFor(library.reachRequest(measure));
        return {words.begin() + 1, words.end()};
    }

    ShippedLibrary library;
};

TEST_CASE_FIXTURE(Reaching, "reach gives reasons, and no figure that it did not measure")
{
    const Reply reply = ask(command(false));
    CHECK(reply.exitCode == 0);
    CHECK(reply.json["exports"] == 5);
    CHECK(reply.json["reachable"] == 3);
    CHECK(reply.json["basis"] == "proposals");
    CHECK(itemWith(reply.json["unreachable"], "function", "lib_missing")["reason"] ==
          "The sources do not define it with these flags.");
    CHECK(itemWith(reply.json["reached"], "function", "lib_parse")["calls"].is_null());
    CHECK(reply.json["coverage"].is_null());

    const Reply noSuite = ask(command(true));
    CHECK(noSuite.exitCode == 2);
    CHECK(noSuite.json["error_id"] == "coverageNeedsSuite");
}

TEST_CASE_FIXTURE(Reaching, "a measurement tells what may be reached from what was executed")
{
    library.ship({"a", "b"});
    const Reply reply = ask(command(true));
    CHECK(reply.exitCode == 0);
    CHECK(itemWith(reply.json["reached"], "function", "lib_parse")["calls"] == 2);
    CHECK(itemWith(reply.json["reached"], "function", "lib_weigh")["calls"] == 0);
    CHECK(reply.json["coverage"]["totals"]["functions"]["covered"] == 1);
    CHECK(reply.json["coverage"]["blockers"][0]["line"] == library.lineWith("== 'X'"));
    CHECK(mentions(run(command(true)).output, "text[0] == 'X' is never true"));
}

TEST_CASE_FIXTURE(Workspace, "reach says no when nothing can be called")
{
    const WrittenLibrary written("void lib_shutdown(void);", "void lib_shutdown(void) {}");
    CHECK(ask({"reach", written.folder() / "lib.h", "--source", written.folder() / "lib.c"})
              .exitCode == 1);
}

} // namespace
} // namespace assay::test
