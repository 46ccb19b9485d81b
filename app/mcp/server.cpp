#include "app/mcp/server.h"

#include "app/mcp/call_queue.h"
#include "app/mcp/stdio_link.h"
#include "engine/run/lines.h"
#include "model/version.h"

namespace assay::mcp {
namespace {

constexpr std::string_view statelessRevision = "2026-07-28";
constexpr auto handshakeRevisions = words("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");
constexpr std::string_view revisionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view serverKey = "io.modelcontextprotocol/serverInfo";
constexpr int millisecondsFresh = 3'600'000; // the tools never change while the server runs

constexpr std::string_view instructions =
    "Assay judges fuzzing harnesses that are written as plans. Get plans from hf_propose, change "
    "them as hf_schema allows, and check each with hf_validate. You propose; only the gates "
    "decide. A gate that did not run has not passed.";

enum class RpcCode {
    Unparsed = -32700,
    NotARequest = -32600,
    NoSuchMethod = -32601,
    BadParameters = -32602,
    NoSuchRevision = -32022,
};

struct RpcFailure : std::runtime_error {
    RpcFailure(RpcCode code, const std::string& why, Json data = {})
        : std::runtime_error(why), code(code), data(std::move(data))
    {
    }

    RpcCode code;
    Json data;
};

struct RpcRequest {
    Json id;
    Json parameters;
    bool isStateless = false;
};

// Null if there is none, whatever `json` is.
Json memberOf(const Json& json, std::string_view key)
{
    return json.is_object() && json.contains(key) ? json[key] : Json();
}

Json serverIdentity()
{
    return {{"name", "assay"}, {"title", "Assay"}, {"version", assayVersion()}};
}

bool namesStatelessRevision(const Json& parameters)
{
    const Json meta = memberOf(parameters, "_meta");
    const Json revision = memberOf(meta, revisionKey);
    if (revision.is_null())
        return false;
    if (!revision.is_string() || !memberOf(meta, capabilitiesKey).is_object())
        throw RpcFailure(RpcCode::BadParameters,
                         "_meta needs the protocol's version and the client's capabilities");
    if (revision.get<std::string>() != statelessRevision)
        throw RpcFailure(
            RpcCode::NoSuchRevision, "Unsupported protocol version",
            {{"supported", Json::array({statelessRevision})}, {"requested", revision}});
    return true;
}

Json introduction()
{
    return {{"capabilities", {{"tools", Json::object()}}}, {"instructions", instructions}};
}

Json handshakeFor(const Json& parameters)
{
    const Json wanted = memberOf(parameters, "protocolVersion");
    const bool isKnown =
        wanted.is_string() && isAnyOf(wanted.get<std::string>(), handshakeRevisions);
    Json result = introduction();
    result["protocolVersion"] = isKnown ? wanted : Json(handshakeRevisions.front());
    result["serverInfo"] = serverIdentity();
    return result;
}

Json keptForAWhile(Json result)
{
    result.update({{"ttlMs", millisecondsFresh}, {"cacheScope", "private"}});
    return result;
}

class Server {
public:
    Server(const Permissions& permissions, Journal& journal, const Backends& backends)
        : m_setting{permissions, backends}, m_journal(journal)
    {
    }

    void run(const std::stop_token& stop)
    {
        const std::stop_callback onStop(stop, [&] { m_calls.cancelAll(); });
        while (const std::optional<Json> message = m_link.receive(stop)) {
            const Json given = memberOf(*message, "id");
            const Json id = given.is_string() || given.is_number_integer() ? given : Json();
            try {
                take(*message, id);
            } catch (const RpcFailure& failure) {
                Json error{{"code", static_cast<int>(failure.code)}, {"message", failure.what()}};
                if (!failure.data.is_null())
                    error["data"] = failure.data;
                m_journal.log(LogLevel::Warning, "bad_request", error);
                m_link.send({{"jsonrpc", "2.0"}, {"id", id}, {"error", error}});
            }
        }
        m_calls.waitUntilIdle();
    }

private:
    void take(const Json& message, const Json& id)
    {
        if (message.is_discarded())
            throw RpcFailure(RpcCode::Unparsed, "The line is not JSON, or is too long or too deep");
        const Json method = memberOf(message, "method");
        const Json parameters = memberOf(message, "params");
        if (memberOf(message, "jsonrpc") != "2.0" || !method.is_string() ||
            (message.contains("id") && id.is_null()))
            throw RpcFailure(RpcCode::NotARequest, "The message is not a JSON-RPC 2.0 request");
        m_journal.log(LogLevel::Debug, "message", {{"method", method}, {"id", id}});
        if (!id.is_null())
            dispatch(method, {id, parameters, namesStatelessRevision(parameters)});
        else if (method == "notifications/cancelled")
            m_calls.cancel(memberOf(parameters, "requestId"));
    }

