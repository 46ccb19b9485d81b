#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "backends/process/tool.h"
#include "engine/patch/trees.h"
#include "tests/support/failure.h"
#include "tests/support/planted_patches.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using patch::replacedIn;
using patch::Side;
using patch::Trees;

struct PatchedFolder {
    PlantedPatch planted = plantedPatch("long-name");
    ScratchFolder scratch;
    Path folder = scratch / "my café";
    PatchRequest request = stagePatch(planted, planted.complete, folder);
    std::string diff = readBytes(request.patch);
    std::string original = readBytes(folder / "tree/src/lib.c");
    std::string fixed = readBytes(folder / "fixed/src/lib.c");

    Trees trees() const { return {request, wireBackends(), {}}; }
    std::string failure() const
    {
        return failureOf([&] { trees(); });
    }

    std::string patchedBy(const std::string& text) const
    {
        writeFile(request.patch, text);
        return readBytes(trees()[Side::After] / "src/lib.c");
    }

    std::string git(std::vector<std::string> words) const
    {
        words.insert(words.begin(), {Tool{{"git"}, "git"}.require(), "-c", "user.name=A", "-c",
                                     "user.email=a@example.org", "-c", "commit.gpgsign=false"});
        const RunResult result = runProcess({.arguments = words, .workFolder = request.root}, {});
        REQUIRE(result.succeeded());
        return result.output;
    }

    void commit() const
    {
        git({"add", "-A"});
        git({"commit", "-m", "Change it\n\n--- not a diff"});
    }

    // Two commits on the first: the fix, and then a file added, one renamed and one deleted.
    void makeHistory() const
    {
        writeFile(request.root / "src/old.c", "int old;\n");
        git({"init"});
        commit();
        writeFile(request.root / "src/lib.c", fixed);
        commit();
        writeFile(request.root / "src/lib.c", fixed + "int more;\n");
        writeFile(request.root / "src/né \"w\".c", "const char *fresh = \"quite another text\";\n");
        git({"mv", "include/lib.h", "include/card.h"});
        git({"rm", "src/old.c"});
        commit();
    }
};

std::vector<std::string> movesIn(const Diff& diff)
{
    std::vector<std::string> moves;
    for (const ChangedFile& file : diff)
        moves.push_back(file.before + " > " + file.after);
    std::ranges::sort(moves);
    return moves;
}

const std::vector<std::string> movesOfHistory{" > src/né \"w\".c", "include/lib.h > include/card.h",
                                              "src/lib.c > src/lib.c", "src/old.c > "};

TEST_CASE_FIXTURE(PatchedFolder, "a patch goes on a copy, and its lines are numbered on both sides")
{
    const Trees both = trees();
    CHECK(readBytes(both[Side::After] / "src/lib.c") == fixed);
    CHECK(readBytes(request.root / "src/lib.c") == original);

    REQUIRE(both.diff().size() == 1);
    const ChangedFile& file = both.diff().front();
    CHECK(file.path() == "src/lib.c");
    CHECK(file.hunks.at(0).lines.at(3) ==
          DiffLine{LineChange::Added, "    if (length > sizeof name)", 0, 16});
    CHECK(file.lineBefore(15) == 15);
    CHECK(file.lineBefore(17) == 15);
    CHECK(file.lineBefore(18) == 16);
    CHECK(file.lineBefore(30) == 28);
}

TEST_CASE_FIXTURE(PatchedFolder, "a patch applies however it was saved")
{
    std::string wide = "\xFF\xFE";
    for (const char letter : replacedIn(diff, "\n", "\r\n"))
        wide += {letter, '\0'};
    CHECK(patchedBy(replacedIn(diff, "\n", "\r\n")) == fixed);
    CHECK(patchedBy("\xEF\xBB\xBF" + diff.substr(diff.find("--- "))) == fixed);
    CHECK(patchedBy(wide) == fixed);
    CHECK(patchedBy(diff.substr(0, diff.size() - 1)) == fixed);
    CHECK(patchedBy(replacedIn(replacedIn(diff, "tree/", ""), "fixed/", "")) == fixed);
    CHECK(patchedBy(replacedIn(diff, "/src/", "/home/lib-1.0/src/")) == fixed);
}

