#include "tests/app/campaign/campaign_bench.h"
#include "tests/support/planted_jar.h"

namespace assay::test {
namespace {

constexpr std::string_view carefulHarness = R"(public class Careful {
    public static void fuzzerTestOneInput(byte[] data) { Shared.read(data); }
})";

constexpr std::string_view sharedByHarnesses = R"(import org.example.notes.*;
class Shared {
    static void read(byte[] data) {
        try {
            if (data.length > 1 && data[1] != 'l' && data[1] != 'f')
                Notes.read(data);
        } catch (NoteFormatException refused) {
        }
    }
})";

class JavaCampaignBench : public CampaignBench {
public:
    void writeJavaCampaign(const std::string& fuzzers) const
    {
        writeFile(path() / "Careful.java", carefulHarness);
        writeFile(path() / "Shared.java", sharedByHarnesses);
        writeFile(path() / "notes.jar", readBytes(PlantedJar::get().jar()));
        writeFile(path() / "seeds/two", PlantedJar::badIndex);
        writeFile(path() / "c.yaml",
                  "fuzzers: [" + fuzzers +
                      "]\nfuzz_targets:\n"
                      "- {harness: Careful.java, classpath: notes.jar, seeds: seeds, include: '" +
                      PlantedJar::get().sourceRoot().string() +
                      "'}\nrun: {triage: group, time_seconds: 3600, snapshot: {every_seconds: 4}, "
                      "stop: {rule: residual_risk, threshold: 0.01, warm_up_seconds: 0}}\n");
    }
};

TEST_CASE_FIXTURE(JavaCampaignBench, "a hand-written Jazzer harness is campaigned and measured" *
                                         doctest::skip(!hasJava()))
{
    writeJavaCampaign("libfuzzer");
    const Reply reply = ask({"campaign", "c.yaml"});
    INFO(reply.errors, reply.json.dump());
    REQUIRE(reply.exitCode == 1);
    CHECK(reply.json["trials"][0]["fuzzer"] == "jazzer");

    const std::vector<Snapshot> snapshots = store()->snapshots(1);
    CHECK(snapshots.back().executions > 0);
    CHECK(branchesOf(snapshots.back()) > branchesOf(snapshots.front()));
    CHECK(std::ssize(store()->branches(1).value()) == branchesOf(snapshots.back()));
    CHECK(mentions(readBytes(path() / project / store()->lineCoverage(1).at(0).kept),
                   "package org.example.notes;"));
    REQUIRE(store()->bugs(1).size() == 1);
    CHECK(store()->bugs(1)[0].kind == "java.lang.ArrayIndexOutOfBoundsException");

    const auto corpus = ask({"campaign", "minimise"}).json["corpora"][0];
    CHECK(corpus["files_after"] > 0);
    CHECK(corpus["files_after"] <= corpus["files_before"]);
}

TEST_CASE_FIXTURE(JavaCampaignBench, "a Java campaign that cannot run says why before it starts" *
                                         doctest::skip(!hasJava()))
{
    writeJavaCampaign("aflplusplus");
    CHECK(ask({"campaign", "c.yaml"}).json["error_id"] == "fuzzerNotForJava");
    writeCampaign("jazzer", "CLEAN", "time_seconds: 1");
    CHECK(ask({"campaign", "c.yaml"}).json["error_id"] == "fuzzerOnlyForJava");
}

TEST_CASE_FIXTURE(CampaignBench, "with no JDK, Java is refused and C is campaigned as ever")
{
    environment["JAVA_HOME"] = path() / "no-jdk";
    environment["ASSAY_JAVA_CACHE"] = path() / "java-cache";
    writeFile(path() / "Fuzz.java", carefulHarness);
    writeFile(path() / "Library.java", "public class Library {}");
    writeFile(path() / "j.yaml",
              "fuzzers: [jazzer]\nfuzz_targets: [{harness: Fuzz.java, sources: Library.java}]");
    const Reply refused = ask({"campaign", "j.yaml"});
    CHECK(refused.exitCode == 3);
    CHECK(mentions(refused.json["error"].get<std::string>(), "jdk"));

    writeCampaign("libfuzzer", "CLEAN", "time_seconds: 1");
    CHECK(ask({"campaign", "c.yaml"}).exitCode == 0);
    CHECK_FALSE(isThere(path() / "java-cache"));
}

} // namespace
} // namespace assay::test
