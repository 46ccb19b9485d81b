#include "tests/support/scripted_model.h"

#include <httplib.h>

#include <future>

namespace assay::test {

ScriptedAnswer modelSays(const std::string& content, const std::string& finishReason)
{
    const nlohmann::json choice{{"message", {{"role", "assistant"}, {"content", content}}},
                                {"finish_reason", finishReason}};
    return {nlohmann::json{{"choices", nlohmann::json::array({choice})}}.dump()};
}

ScriptedAnswer serverSays(int status, const std::string& complaint)
{
    return {nlohmann::json{{"error", {{"message", complaint}}}}.dump(), status};
}

std::string soundReply()
{
    return R"({"slices": [{"id": "text", "kind": "cstring", "remainder": true}], "body": [
      {"id": "parse", "call": "miniconf_parse", "binds": "conf",
       "arguments": [{"parameter": "text", "input": "text"}]},
      {"id": "port", "call": "miniconf_get", "guards": ["conf"], "arguments": [
        {"parameter": "conf", "resource": "conf"}, {"parameter": "name", "text": "server.port"}]},
      {"id": "free", "call": "miniconf_free", "destroys": "conf", "guards": ["conf"],
       "arguments": [{"parameter": "conf", "resource": "conf"}]}]})";
}

struct ScriptedModel::Server {
    std::vector<ScriptedAnswer> script;
    httplib::Server http;
    int port = 0;
    std::thread listener;
    std::promise<void> closing;
    std::shared_future<void> closed = closing.get_future();
    std::mutex mutex;
    std::vector<nlohmann::json> requests;

    ScriptedAnswer record(const httplib::Request& request)
    {
        const std::scoped_lock lock(mutex);
        requests.push_back(nlohmann::json::parse(request.body));
        requests.back()["authorization"] = request.get_header_value("Authorization");
        return script.at(std::min(requests.size(), script.size()) - 1);
    }

    void answer(const httplib::Request& request, httplib::Response& response)
    {
        const ScriptedAnswer next = record(request);
        if (next.hangs)
            closed.wait();
        response.status = next.status;
        if (next.retryAfter > 0)
            response.set_header("Retry-After", std::to_string(next.retryAfter));
        const auto breakOff = [next](std::size_t, std::size_t, httplib::DataSink& sink) {
            sink.write(next.body.data(), next.body.size() / 2);
            return false;
        };
        if (next.breaks)
            response.set_content_provider(next.body.size(), "application/json", breakOff);
        else
            response.set_content(next.body, "application/json");
    }
};

ScriptedModel::ScriptedModel(std::vector<ScriptedAnswer> script)
    : m_server(std::make_unique<Server>())
{
    Server& server = *m_server;
    server.script = std::move(script);
    server.http.Post("/v1/chat/completions", [&server](const auto& request, auto& response) {
        server.answer(request, response);
    });
    server.port = server.http.bind_to_any_port("127.0.0.1");
    if (server.port < 0)
        throw std::runtime_error("no port on loopback");
    server.listener = std::thread([&server] { server.http.listen_after_bind(); });
    while (!server.http.is_running()) // a stop before that would be lost
        std::this_thread::yield();
}

ScriptedModel::~ScriptedModel()
{
    m_server->closing.set_value();
    m_server->http.stop();
    m_server->listener.join();
}

std::string ScriptedModel::url() const
{
    return "http://127.0.0.1:" + std::to_string(m_server->port) + "/v1";
}

std::vector<nlohmann::json> ScriptedModel::requests() const
{
    const std::scoped_lock lock(m_server->mutex);
    return m_server->requests;
}

} // namespace assay::test
