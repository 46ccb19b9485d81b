#include "model/format/plan_file.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"
#include "tests/support/scripted_model.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

const std::string secretKey = "sk-0123456789-never-shown";

// The example library, and a model that answers from a script.
struct AskedModel {
    explicit AskedModel(std::vector<ScriptedAnswer> script) : server(std::move(script))
    {
        workspace.environment = {{"LOCAL_LLM_BASE_URL", server.url()},
                                 {"LOCAL_LLM_MODEL", "tiny"},
                                 {"LOCAL_LLM_API_KEY", secretKey}};
    }

    Reply propose(const Words& flags) const
    {
        const Target target = exampleTarget();
        Words words{"propose", Path(target.includeDirs.at(0)) / target.publicHeaders.at(0),
                    "--source", target.sources.at(0)};
        words.insert(words.end(), flags.begin(), flags.end());
        return workspace.ask(words);
    }

    Reply ask(int replies, Words flags = {}) const
    {
        flags.insert(flags.end(), {"--with-model", "--yes", "--model-plans=1",
                                   "--model-attempts=" + std::to_string(replies)});
        return propose(flags);
    }

    std::string lastTurnOf(std::size_t request) const
    {
        return server.requests().at(request).at("messages").back().at("content");
    }

    ScriptedModel server;
    Workspace workspace;
};

Words outcomesIn(const Reply& reply)
{
    Words outcomes;
    for (const auto& attempt : reply.json.at("model").at("attempts"))
        outcomes.push_back(attempt.at("outcome"));
    return outcomes;
}

ScriptedAnswer soundBut(const std::function<void(nlohmann::json&)>& change)
{
    nlohmann::json reply = nlohmann::json::parse(soundReply());
    change(reply);
    return modelSays(reply.dump());
}

ScriptedAnswer leakingAnswer()
{
    return soundBut([](nlohmann::json& reply) { reply["body"].erase(2); });
}

bool anyFileMentions(const Path& folder, const std::string& words)
{
    return std::ranges::any_of(
        std::filesystem::recursive_directory_iterator(folder), [&](const auto& entry) {
            return entry.is_regular_file() && mentions(readBytes(entry.path()), words);
        });
}

TEST_CASE("no model is asked by default, or before the user has agreed to what it is sent")
{
    const AskedModel model({modelSays(soundReply())});
    CHECK_FALSE(model.propose({}).json.contains("model"));
    const Reply unagreed = model.propose({"--with-model"});
    CHECK(unagreed.exitCode == 2);
    CHECK(unagreed.json.at("error_id") == "modelConsentNeeded");
    CHECK(model.server.requests().empty());

    CHECK(outcomesIn(model.ask(1)) == Words{"accepted"});
    const nlohmann::json sent = model.server.requests().at(0);
    for (const auto& turn : sent.at("messages")) {
        std::istringstream lines(turn.at("content").get<std::string>());
        for (std::string line; std::getline(lines, line);)
            CHECK(mentions(unagreed.errors, line));
    }
    CHECK(mentions(sent.at("response_format").dump(), "miniconf_parse_buffer"));
}

TEST_CASE("a model's plan is certified like any other, under its name and without its key")
{
    const AskedModel model({serverSays(500, "key " + secretKey + " is over its quota"),
                            modelSays("The key is " + secretKey), modelSays(soundReply())});
    const Reply proposed = model.ask(2, {"-v"});
    CHECK(model.server.requests().at(0).at("authorization") == "Bearer " + secretKey);
    CHECK(outcomesIn(proposed) == Words{"malformed", "accepted"});
    const std::string file =
        itemWith(proposed.json.at("plans"), "producer", "model:tiny").at("path");
    const Plan plan = readPlanFile(file);
    CHECK(plan.function("miniconf_parse")->contract.has("text", Property::NulTerminated));

    const Reply certified =
        model.workspace.ask({"certify", file, "--no-campaign", "--no-positive-control"});
    CHECK(certified.exitCode == 0);
    const auto certificate =
        nlohmann::json::parse(readText(certified.json.at("certificate").get<std::string>()));
    CHECK(certificate.at("producer") == "model:tiny");
    CHECK_FALSE(mentions(proposed.errors + proposed.json.dump(), secretKey));
    CHECK_FALSE(anyFileMentions(model.workspace.path(), secretKey));
}

TEST_CASE("a violation goes back as a repair turn, and two failures reset the context")
{
    const ScriptedAnswer unbuildable = soundBut([](nlohmann::json& reply) {
        reply["body"][1]["arguments"][1] = {{"parameter", "name"}, {"constant", "NO_SUCH_NAME"}};
    });
    const AskedModel model(
        {leakingAnswer(), leakingAnswer(), unbuildable, modelSays(soundReply())});
    const Reply reply = model.ask(9);
    CHECK(outcomesIn(reply) == Words{"blocked", "blocked", "does_not_compile", "accepted"});
    std::vector<std::size_t> turns;
    for (const auto& request : model.server.requests())
        turns.push_back(request.at("messages").size());
    CHECK(turns == std::vector<std::size_t>{2, 4, 2, 4});
    CHECK(mentions(model.lastTurnOf(1), "S1.LEAK"));
    CHECK(mentions(model.lastTurnOf(3), "undeclared identifier 'NO_SUCH_NAME'"));
    CHECK(model.server.requests()[0].at("seed") != model.server.requests()[2].at("seed"));
}

