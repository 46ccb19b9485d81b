#include "app/wiring/wiring.h"
#include "engine/build/evidence.h"
#include "engine/certify/certify.h"
#include "engine/verify/verify.h"
#include "tests/support/java_traps.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

struct JavaDesk {
    JavaDesk()
    {
        std::filesystem::copy(javaTrapsJar(), jar);
        request.plan.target.sources = {jar};
    }

    ScratchFolder folder;
    Path jar = folder / "traps.jar";
    Backends backends = wireBackends();
    CertifyRequest request{
        .plan = javaTrapPlan({attemptStep("try", {javaTrap("sound")}, {"traps.Traps$Refusal"})}),
        .options = {folder / "project"},
        .campaignSeconds = 0.5};
};

std::vector<Exhibit> exhibitsOfGap(const Certificate& certificate, std::string_view id)
{
    const auto gap = std::ranges::find(certificate.cannotFind, id, &BlindSpot::id);
    REQUIRE(gap != certificate.cannotFind.end());
    return gap->exhibits;
}

void checkNamesTheJvm(const Certificate& certificate, const Path& jar)
{
    const BuildRecord& build = certificate.build.value();
    CHECK(build.compiler.starts_with("javac "));
    CHECK(build.compiler.find("Jazzer 0.") != std::string::npos);
    CHECK(build.inputs == std::vector<FileDigest>{{jar, digestOfFile(jar).value()}});

    REQUIRE(certificate.platforms.size() == 1);
    CHECK(certificate.platforms[0].id.starts_with("jvm-openjdk-"));
    CHECK(certificate.platforms[0].setting.value().oracles ==
          std::vector<std::string>{"jvm-checks", "jazzer-sanitizers"});
}

void checkGapsOfTheJvm(const Certificate& certificate)
{
    CHECK(exhibitsOfGap(certificate, "native_code").at(0).function == "traps.Traps.checksum");
    CHECK(inWords(exhibitsOfGap(certificate, "caught_exceptions").at(0).what) ==
          "traps.Traps.Refusal");
    CHECK(std::ranges::count(exhibitsOfGap(certificate, "unreachable_functions"),
                             "traps.Traps.shy(byte[])", &Exhibit::function) == 1);
    for (const BlindSpot& gap : certificate.cannotFind)
        CHECK(inWords(gap.text).find("Sanitizer") == std::string::npos);
}

TEST_CASE_FIXTURE(JavaDesk,
                  "a sound Java plan is certified, and its evidence holds until the jar changes" *
                      doctest::skip(!hasJava()))
{
    const StoredCertificate stored = certify(request, backends, {}).stored;
    const Certificate& certificate = stored.certificate;
    for (const GateResult& result : certificate.gates) {
        const bool applies = result.gate != Gate::S0 && result.gate != Gate::D9;
        INFO(wordFor(result.gate), " ", result.reason() ? inWords(*result.reason()) : "");
        CHECK(result.outcome() == (applies ? Outcome::Pass : Outcome::NotApplicable));
    }
    CHECK(certificate.verdict() == CertificateVerdict::Certified);
    CHECK(certificate.campaign.value().edges > 2);
    checkNamesTheJvm(certificate, jar);
    checkGapsOfTheJvm(certificate);

    CHECK(certify(request, backends, {}).reused);
    const bool needsTrust = !certificate.build->sandboxed;
    const Verification again =
        verify({.certificate = stored.file, .rerun = true, .trust = needsTrust}, backends, {});
    CHECK(again.outcome(Aspect::Rerun) == Outcome::Pass);
    CHECK(again.valid());

    writeFile(jar, readBytes(jar) + " ");
    CHECK(whyStale(certificate, request.plan).value().id == "staleFileChanged");
    CHECK(verify({.certificate = stored.file}, backends, {}).outcome(Aspect::Sources) ==
          Outcome::Fail);
}

TEST_CASE_FIXTURE(JavaDesk, "a harness that takes a FuzzedDataProvider runs on the planted copy" *
                                doctest::skip(!hasJava()))
{
    request.authoredHarness = folder / "SoundFuzzer.java";
    request.campaignSeconds = 0;
    writeFile(request.authoredHarness, R"java(
import com.code_intelligence.jazzer.api.FuzzedDataProvider;

public class SoundFuzzer {
    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        try {
            traps.Traps.sound(data.consumeRemainingAsBytes());
        } catch (traps.Traps.Refusal expected) {
        }
    }
})java");
    const Certified run{certify(request, backends, {}).stored.certificate};
    for (const Gate gate : {Gate::D1, Gate::D2, Gate::D4, Gate::D10})
        CHECK(gateOf(run, gate).outcome() == Outcome::Pass);
}

TEST_CASE_FIXTURE(JavaDesk, "a profile for native code says that it is not for Java" *
                                doctest::skip(!hasJava()))
{
    request.profiles = {Detector::Valgrind};
    CHECK_THROWS_WITH_AS(certify(request, backends, {}),
                         doctest::Contains("Valgrind watches native code"), Error);
}

} // namespace
} // namespace assay::test
