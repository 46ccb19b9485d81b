#include "engine/certify/recipe.h"
#include "engine/export/export.h"
#include "engine/verify/verify.h"
#include "model/format/certificate_file.h"
#include "tests/support/certified_library.h"
#include "tests/support/failure.h"
#include "tests/support/spawned.h"

#include <doctest/doctest.h>

using namespace assay;
using test::CertifiedLibrary;
using test::Mentioning;
namespace fs = std::filesystem;

namespace {

constexpr const char* hostileName = "=cmd() <script> a|b $(touch ran) `touch ran`";

struct Ran {
    int exitCode = 0;
    std::string output;
};

// In a folder that is neither the export's nor the library's.
Ran run(const CertifiedLibrary& library, std::vector<std::string> command)
{
    makeFolder(library / "elsewhere");
    command.insert(command.begin(), {"env", "-C", library / "elsewhere"});
    const int exitCode = test::Spawned(command, library / "log").wait().exitCode;
    return {exitCode, readText(library / "log")};
}

void succeeds(const Ran& ran)
{
    INFO(ran.output);
    REQUIRE(ran.exitCode == 0);
}

// Leaves only the export and the library, both under other names.
void sendAway(const CertifiedLibrary& library, const Path& source, ExportFormat format,
              const Path& exportTo, const Path& libraryTo)
{
    exportCertificate({source, format, library / "export"}, library.backends(), {});
    fs::rename(library / "export", exportTo);
    fs::rename(library.root(), libraryTo);
    fs::remove_all(library.project());
}

std::vector<Path> filesEndingIn(const Path& folder, std::string_view ending)
{
    std::vector<Path> files;
    for (const Path& file : fs::recursive_directory_iterator(folder)) {
        if (file.string().ends_with(ending))
            files.push_back(file);
    }
    return files;
}

} // namespace

TEST_CASE("a bundle builds, fuzzes and replays in another folder, from another checkout")
{
    const CertifiedLibrary library;
    const Path bundle = library / "sent é";
    const Path checkout = library / "their checkout";
    sendAway(library, library.certify(library.plan(hostileName)).file, ExportFormat::Bundle, bundle,
             checkout);

    const Ran lost = run(library, {bundle / "build.sh"});
    CHECK(lost.exitCode == 2);
    CHECK(lost.output == Mentioning("FOLDER_OF_THE_LIBRARY"));
    succeeds(run(library, {bundle / "build.sh", "../their checkout"}));

    const Ran fuzzed = run(library, {bundle / "run.sh", "-runs=0"});
    succeeds(fuzzed);
    CHECK(fuzzed.output == Mentioning("1 files found in corpus"));

    const Path replay = filesEndingIn(bundle, "_replay").at(0);
    writeFile(library / "fatal", "!");
    succeeds(run(library, {replay, checkout / "samples/one"}));
    CHECK(run(library, {replay, library / "fatal"}).exitCode != 0);

    CHECK(readText(bundle / "README.md") == Mentioning(replay.filename().string()));
    CHECK(readText(bundle / "README.md") == Mentioning("the one that has `src/lib.c`"));
    CHECK(readText(bundle / "README.md") == Mentioning("WHAT THIS HARNESS CANNOT FIND"));
    CHECK(filesEndingIn(library / "", "/ran").empty());
    CHECK(verify({bundle / "certificate.json", checkout}, library.backends(), {})
              .outcome(Aspect::Shipped) == Outcome::Pass);
}

TEST_CASE("a suite's bundle builds every harness, with the corpus and dictionary that were shipped")
{
    const CertifiedLibrary library;
    library.ship({library.plan("a.b"), library.plan("a_b")});
    const Path bundle = library / "sent";
    sendAway(library, library.project(), ExportFormat::Bundle, bundle, library / "checkout");

    succeeds(run(library, {bundle / "build.sh", library / "checkout"}));
    const std::vector<Path> scripts = filesEndingIn(bundle, "/run.sh");
    REQUIRE(scripts.size() == 2);
    for (const Path& script : scripts) {
        CHECK(run(library, {script, "-runs=0"}).output == Mentioning("Dictionary: 1 entries"));
        CHECK(verify({script.parent_path() / "certificate.json"}, library.backends(), {})
                  .outcome(Aspect::Shipped) == Outcome::Pass);
        CHECK(readText(*fs::directory_iterator(script.parent_path() / "corpus")) == "shipped");
    }
}