    void dispatch(const std::string& method, const RpcRequest& request)
    {
        if (method == "tools/call") {
            enqueue(request);
        } else if (method == "tools/list") {
            answer(request, request.isStateless ? keptForAWhile(toolList()) : toolList());
        } else if (method == "server/discover") {
            Json result = keptForAWhile(introduction());
            result["supportedVersions"] = Json::array({statelessRevision});
            answer({.id = request.id, .isStateless = true}, result);
        } else if (method == "initialize") {
            answer({request.id}, handshakeFor(request.parameters));
        } else if (method == "ping") {
            answer(request, Json::object());
        } else {
            throw RpcFailure(RpcCode::NoSuchMethod, "Method not found: " + method);
        }
    }

    void answer(const RpcRequest& request, Json result)
    {
        if (request.isStateless) {
            result["resultType"] = "complete";
            result["_meta"][serverKey] = serverIdentity();
        }
        m_link.send({{"jsonrpc", "2.0"}, {"id", request.id}, {"result", std::move(result)}});
    }

    Json toolList() const
    {
        Json listed = Json::array();
        for (const Tool& tool : m_tools) {
            if (tool.ring <= m_setting.permissions.ring)
                listed.push_back(listingOf(tool));
        }
        return {{"tools", listed}};
    }

    void enqueue(const RpcRequest& request)
    {
        const Json name = memberOf(request.parameters, "name");
        const auto tool = std::ranges::find(
            m_tools, name.is_string() ? name.get<std::string>() : "", &Tool::name);
        if (tool == m_tools.end())
            throw RpcFailure(RpcCode::BadParameters, "Unknown tool: " + name.dump());
        Json arguments = memberOf(request.parameters, "arguments");
        if (arguments.is_null())
            arguments = Json::object();
        if (!arguments.is_object())
            throw RpcFailure(RpcCode::BadParameters, "The arguments are not an object");
        m_calls.add(request.id, [=, this](const std::stop_token& stop) {
            const Json result = outcomeOf(*tool, arguments, jobFor(request, stop));
            if (stop.stop_requested())
                return; // a cancelled request gets no answer
            const Json shown{{"type", "text"},
                             {"text", result.dump(-1, ' ', false, Json::error_handler_t::replace)}};
            answer(request, {{"content", Json::array({shown})},
                             {"structuredContent", result},
                             {"isError", result.contains("error") || result.contains("refused")}});
        });
    }

    Job jobFor(const RpcRequest& request, const std::stop_token& stop)
    {
        const Json token = memberOf(memberOf(request.parameters, "_meta"), "progressToken");
        return {stop, [this, token](const Progress& progress) {
                    const auto* stage = std::get_if<progress::Stage>(&progress);
                    if (!stage || token.is_null())
                        return;
                    const std::scoped_lock inOrder(m_reporting);
                    m_link.send({{"jsonrpc", "2.0"},
                                 {"method", "notifications/progress"},
                                 {"params",
                                  {{"progressToken", token},
                                   {"progress", ++m_stagesReported},
                                   {"message", inWords(stage->doing)}}}});
                }};
    }

    Json outcomeOf(const Tool& tool, const Json& arguments, const Job& job)
    {
        Json result;
        try {
            job.throwIfCancelled();
            result = callTool(tool, arguments, m_setting, job);
            m_journal.log(LogLevel::Info, "call", {{"tool", tool.name}});
        } catch (const Refusal& refusal) {
            result = {{"refused", refusal.what()}, {"id", refusal.message().id}};
            m_journal.log(LogLevel::Warning, "refused",
                          {{"tool", tool.name}, {"why", refusal.what()}});
        } catch (const std::exception& failure) {
            result = {{"error", failure.what()}};
            if (const auto* error = dynamic_cast<const Error*>(&failure))
                result.update(
                    {{"id", error->message().id}, {"diagnostic", error->transcript().output}});
            m_journal.log(LogLevel::Failure, "failed",
                          {{"tool", tool.name}, {"why", failure.what()}});
        }
        m_journal.record(tool.name, arguments, result);
        return result;
    }

    const std::vector<Tool> m_tools = allTools();
    ToolSetting m_setting;
    Journal& m_journal;
    StdioLink m_link;
    std::mutex m_reporting;
    int m_stagesReported = 0;
    CallQueue m_calls; // last, since its thread uses the rest
};

} // namespace

void serve(const Permissions& permissions, Journal& journal, const Backends& backends,
           const std::stop_token& stop)
{
    journal.log(LogLevel::Info, "started",
                {{"ring", static_cast<int>(permissions.ring)},
                 {"root", permissions.root.folder().string()}});
    Server(permissions, journal, backends).run(stop);
}

} // namespace assay::mcp
