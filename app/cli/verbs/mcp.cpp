#include "app/cli/verbs/verb.h"
#include "app/mcp/server.h"
#include "engine/seeds/sample_files.h"
#include "model/message/texts/tool_server.def"

#include <cstdlib>

namespace assay::cli {

Answer runMcp(const Invocation& invocation, const Backends& backends, const Job& job)
{
    constexpr int topRing = static_cast<int>(mcp::Ring::BuildsAndRuns);
    mcp::Permissions permissions;
    mcp::JournalSettings logging;
    Path root;
    int ring = -1;
    bool allowsBuild = false;
    const Take takeLevel = [&](const std::string& given) {
        const auto level = fromWord<mcp::LogLevel>(given);
        if (!level)
            throw Error(ErrorKind::BadInput, text::mcpBadLogLevel(given));
        logging.level = *level;
    };
    permissions.options = invocation.parse(
        {{},
         {{"--target-root,--root", "DIR", text::helpMcpRoot(), into(root)},
          numberFlag("--ring", "0|1|2", text::helpMcpRing(), ring, 0, topRing),
          {"--allow-build", "", text::helpMcpAllowBuild(), into(allowsBuild)},
          {"--model", "NAME", text::helpMcpModel(), into(permissions.model)},
          {"--session-out", "FILE", text::helpMcpSession(), into(logging.sessionFile)},
          {"--log", "FILE", text::helpMcpLog(), into(logging.logFile)},
          {"--log-level", "LEVEL", text::helpMcpLogLevel(), takeLevel},
          {"--quiet", "", text::helpMcpQuiet(), into(logging.quiet)}}});
    if (ring == topRing && !allowsBuild)
        throw Error(ErrorKind::BadInput, text::mcpRingNeedsBuild());
    if (ring >= 0 || allowsBuild)
        permissions.ring = static_cast<mcp::Ring>(ring >= 0 ? ring : topRing);
    if (!root.empty()) {
        permissions.root = mcp::Root(root);
        setenv(treeCeilingVariable, permissions.root.folder().c_str(), 1);
    }

    mcp::Journal journal(logging, permissions.model);
    mcp::serve(permissions, journal, backends, job.stop);
    return {.json = Json::object()};
}

} // namespace assay::cli
