// An OpenAI-compatible server on loopback that gives the answers of a script, one for each request.
#pragma once

#include <nlohmann/json.hpp>

#include <memory>
#include <string>
#include <vector>

namespace assay::test {

struct ScriptedAnswer {
    std::string body;
    int status = 200;
    bool hangs = false;  // until the server goes
    bool breaks = false; // the link, halfway through the body
    int retryAfter = 0;
};

ScriptedAnswer modelSays(const std::string& content, const std::string& finishReason = "stop");
ScriptedAnswer serverSays(int status, const std::string& complaint);

// A sound plan for the example library, as a model writes it. It is none of Assay's own.
std::string soundReply();

class ScriptedModel {
public:
    // The last answer is given for ever.
    explicit ScriptedModel(std::vector<ScriptedAnswer> script);
    ~ScriptedModel();
    ScriptedModel(const ScriptedModel&) = delete;
    ScriptedModel& operator=(const ScriptedModel&) = delete;

    std::string url() const;
    std::vector<nlohmann::json> requests() const; // each body, with its `authorization`

private:
    struct Server;
    std::unique_ptr<Server> m_server;
};

} // namespace assay::test