TEST_CASE("the OSS-Fuzz folder builds into $OUT with the variables that OSS-Fuzz sets")
{
    const CertifiedLibrary library;
    library.ship({library.plan("parse"), library.plan(hostileName)});
    const Path src = library / "src";
    const Path out = library / "out";
    sendAway(library, library.project(), ExportFormat::OssFuzz, src, src / "lib");
    makeFolder(out);
    makeFolder(library / "work");

    const std::string flags = "-O1 -fsanitize=address -fsanitize=fuzzer-no-link";
    succeeds(run(library, {"CC=clang-19", "CXX=clang++-19", "CFLAGS=" + flags, "CXXFLAGS=" + flags,
                           "LIB_FUZZING_ENGINE=-fsanitize=fuzzer", "SRC=" + src.string(),
                           "OUT=" + out.string(), "WORK=" + (library / "work").string(), "bash",
                           "-eu", src / "build.sh"}));

    const std::vector<Path> fuzzers = filesEndingIn(out, "_fuzzer");
    CHECK(fuzzers.size() == 2);
    for (const Path& fuzzer : fuzzers) {
        const std::string name = fuzzer.filename();
        CHECK(std::ranges::all_of(
            name, [](char each) { return std::isalnum(each) || each == '_' || each == '-'; }));
        CHECK(readText(out / (name + ".options")) ==
              "[libfuzzer]\ntimeout = 25\nrss_limit_mb = 2048\nmax_len = 100\ndict = " + name +
                  ".dict\n");
        CHECK(readText(out / (name + ".dict")) == "\"word\"\n");
        CHECK(run(library, {"unzip", "-p", out / (name + "_seed_corpus.zip")}).output == "shipped");
    }
    writeFile(library / "fatal", "!");
    const Ran crashed = run(library, {out / "parse_fuzzer", library / "fatal"});
    CHECK(crashed.output == Mentioning("deadly signal"));
    CHECK(filesEndingIn(library / "", "/ran").empty());
}

TEST_CASE("an exported harness that was changed does not verify, even with its plan removed")
{
    const CertifiedLibrary library;
    const Path file = library.certify(library.plan()).file;
    for (const ExportFormat format : {ExportFormat::Bundle, ExportFormat::OssFuzz}) {
        const Path sent = library / std::string(wordFor(format));
        exportCertificate({file, format, sent}, library.backends(), {});
        const auto shipped = [&] {
            return verify({sent / "certificate.json"}, library.backends(), {})
                .outcome(Aspect::Shipped);
        };
        CHECK(shipped() == Outcome::Pass);
        const bool isBundle = format == ExportFormat::Bundle;
        writeFile(filesEndingIn(sent, isBundle ? "/harness.c" : "_fuzzer.c").at(0), "changed");
        fs::remove(sent / "plan.json");
        CHECK(shipped() == Outcome::Fail);
    }
}

TEST_CASE("a harness that no batch shipped is bundled with the corpus that its certificate names")
{
    const CertifiedLibrary library;
    const std::vector<std::string> corpus{"found"};
    keepCorpus(corpus, library.project());
    Certificate certificate = library.certificateOf(library.plan());
    certificate.recipe->corpus = inputSetOf(corpus);
    const Path file = library.project() / "certificates/one.cert.json";
    writeFile(file, certificateToJson(certificate));

    const ExportResult result =
        exportCertificate({file, ExportFormat::Bundle, library / "bundle"}, library.backends(), {});
    REQUIRE(result.warnings.size() == 1);
    CHECK(inWords(result.warnings[0]) == Mentioning("records a fault"));
    CHECK(readText(*fs::directory_iterator(library / "bundle/corpus")) == "found");
}

TEST_CASE("a file that the certificate names without knowing its content is not carried")
{
    const CertifiedLibrary library;
    const Path file = library.certify(library.plan()).file;
    writeFile(library.project() / "imported/lib/generated.h", "private");
    exportCertificate({file, ExportFormat::Bundle, library / "bundle"}, library.backends(), {});
    CHECK(filesEndingIn(library / "bundle", "generated.h").empty());
}