TEST_CASE("a model cannot bring its own code, contracts, target, producer or score")
{
    std::vector<ScriptedAnswer> script;
    for (const char* key : {"raw_blocks", "functions", "target", "knobs", "producer", "score"})
        script.push_back(soundBut([&](auto& reply) { reply[key] = nlohmann::json::array(); }));
    script.push_back(soundBut([](auto& reply) { reply["body"][0]["call"] = "system"; }));
    script.push_back(modelSays(std::string(100'000, '[')));
    const Reply reply = AskedModel(script).ask(8);
    CHECK(outcomesIn(reply) == Words(8, "malformed"));
    CHECK(reply.json.at("model").at("accepted") == 0);
}

TEST_CASE("a plan that a model gives twice counts once")
{
    const AskedModel model(
        {modelSays("<think>So.</think>\nHere:\n```json\n" + soundReply() + "\n```")});
    const Reply reply = model.propose({"--with-model", "--yes", "--model-attempts=2"});
    CHECK(outcomesIn(reply) == Words{"accepted", "repeated"});
}

TEST_CASE("a harness that a model writes is lifted, and only its plan is kept")
{
    const auto harness = [](const std::string& include, const std::string& release) {
        return modelSays("```c\n#include <stdint.h>\n#include " + include + R"(
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  miniconf *conf = miniconf_parse_buffer((const char *)data, size);
  if (conf) {
    miniconf_count(conf);
    )" + release + "\n  }\n  return 0;\n}\n```");
    };
    const AskedModel model({harness("\"../notes.txt\"", ""), modelSays("I cannot."),
                            harness("\"miniconf.h\"", ""),
                            harness("\"miniconf.h\"", "miniconf_free(conf);")});
    const Reply reply = model.ask(4, {"--model-writes", "source"});
    CHECK(outcomesIn(reply) == Words{"malformed", "does_not_compile", "blocked", "accepted"});
    CHECK_FALSE(model.server.requests().at(0).contains("response_format"));
    CHECK(mentions(model.lastTurnOf(3), "S1.LEAK"));
    const auto row = itemWith(reply.json.at("plans"), "producer", "model:tiny");
    CHECK(readPlanFile(row.at("path").get<std::string>()).calls().size() == 3);
}

TEST_CASE("a reply that is late, cut off or empty costs one attempt")
{
    ScriptedAnswer broken = modelSays(soundReply());
    broken.breaks = true;
    const AskedModel model({{.hangs = true},
                            modelSays(soundReply(), "length"),
                            broken,
                            modelSays(" \n"),
                            {R"({"choices": []})"},
                            modelSays(soundReply())});
    CHECK(outcomesIn(model.ask(9, {"--model-timeout", "2"})) ==
          Words{"timed_out", "cut_off", "cut_off", "empty", "empty", "accepted"});
}

TEST_CASE("a rate limit, a small context and a refused schema cost no attempt")
{
    ScriptedAnswer limited = serverSays(429, "Slow down");
    limited.retryAfter = 1;
    const AskedModel model({limited, serverSays(400, "response_format is not supported"),
                            serverSays(400, "the request exceeds the available context size"),
                            modelSays(soundReply())});
    CHECK(outcomesIn(model.ask(1)) == Words{"accepted"});
    REQUIRE(model.server.requests().size() == 4);
    CHECK_FALSE(model.server.requests()[2].contains("response_format"));
}

TEST_CASE("a server that cannot serve ends the job with its reason")
{
    const auto errorOf = [](const ScriptedAnswer& answer, const Words& flags = {}) {
        const Reply reply = AskedModel({answer}).ask(3, flags);
        CHECK_FALSE(mentions(reply.errors + reply.json.dump(), secretKey));
        return std::to_string(reply.exitCode) + " " + reply.json.value("error_id", "");
    };
    CHECK(errorOf(serverSays(401, "Wrong key: " + secretKey)) == "3 modelKeyRefused");
    CHECK(errorOf(serverSays(404, "No such model")) == "3 modelRefused");
    CHECK(errorOf(serverSays(400, "over the context length")) == "3 modelContextTooSmall");
    CHECK(errorOf({"<html>A web page</html>"}) == "3 modelNotAChat");
    CHECK(errorOf({.status = 429, .retryAfter = 1}) == "3 modelStillBusy");
    const std::string closedPort = ScriptedModel({{}}).url();
    CHECK(errorOf({}, {"--model-url", closedPort}) == "3 modelUnreachable");
    CHECK(errorOf({}, {"--model-url", "file:///notes"}) == "2 modelBadUrl");
    CHECK(errorOf({}, {"--model-url", "http://me:" + secretKey + "@127.0.0.1/v1"}) ==
          "2 modelSecretInUrl");
}

TEST_CASE("plans that were accepted are kept when the server then fails")
{
    const AskedModel model({modelSays(soundReply()), {.hangs = true}});
    const Reply reply = model.propose({"--with-model", "--yes", "--model-timeout=2"});
    CHECK(reply.exitCode == 3);
    CHECK(outcomesIn(reply) == Words{"accepted", "timed_out"});
    CHECK(mentions(reply.json.at("model").at("error").get<std::string>(), "twice in a row"));
    CHECK(isAbsoluteFile(itemWith(reply.json.at("plans"), "producer", "model:tiny").at("path")));
}

} // namespace
} // namespace assay::test
