#include "engine/project/file_name.h"
#include "engine/project/project.h"
#include "engine/verify/record.h"
#include "tests/engine/verify/filed_certificate.h"
#include "tests/support/checkout.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

namespace fs = std::filesystem;

struct TwoCheckouts : FiledCertificate {
    TwoCheckouts() { fs::copy(library, theirs, fs::copy_options::recursive); }

    Path theirs = scratch / "theirs";
};

TEST_CASE_FIXTURE(FiledCertificate, "a source that has changed by a byte, or gone, is named")
{
    CHECK(verified().outcome(Aspect::Sources) == Outcome::Pass);
    writeFile(library / "src/a.c", "int b;\n");
    fs::remove(library / "include/a.h");
    CHECK(subjectsOf(verified()) == Subjects{library / "src/a.c", library / "include/a.h"});
    CHECK(verified().outcome(Aspect::Seal) == Outcome::Pass);
}

TEST_CASE_FIXTURE(TwoCheckouts, "a root is checked in place of the recorded folder")
{
    CHECK(verified({.root = theirs}).valid());
    writeFile(theirs / "src/a.c", "int b;\n");
    fs::remove(theirs / "include/a.h");
    CHECK(subjectsOf(verified({.root = theirs})) ==
          Subjects{theirs / "src/a.c", theirs / "include/a.h"});

    makeFolder(scratch / "empty");
    CHECK(verified({.root = scratch / "empty"}).problems.size() == 2);
    CHECK(failureOf([&] { verified({.root = scratch / "none"}); }) == Mentioning("not a folder"));
}

TEST_CASE_FIXTURE(TwoCheckouts,
                  "a root may be the top of a checkout, though a folder in it was recorded")
{
    certificate.build->root = library / "src";
    save();
    fs::remove_all(library);
    CHECK(verified({.root = theirs}).valid());
    CHECK(!verified().valid());
}

TEST_CASE_FIXTURE(TwoCheckouts,
                  "a generated header is found in the project, or else in the stranger's build")
{
    const Path project = library / "assay-out";
    file = project / "certificates/a.json";
    writeFile(project / projectFileName, "");
    addSource(project / "imported/01/config.h", "#define A\n");
    CHECK(verified({.root = theirs}).valid());

    fs::rename(project, scratch / "moved");
    file = scratch / "moved/certificates/a.json";
    CHECK(verified().valid());
    CHECK(verified({.root = theirs}).valid());

    fs::remove_all(scratch / "moved/imported");
    writeFile(theirs / "build/config.h", "#define B\n");
    CHECK(!verified({.root = theirs}).valid());
    writeFile(theirs / "build/config.h", "#define A\n");
    CHECK(verified({.root = theirs}).valid());
}

// Assay 0.1.0 wrote this project, around the library in its `lib` folder.
struct FormatOne {
    FormatOne()
    {
        fs::copy(checkout() / "tests/engine/verify/format_1", folder, fs::copy_options::recursive);
        file = *fs::directory_iterator(folder / "certificates");
    }

    ScratchFolder scratch;
    Path folder = scratch / "project";
    Path file;
};

TEST_CASE_FIXTURE(FormatOne, "a certificate of format 1 opens whole, and keeps every key")
{
    const Certificate old = std::get<Certificate>(readCertificateFile(file));
    CHECK(!old.recipe);
    const Json stored = Json::parse(readText(file));
    const Json again = Json::parse(certificateToJson(old));
    const Json leaves = stored.flatten();
    for (const auto& leaf : leaves.items()) {
        const Json::json_pointer at(leaf.key());
        // A sentence may have been reworded, or a gate renamed.
        const bool isEnglish =
            at.back() == "title" || stored.contains(Json::json_pointer(leaf.key() + "_parts"));
        REQUIRE_MESSAGE(again.contains(at), leaf.key());
        if (!isEnglish && leaf.key() != "/version")
            CHECK_MESSAGE(again[at] == stored[at], leaf.key());
    }
}

TEST_CASE_FIXTURE(FormatOne, "a project with a certificate of format 1 opens whole")
{
    const auto project = wireBackends().openProject(folder, OpenMode::Existing);
    const Standing row = project->standings(project->targets().at(0).id).at(0);
    const StoredCertificate stored = project->certificate(row.id).value();
    const Certificate filed = std::get<Certificate>(readCertificateFile(file));
    CHECK(stored.file == file);
    CHECK(stored.certificate.gates == filed.gates);
    CHECK(stored.certificate.cannotFind == filed.cannotFind);
    CHECK(stored.certificate.campaign == filed.campaign);
    CHECK(row.edges == filed.campaign->edges);
}

TEST_CASE_FIXTURE(FormatOne, "of format 1 the sources can be checked, and not that it is intact")
{
    const VerifyRequest request{.certificate = file, .root = folder / "lib", .rerun = true};
    const Verification result = verify(request, wireBackends(), {});
    CHECK(subjectsOf(result) == Subjects{"/seal"});
    CHECK(result.outcome(Aspect::Seal) == Outcome::NotRun);
    CHECK(result.outcome(Aspect::Sources) == Outcome::Pass);
    CHECK(result.outcome(Aspect::Rerun) == Outcome::NotRun);

    writeFile(folder / "lib/tally.c", "");
    CHECK(verify(request, wireBackends(), {}).outcome(Aspect::Sources) == Outcome::Fail);
}

} // namespace
} // namespace assay::test