TEST_CASE_FIXTURE(PatchedFolder, "a patch applies to sources with CRLF line ends")
{
    writeFile(request.root / "src/lib.c", replacedIn(original, "\n", "\r\n"));
    CHECK(replacedIn(patchedBy(diff), "\r", "") == fixed);
    CHECK(replacedIn(patchedBy(replacedIn(diff, "\n", "\r\n")), "\r", "") == fixed);
}

TEST_CASE_FIXTURE(PatchedFolder, "a patch that cannot be used says why")
{
    writeFile(request.root / "src/lib.c", replacedIn(original, "char name[24]", "char name[32]"));
    const Error error = errorOf([&] { trees(); });
    CHECK(error.what() == Mentioning("fix.patch does not apply to"));
    CHECK(error.transcript().output == Mentioning("src/lib.c"));

    writeFile(request.patch, "Dear maintainer,\n");
    CHECK(failure() == Mentioning("is not a unified diff"));
    writeFile(request.patch, diff.substr(0, diff.find("+ ", diff.find("@@"))));
    CHECK(failure() == Mentioning("is not a unified diff, or is damaged"));
    request.root = folder / "absent";
    CHECK(failure() == Mentioning("absent is not a folder"));
}

TEST_CASE_FIXTURE(PatchedFolder, "a patch that is already applied can be taken out of a copy")
{
    request.isApplied = true;
    CHECK(failure() == Mentioning("is not yet applied"));
    request.root = folder / "fixed";
    CHECK(readBytes(trees()[Side::Before] / "src/lib.c") == original);
    request.isApplied = false;
    CHECK(failure() == Mentioning("is already applied"));
}

TEST_CASE_FIXTURE(PatchedFolder, "changes to notes that the tree lacks are left out, with a remark")
{
    CHECK(patchedBy(diff + "--- a/NEWS\n+++ b/NEWS\n@@ -1 +1,2 @@\n+Fixed.\n Old.\n") == fixed);
    CHECK(trees().remarks().size() == 1);
}

TEST_CASE_FIXTURE(PatchedFolder, "a patch cannot write outside the copy")
{
    writeFile(folder / "outside/a.c", "one\n");
    std::filesystem::create_directory_symlink(folder / "outside", request.root / "link");
    writeFile(request.patch, "--- a/link/a.c\n+++ b/link/a.c\n@@ -1 +1 @@\n-one\n+two\n");
    CHECK(failure() == Mentioning("does not apply"));
    CHECK(readBytes(folder / "outside/a.c") == "one\n");
}

TEST_CASE_FIXTURE(PatchedFolder, "a series from git format-patch comes to one diff")
{
    makeHistory();
    const std::string series = git({"format-patch", "--stdout", "HEAD~2"});
    git({"checkout", "HEAD~2"});
    CHECK(patchedBy(series) == fixed + "int more;\n");
    CHECK(movesIn(trees().diff()) == movesOfHistory);
    CHECK(git({"status", "--porcelain"}).empty());
}

TEST_CASE_FIXTURE(PatchedFolder, "two revisions are compared whatever is checked out")
{
    makeHistory();
    writeFile(request.root / "config.h", "generated");
    writeFile(request.root / "src/lib.c", "edited");
    const std::string status = git({"status", "--porcelain"});
    request.patch = "HEAD~2..";
    const Trees both = trees();
    CHECK(movesIn(both.diff()) == movesOfHistory);
    CHECK(readBytes(both[Side::Before] / "src/lib.c") == original);
    CHECK(isThere(both[Side::Before] / "config.h"));
    CHECK(git({"status", "--porcelain"}) == status);

    request.patch = "HEAD~2..HEAD~1";
    request.root /= "src";
    CHECK(movesIn(trees().diff()) == std::vector<std::string>{"lib.c > lib.c"});
    request.patch = "v9..HEAD";
    CHECK(failure() == Mentioning("v9"));
    request.root = folder / "fixed";
    CHECK(failure() == Mentioning("is in no git repository"));
}

} // namespace
} // namespace assay::test
