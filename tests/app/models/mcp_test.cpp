#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/format/plan_file.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/checkout.h"
#include "tests/support/example_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using nlohmann::json;

json rpc(int id, const std::string& method, const json& parameters = json::object())
{
    return {{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", parameters}};
}

json toolCall(const std::string& tool, const json& arguments = json::object())
{
    return rpc(1, "tools/call", {{"name", tool}, {"arguments", arguments}});
}

// A root with the example library and links that leave it. It is called `lib`, so that the folder
// above it looks like the top of the library's tree.
struct ServedRoot {
    ServedRoot()
    {
        namespace fs = std::filesystem;
        fs::copy(checkout() / "resources/example", root, fs::copy_options::recursive);
        writeFile(workspace / "outside/private.h", "int private_parse(const char* text);\n");
        writeFile(workspace / "outside/private.c", "int private_parse(const char* text);\n");
        makeFolder(root / "linked");
        fs::create_symlink(workspace / "outside/private.h", root / "link.h");
        fs::create_symlink(workspace / "outside/private.c", root / "linked/link.c");
        fs::create_directory_symlink(workspace / "outside", root / "door");
    }

    std::vector<json> exchange(const std::string& lines, Words flags = {}) const
    {
        flags.insert(flags.begin(), {"mcp", "--target-root", root});
        const RunResult result = runProcess({.arguments = assayCommand(flags),
                                             .workFolder = workspace.path(),
                                             .standardInput = lines},
                                            {});
        CHECK(result.succeeded());
        std::vector<json> answers;
        for (const std::string_view line : linesOf(result.output))
            answers.push_back(json::parse(line));
        return answers;
    }

    // What each call gave, from its text.
    std::vector<json> call(const std::vector<json>& calls, const Words& flags = {}) const
    {
        std::string lines;
        for (const json& each : calls)
            lines += each.dump() + "\n";
        std::vector<json> results;
        for (const json& answer : exchange(lines, flags)) {
            const json& result = answer.at("result");
            results.push_back(
                json::parse(result.at("content").at(0).at("text").get<std::string>()));
            CHECK(result.at("isError") == results.back().contains("id"));
        }
        REQUIRE(results.size() == calls.size());
        return results;
    }

    Plan plan() const
    {
        Plan plan = examplePlan();
        plan.target.sources = {"miniconf.c"};
        plan.target.includeDirs = {"."};
        plan.target.seedDirs.clear();
        return plan;
    }

    Workspace workspace;
    Path root = workspace / "lib";
};

json withPlan(const std::string& tool, const Plan& plan, json more = json::object())
{
    more["plan"] = json::parse(planToJson(plan));
    return toolCall(tool, more);
}

TEST_CASE("a ring lists and runs only its own tools, and ring 2 needs the user's leave")
{
    const ServedRoot served;
    const auto toolsWith = [&](const Words& flags) {
        return served.exchange(rpc(1, "tools/list").dump(), flags).at(0).at("result").at("tools");
    };
    CHECK(toolsWith({"--ring", "0"}).size() == 5);
    CHECK(toolsWith({}).size() == 11);
    CHECK(toolsWith({"--allow-build"}).back().at("name") == "hf_certify");
    CHECK(served.workspace.ask({"mcp", "--ring", "2"}).exitCode == 2);
    CHECK(served.call({withPlan("hf_certify", served.plan())}).at(0).at("id") == "mcpAboveRing");
    CHECK_FALSE(exists(served.workspace / "assay-out"));
}

TEST_CASE("both generations of the protocol are served, and a bad line costs only itself")
{
    const auto metaFor = [](const std::string& revision) {
        return json{{"_meta",
                     {{"io.modelcontextprotocol/protocolVersion", revision},
                      {"io.modelcontextprotocol/clientCapabilities", json::object()}}}};
    };
    const std::string lines =
        "\xEF\xBB\xBF" + rpc(1, "initialize", {{"protocolVersion", "2024-11-05"}}).dump() +
        "\r\n\r\n" + R"({"jsonrpc": "2.0", "method": "notifications/initialized"})" + "\n{oops\n" +
        std::string(100'000, '[') + std::string(100'000, ']') + "\n[]\n" +
        rpc(2, "prompts/list").dump() + "\n" + toolCall("hf_set_verdict").dump() + "\n" +
        rpc(3, "tools/list", metaFor("2099-01-01")).dump() + "\n" +
        rpc(4, "server/discover", metaFor("2026-07-28")).dump();
    const std::vector<json> answers = ServedRoot().exchange(lines);
    REQUIRE(answers.size() == 8);
    CHECK(answers[0].at("result").at("protocolVersion") == "2024-11-05");
    std::vector<int> codes;
    for (const json& answer : std::span(answers).subspan(1, 6))
        codes.push_back(answer.at("error").at("code"));
    CHECK(codes == std::vector{-32700, -32700, -32600, -32601, -32602, -32022});
    CHECK(answers[7].at("result").at("supportedVersions") == json::array({"2026-07-28"}));
    CHECK(answers[7].at("result").at("resultType") == "complete");
}

TEST_CASE("the tools that run nothing explain the gates, and judge a plan")
{
    Plan withCode = examplePlan();
    withCode.producer = "llm";
    withCode.rawBlocks = {{.id = "raw", .code = "abort();"}};
    const std::vector<json> results = ServedRoot().call(
        {toolCall("hf_schema"), toolCall("hf_gates"), toolCall("hf_platforms"),
         toolCall("hf_explain", {{"code", "S1.LEAK"}}),
         toolCall("hf_explain", {{"code", "S1.ODD"}}), withPlan("hf_validate", examplePlan()),
         withPlan("hf_validate", leakingPlan()), withPlan("hf_validate", withCode),
         toolCall("hf_explain", {{"code", 1}}), toolCall("hf_validate")},
        {"--ring", "0"});
    CHECK(results[0].at("schema").at("properties").contains("body"));
    CHECK(results[1].at("static").at("S2") == "Contract");
    CHECK(results[2].at("ladder").size() == 7);
    CHECK(mentions(results[3].at("explanation").get<std::string>(), "S1.LEAK"));
    CHECK(results[4].at("known") == false);
    CHECK(results[5].at("shippable") == true);
    CHECK(results[6].at("blocking").at(0).at("code") == "S1.LEAK");
    CHECK(mentions(results[7].at("refused").get<std::string>(), "RAW_BLOCK_FROM_MODEL"));
    CHECK(results[8].at("id") == "mcpArgumentType");
    CHECK(results[9].at("id") == "mcpArgumentMissing");
}

TEST_CASE("the tools that read the root answer from it alone, and write nothing")
{
    const ServedRoot served;
    writeFile(served.workspace / "tests/test.c", R"(#include "miniconf.h"
int main(void) { miniconf* c = miniconf_parse("a = 1"); miniconf_get(c, "private_name");
                 miniconf_free(c); return 0; })");
    writeFile(served.root / "fuzz/leak.c", R"(#include "miniconf.h"
int LLVMFuzzerTestOneInput(const char* data, size_t size)
{ miniconf* c = miniconf_parse_buffer(data, size); if (c) miniconf_count(c); return 0; })");
    writeFile(served.root / "inputs/one.ini", "a = 1\n");
    std::filesystem::create_symlink(served.root / "link.h", served.root / "inputs/two.ini");
    const json sources = json::array({"miniconf.c"});
    const std::vector<json> results =
        served.call({toolCall("hf_propose", {{"header", "miniconf.h"}, {"sources", sources}}),
                     toolCall("hf_dict", {{"sources", sources}, {"limit", 2}}),
                     toolCall("hf_seed_mine", {{"dirs", json::array({"inputs"})}}),
                     toolCall("hf_audit", {{"harnesses", json::array({"fuzz"})},
                                           {"header", "miniconf.h"},
                                           {"sources", sources}})},
                    {"--session-out", "session.json", "--log", "log.jsonl"});
    CHECK(results[0].at("shippable") > 0);
    CHECK_FALSE(mentions(results[0].dump(), "private_name"));
    CHECK(results[1].at("sample").size() == 2);
    CHECK(results[2].at("bytes") == 6);
    CHECK(results[3].at("results").at(0).at("blocking").at(0).at("code") == "S1.LEAK");
    CHECK_FALSE(exists(served.workspace / "assay-out"));
    CHECK(json::parse(readText(served.workspace / "session.json")).at("calls").size() == 4);
    CHECK(mentions(readText(served.workspace / "log.jsonl"), "hf_audit"));
}

TEST_CASE("a path that leaves the root is refused, however it is spelled and wherever it stands")
{
    const ServedRoot served;
    const std::string outside = served.workspace / "outside/private.h";
    std::vector<json> calls;
    for (const std::string& path :
         Words{outside, "../outside/private.h", "link.h", "door/private.h", "missing/../link.h",
               "../lib-other/x.h", "door/missing.h"})
        calls.push_back(toolCall("hf_propose", {{"header", path}}));
    for (const auto& [argument, path] : {std::pair{"sources", "linked"},
                                         {"include_dirs", "door"},
                                         {"seed_dirs", "linked"},
                                         {"classpath", "door"},
                                         {"cflags", "-Idoor"}})
        calls.push_back(
            toolCall("hf_propose", {{"header", "miniconf.h"}, {argument, Words{path}}}));
    calls.push_back(toolCall("hf_audit", {{"harnesses", Words{"linked"}}}));
    calls.push_back(toolCall("hf_dict", {{"sources", Words{"linked"}}}));
    calls.push_back(toolCall("hf_seed_mine", {{"dirs", Words{"door"}}}));
    calls.push_back(toolCall("hf_targets", {{"binaries", Words{"link.h"}}}));

    const std::vector<std::function<void(Plan&)>> escapes{
        [](Plan& plan) { plan.target.sources.emplace_back("linked/link.c"); },
        [](Plan& plan) { plan.target.linkLibs = {"door/private.a"}; },
        [](Plan& plan) { plan.target.sourceFlags["miniconf.c"] = {"-I.."}; },
        [](Plan& plan) { plan.target.publicHeaders.emplace_back("link.h"); },
        [](Plan& plan) { plan.functions.begin()->second.header = "../outside/private.h"; },
        [&](Plan& plan) { plan.functions.begin()->second.header = outside; }};
    for (const auto& escape : escapes) {
        Plan plan = served.plan();
        escape(plan);
        calls.push_back(withPlan("hf_certify", plan));
    }
    const std::vector<json> results = served.call(calls, {"--allow-build"});
    for (std::size_t at = 0; at < calls.size(); ++at) {
        CAPTURE(at);
        CHECK(results[at].value("id", "") == "mcpOutsideRoot");
    }
}

TEST_CASE("flags come from an allow-list, and no call can set a verdict or reach a device")
{
    const ServedRoot served;
    const auto refusalOf = [&](const std::function<void(Plan&)>& change, const json& more = {}) {
        Plan plan = served.plan();
        change(plan);
        return served.call({withPlan("hf_certify", plan, more)}, {"--allow-build"})[0].value("id",
                                                                                             "");
    };
    for (const std::string& flag :
         Words{"-fplugin=x.so", "-Wl,-rpath", "-Wp,-MD", "-Xclang", "-B.", "-include", "-isystem.",
               "-ox", "@flags", "-DX=$(id)", "-I"})
        CHECK(refusalOf([&](Plan& plan) { plan.target.cflags = {flag}; }) == "mcpFlagRefused");
    CHECK(refusalOf([](Plan& plan) { plan.target.linkLibs = {"-L."}; }) == "mcpLinkRefused");
    CHECK(refusalOf([](Plan& plan) { plan.knobs.optimisation = "-O1 -B."; }) == "mcpKnobRefused");
    CHECK(refusalOf([](Plan& plan) { plan.rawBlocks = {{.id = "raw"}}; }) == "mcpRawBlock");
    CHECK(refusalOf([](Plan& plan) { plan.platforms = {"linux-x86_64-glibc@ssh:127.0.0.1"}; }) ==
          "mcpPlatformRefused");
    CHECK(refusalOf([](Plan&) {}, {{"verdict", "certified"}}) == "mcpArgumentUnknown");
}

TEST_CASE("a cancelled call gets no answer, and the next one does")
{
    const ServedRoot served;
    const json cancel{
        {"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", 1}}}};
    const std::vector<json> answers = served.exchange(
        withPlan("hf_certify", served.plan(), {{"campaign_seconds", 900}}).dump() + "\n" +
            cancel.dump() + "\n" + rpc(2, "tools/call", {{"name", "hf_gates"}}).dump(),
        {"--allow-build"});
    CHECK(answers.back().at("id") == 2);
    for (const json& early : std::span(answers).first(answers.size() - 1))
        CHECK(mentions(early.dump(), "mcpNoSandbox"));
}

} // namespace
} // namespace assay::test
