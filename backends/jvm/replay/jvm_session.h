// Runs a harness's inputs one after another in one JVM, and starts another when that has ended.
// Unlike a fork server's, its runs share static state.
#pragma once

#include "backends/jvm/replay/replay_server.h"
#include "backends/jvm/toolchain/jvm_program.h"
#include "engine/run/replayer.h"

namespace assay {

struct SessionSetting {
    std::shared_ptr<IdleServers> idle; // null: the JVM ends with the session
    bool withEdges = false;
    Path workFolder;                // empty: one of the JVM's own
    std::vector<Path> firstClasses; // they stand in for the library's
};

class JvmSession : public ReplaySession {
public:
    JvmSession(ReplayTarget target, SessionSetting setting);
    ~JvmSession() override;
    JvmSession(const JvmSession&) = delete;
    JvmSession& operator=(const JvmSession&) = delete;

    // Its time leaves out the JVM's start. Throws Error if the harness cannot be loaded.
    Replayed runJoined(std::span<const std::string_view> pieces, const ReplayOptions& options,
                       const std::stop_token& stop) override;

    const std::vector<CoveredEdge>& edgesOfLastRun() const { return m_edges; }

private:
    Command commandForJvm(const std::stop_token& stop) const;
    std::unique_ptr<ReplayServer> loadedServer(const std::stop_token& stop);

    ReplayTarget m_target;
    SessionSetting m_setting;
    JvmProgram m_program;
    Command m_command; // from the first run on
    std::string m_key;
    std::unique_ptr<ReplayServer> m_server;
    bool m_isLoaded = false;
    std::vector<CoveredEdge> m_edges;
};

} // namespace assay
