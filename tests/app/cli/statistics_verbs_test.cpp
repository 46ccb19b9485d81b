#include "app/wiring/wiring.h"
#include "engine/comparison/campaign_report.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/synthetic_campaign.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("compare gives p and A12 for two files of numbers")
{
    const Workspace workspace;
    writeFile(workspace / "a", "29.46\n32.86\n41.49\n44.23\n45.89\n");
    writeFile(workspace / "b", "26.89\n29.71\n29.88\n41.16\n46.80\n");
    const Reply reply = workspace.ask({"compare", "a", "b"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json["p_value"].get<double>() == doctest::Approx(0.547619));
    CHECK(reply.json["a12"] == 0.64);
    CHECK(reply.json["winner"].is_null());
    CHECK(workspace.ask({"compare", "a"}).exitCode == 2);
    CHECK(workspace.ask({"compare", "a", "absent"}).exitCode == 2);
}

TEST_CASE("saturation takes MAD from the counts, and stops only after the warm-up")
{
    const Workspace workspace;
    writeFile(workspace / "t.csv",
              "Time,corpus_count,total_gen,edges_found,1,2,3,4,5,6,7,8,9,MAD\n"
              "61, 4, 1000, 9,301,176,125,97,79,67,58,51,46,0.5\n"
              "90000, 424, 30339, 1084,5247,9342,5474,3852,2962,1411,747,783,521,0.001\n");
    const Reply reply = workspace.ask({"saturation", "t.csv"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json["mad"] == 0.05240499579243556);
    CHECK(reply.json["stop_at"].is_null());
    CHECK(workspace.ask({"saturation", "t.csv", "--mad", "0.06"}).json["stop_at"] == 90000);

    const Reply early = workspace.ask({"saturation", "t.csv", "--warm-up", "1m"});
    CHECK(early.json["stop_at"] == 61);
    CHECK(early.json["outside_published_setting"].size() == 1);
    CHECK(workspace.ask({"saturation", "t.csv", "--warm-up", "soon"}).exitCode == 2);
}

TEST_CASE("stored campaigns are compared and reported")
{
    const Workspace workspace;
    const auto store = wireBackends().openCampaigns(workspace / "p", OpenMode::CreateIfMissing);
    storeSyntheticCampaign(*store);
    storeSyntheticCampaign(*store, {.repetitions = 3});
    CHECK(workspace.ask({"compare", "p/campaigns/1"}).json["winner"] == "aflplusplus");
    const Reply both = workspace.ask({"compare", "p/campaigns/1", "p"});
    CHECK(both.json["winner"].is_null());
    CHECK(itemWith(both.json["differences"], "in", "Repetitions")["values"][1] == "3");

    const Words command = commandFor(
        CampaignReportRequest{{{workspace / "p", 1}},
                              workspace / "sent",
                              {Yardstick::Lines, 0.01, 60, {{StoppingRule::CrashPlateau, 30}}}});
    const Reply reply = workspace.ask({command.begin() + 1, command.end()});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json["files"][0] == (workspace / "sent/index.html").string());
    CHECK(mentions(readText(workspace / "sent/index.html"), "Lines are compared"));
    CHECK(workspace.ask({"report", "p/campaigns/9"}).exitCode == 2);
    CHECK(workspace.ask({"report", "nowhere"}).exitCode == 2);
    CHECK(!isThere(workspace / "nowhere"));
}

} // namespace
} // namespace assay::test
