#include "engine/verify/diff.h"
#include "engine/verify/suite_issue.h"
#include "tests/engine/verify/filed_certificate.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// Of a library whose functions are a, b, c and d, each with one sink.
Certificate reaching(const std::string& entered, std::int64_t edges = 1000)
{
    ExhibitList functions{"functions"};
    ExhibitList sinks{"sinks"};
    for (const std::string name : {"a", "b", "c", "d"}) {
        const bool isEntered = entered.find(name) != std::string::npos;
        const Exhibit exhibit{verbatim(name), isEntered ? Outcome::Pass : Outcome::NotApplicable,
                              name};
        sinks.exhibits.push_back(exhibit);
        if (!isEntered)
            functions.exhibits.push_back(exhibit);
    }
    Checked reach{.evidence = {{"functions", {}, std::int64_t{4}}}, .lists = {functions, sinks}};
    for (const char* key :
         {"functions_reachable", "functions_entered", "sinks_reachable", "sinks_reached"})
        reach.evidence.push_back({key, {}, std::ssize(entered)});
    return {.plan = entered,
            .gates = {{Gate::D4, reach}},
            .campaign = CampaignFigures{.edges = edges},
            .cannotFind = {{"unreachable_functions", verbatim("its own")},
                           {"leaks", verbatim("Leaks.")}}};
}

SuiteCertificate suiteOf(const std::vector<Certificate>& certificates)
{
    std::vector<SuiteMember> members;
    members.reserve(certificates.size());
    for (const Certificate& certificate : certificates)
        members.push_back({certificate});
    return issueSuiteCertificate(members, 1000);
}

Subjects dropsIn(const CertificateDiff& diff)
{
    Subjects drops;
    for (const CertificateChange& change : diff.changes) {
        if (change.dropped)
            drops.push_back(change.subject);
    }
    return drops;
}

const BlindSpot* spotOf(const SuiteCertificate& suite, const std::string& id)
{
    const auto spot = std::ranges::find(suite.cannotFind, id, &BlindSpot::id);
    return spot == suite.cannotFind.end() ? nullptr : &*spot;
}

TEST_CASE("coverage has dropped once it falls by more than the tolerance")
{
    const Certificate before = reaching("ab");
    CHECK(diffCertificates(before, before).changes.empty());
    CHECK(!diffCertificates(before, reaching("ab", 2000)).dropped());
    CHECK(!diffCertificates(before, reaching("ab", 900), 10).dropped());
    CHECK(diffCertificates(before, reaching("ab", 900), 10).changes.size() == 1);
    CHECK(dropsIn(diffCertificates(before, reaching("ab", 899), 10)) == Subjects{"edges"});
    CHECK(diffCertificates(before, reaching("ab", 999), 0).dropped());
}

TEST_CASE("what the call graph reaches gets no tolerance, and the lost functions are named")
{
    const CertificateDiff diff = diffCertificates(reaching("abc"), reaching("ab"), 50);
    CHECK(dropsIn(diff) == Subjects{"functions_reachable", "sinks_reachable"});
    const auto lost =
        std::ranges::find(diff.changes, "unreachable_functions", &CertificateChange::subject);
    REQUIRE(lost != diff.changes.end());
    CHECK(lost->after == "c");
}

TEST_CASE("a figure that is no longer measured has dropped, and one that never was has not")
{
    Certificate unmeasured = reaching("ab");
    unmeasured.campaign.reset();
    unmeasured.gates[0].verdict = NotRun{};
    CHECK(dropsIn(diffCertificates(reaching("ab"), unmeasured, 100)).size() == 5);
    CHECK(!diffCertificates(unmeasured, reaching("ab")).dropped());
    CHECK(diffCertificates(unmeasured, unmeasured).notes.size() == 1);
}

TEST_CASE("sources are compared by their place in the library, wherever that was")
{
    const FiledCertificate before;
    FiledCertificate after;
    after.certificate.build->inputs[0].sha256 = "other";
    after.save();
    const CertificateDiff diff = diffCertificates(DiffRequest{before.file, after.file});
    REQUIRE(diff.changes.size() == 1);
    CHECK(diff.changes[0].subject == "src/a.c");
    CHECK(!diff.dropped());
    CHECK(diff.notes.empty());

    Json altered = after.json();
    altered["seed"] = 1;
    writeFile(after.file, altered.dump());
    CHECK(diffCertificates(DiffRequest{before.file, after.file}).notes.size() == 1);
}

TEST_CASE("suites are compared by what their harnesses reach between them")
{
    const SuiteCertificate two = suiteOf({reaching("ab"), reaching("c")});
    CHECK(!diffCertificates(suiteOf({reaching("abc")}), two).dropped());
    CHECK(dropsIn(diffCertificates(two, suiteOf({reaching("ab")}))).size() == 4);
}

TEST_CASE("a suite cannot find only what all its harnesses miss, and says whose a limit is")
{
    Certificate bounded = reaching("bc");
    bounded.cannotFind.push_back({"input_size", verbatim("Long inputs.")});
    const SuiteCertificate suite = suiteOf({reaching("ab"), bounded});
    const BlindSpot* beyond = spotOf(suite, "unreachable_functions");
    REQUIRE(beyond != nullptr);
    REQUIRE(beyond->exhibits.size() == 1);
    CHECK(beyond->exhibits[0].function == "d");
    CHECK(inWords(spotOf(suite, "leaks")->text) == "Leaks.");
    CHECK(inWords(spotOf(suite, "input_size")->text) == "For bc: Long inputs.");
    CHECK(spotOf(suiteOf({reaching("ab"), reaching("cd")}), "unreachable_functions") == nullptr);

    bounded.gates[0].verdict = NotRun{};
    const SuiteCertificate halfKnown = suiteOf({reaching("ab"), bounded});
    CHECK(inWords(spotOf(halfKnown, "unreachable_functions")->text) == Mentioning("For ab:"));
}

TEST_CASE("a suite has the verdict of its weakest harness")
{
    Certificate certified;
    for (const Gate gate : allOf<Gate>())
        certified.gates.push_back({gate, Checked{}});
    CHECK(suiteOf({certified}).verdict() == CertificateVerdict::Certified);
    CHECK(suiteOf({certified, reaching("a")}).verdict() == CertificateVerdict::Provisional);
    CHECK(suiteOf({}).verdict() == CertificateVerdict::Refused);
}

TEST_CASE_FIXTURE(FiledCertificate,
                  "a suite's certificate covers its shipped files and its sources")
{
    const Path harness = file.parent_path() / "p/harness.c";
    writeFile(harness, "shipped");
    SuiteCertificate suite =
        issueSuiteCertificate({{certificate, {{"p/harness.c", sha256("shipped")}}}}, 9);
    writeFile(file, suiteToJson(suite));
    CHECK(verified().valid());
    CHECK(verified().certificate == AnyCertificate(suite));

    writeFile(harness, "edited");
    writeFile(library / "src/a.c", "edited");
    suite.harnesses[0].files.push_back({"../x", ""});
    writeFile(file, suiteToJson(suite));
    CHECK(subjectsOf(verified()) == Subjects{library / "src/a.c", harness, "../x"});

    std::filesystem::remove(harness);
    CHECK(verified().outcome(Aspect::Shipped) == Outcome::NotRun);
}

} // namespace
} // namespace assay::test
