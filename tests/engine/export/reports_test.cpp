#include "engine/export/export.h"
#include "engine/verify/signing.h"
#include "engine/verify/verify.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "tests/support/certified_library.h"
#include "tests/support/checkout.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

using namespace assay;
using test::CertifiedLibrary;
using test::failureOf;
using test::Mentioning;

namespace {

constexpr std::array readable{ExportFormat::Markdown, ExportFormat::Html, ExportFormat::Csv};

std::string exported(const CertifiedLibrary& library, const Path& source, ExportFormat format,
                     const std::string& table = {})
{
    exportCertificate({source, format, library / "out", {}, table, library.project()},
                      library.backends(), {});
    return readBytes(library / "out");
}

bool lacks(const std::string& text, std::string_view part)
{
    return text.find(part) == std::string::npos;
}

void replaceIn(const Path& file, const std::string& old, const std::string& wanted)
{
    std::string text = readBytes(file);
    writeFile(file, text.replace(text.find(old), old.size(), wanted));
}

} // namespace

TEST_CASE("every report has the verdict, the gaps, the evidence and the hashes")
{
    const CertifiedLibrary library;
    const StoredCertificate stored = library.certify(library.plan());
    for (const ExportFormat format : readable) {
        const std::string report = exported(library, stored.file, format);
        for (const char* part : {"provisional", "Inputs over 100 bytes.", "Raise the size",
                                 "D2 Positive control", "a dropped guard", "src/lib.c:5",
                                 "It saw the canary.", "heap-buffer-overflow", "linux-s390x-glibc"})
            CHECK(report == Mentioning(part));
        CHECK(report == Mentioning(stored.certificate.build->inputs[1].sha256));
        CHECK(lacks(report, "stale"));
    }
}

TEST_CASE("CSV can hold one table, in which a figure that was not measured is empty")
{
    const CertifiedLibrary library;
    const Path file = library.certify(library.plan()).file;
    CHECK(exported(library, file, ExportFormat::Csv, "platforms") ==
          "Table,Subject,Id,Outcome,Inputs\r\nplatforms,parse,linux-x86_64-glibc,pass,5000\r\n"
          "platforms,parse,linux-s390x-glibc,not run,\r\n");
    CHECK(failureOf([&] { exported(library, file, ExportFormat::Csv, "gate"); }) ==
          Mentioning("Its tables are cannot_find,"));
}

TEST_CASE("a stale certificate is said to be stale in every report")
{
    const CertifiedLibrary library;
    Path source = library.certify(library.plan()).file;
    std::string why = "lib.c";
    SUBCASE("a source has changed")
    {
        replaceIn(library.root() / "src/lib.c", "abort", "exit");
    }
    SUBCASE("the plan has been edited")
    {
        Plan edited = library.plan();
        edited.knobs.maxLength = 7;
        writeFile(source = library / "edited.json", planToJson(edited));
        why = "edited";
    }
    for (const ExportFormat format : readable)
        CHECK(exported(library, source, format) == Mentioning(" stale"));
    const ExportResult result = exportCertificate(
        {source, ExportFormat::Bundle, library / "bundle", {}, {}, library.project()},
        library.backends(), {});
    CHECK(result.stale);
    CHECK(inWords(result.warnings.at(0)) == Mentioning(why));
    CHECK(readText(library / "bundle/README.md") == Mentioning("Provisional, but stale"));
}

TEST_CASE("a certificate that was altered does not export as a sound one")
{
    const CertifiedLibrary library;
    const Path copy = library / "copy.json";
    writeFile(copy, readBytes(library.certify(library.plan()).file));
    replaceIn(copy, "clang 19", "clang 20");
    CHECK(exported(library, copy, ExportFormat::Html) == Mentioning("Altered since it was issued"));
    CHECK(exported(library, copy, ExportFormat::Csv) == Mentioning("parse, altered"));
    CHECK(exported(library, copy, ExportFormat::Json) == readBytes(copy));
}

TEST_CASE("a certificate of format 1 is exported from its project, and said to have no seal")
{
    const CertifiedLibrary library;
    const Path old = library / "old";
    copy(test::checkout() / "tests/engine/verify/format_1", old,
         std::filesystem::copy_options::recursive);
    const ExportResult result =
        exportCertificate({old, ExportFormat::Bundle, library / "bundle"}, library.backends(), {});
    CHECK_FALSE(result.altered);
    CHECK(readText(library / "bundle/report.html") == Mentioning("has no seal"));
    CHECK(readText(library / "bundle/harness.c") == Mentioning("tally"));
}

TEST_CASE("JSON is the stored bytes, and its signature goes with it")
{
    const CertifiedLibrary library;
    const Path file = library.certify(library.plan()).file;
    const KeyFiles keys = generateKeys(library / "key.pem");
    signCertificate(file, keys.privateKey);

    CHECK(exported(library, file, ExportFormat::Json) == readBytes(file));
    const Verification checked =
        verify({library / "out", {}, keys.publicKey}, library.backends(), {});
    CHECK(checked.valid());
    CHECK(checked.outcome(Aspect::Signature) == Outcome::Pass);

    exported(library, library.certify(library.plan("other")).file, ExportFormat::Json);
    CHECK_FALSE(exists(envelopeBeside(library / "out")));
    writeFile(envelopeBeside(library / "out"), "mine");
    CHECK(failureOf([&] { exported(library, file, ExportFormat::Json); }) ==
          Mentioning("in the way"));
}

TEST_CASE("a project exports its suite, or else the plans that were certified")
{
    const CertifiedLibrary library;
    const auto report = [&] {
        return exported(library, library.project(), ExportFormat::Markdown);
    };
    CHECK(failureOf(report) == Mentioning("no certificate to export"));
    library.certify(library.plan("first"));
    CHECK(report().starts_with("# Certificate of first\n"));
    library.certify(library.plan("second"));
    CHECK(report() == Mentioning("## Harness first"));

    library.ship({library.plan("second"), library.plan("third")});
    const std::string suite = report();
    for (const char* part : {"WHAT THIS SUITE CANNOT FIND", "cover 200 edges", "## Harness third"})
        CHECK(suite == Mentioning(part));
    CHECK(lacks(suite, "Harness first"));
}

TEST_CASE("a name stays text in the report of a certificate")
{
    const CertifiedLibrary library;
    const Path file = library.certify(library.plan("=cmd() <script> a|b")).file;
    CHECK(lacks(exported(library, file, ExportFormat::Html), "<script"));
    const std::string markdown = exported(library, file, ExportFormat::Markdown);
    CHECK(markdown == Mentioning("=cmd() &lt;script&gt; a\\|b"));
    CHECK((lacks(markdown, "<script") && lacks(markdown, "a|b")));
    const std::string csv = exported(library, file, ExportFormat::Csv);
    CHECK(csv == Mentioning(",'=cmd() <script> a|b"));
    CHECK((lacks(csv, ",=") && lacks(csv, "\"=")));
    CHECK(parseCertificate(exported(library, file, ExportFormat::Json), "out").plan ==
          "=cmd() <script> a|b");
}

TEST_CASE("a report is not written over the certificate or the library")
{
    const CertifiedLibrary library;
    const Path file = library.certify(library.plan()).file;
    for (const Path& precious :
         {file, library.root() / "src/lib.c", library.project() / "project.sqlite"}) {
        CHECK(failureOf([&] {
                  exportCertificate({file, ExportFormat::Html, precious}, library.backends(), {});
              }) == Mentioning("is made from"));
    }
}
