// A JVM that runs inputs on request. resources/jvm/runner/ReplayServer.java is the other end.
#pragma once

#include "engine/run/fuzzer.h"

#include <mutex>

namespace assay {

struct ServerAnswer {
    enum class Outcome : char { Clean = 'c', Fault = 'f', Hung = 'h' };

    Outcome outcome{};
    Seconds time{};
    std::optional<std::int64_t> allocatedBytes;
    std::string report;
    std::vector<CoveredEdge> edges;
};

// For one thread at a time. After no answer, or a stop, it can only be finished.
class ReplayServer {
public:
    ReplayServer(const Device& device, const Command& command) : m_jvm(device.start(command)) {}

    // With none of the static state of earlier loads. There is no answer if those left more behind.
    std::optional<ServerAnswer> load(const std::string& harnessClass,
                                     const std::vector<Path>& classPath,
                                     const std::stop_token& stop);
    std::optional<ServerAnswer> run(std::string_view input, Seconds time, bool withEdges,
                                    const std::stop_token& stop);

    // The JVM ends unless it is asked to load within that time.
    bool idleFor(Seconds time);

    RunResult finish() { return m_jvm->finish(); }

private:
    bool send(char letter, Seconds time, std::string_view bytes);
    std::optional<ServerAnswer> answerWithin(Seconds time, const std::stop_token& stop);

    std::unique_ptr<Conversation> m_jvm;
};

// Jazzer takes seconds to start, so its JVMs are kept for a while after a replay.
class IdleServers {
public:
    std::unique_ptr<ReplayServer> take(const std::string& key); // null if there is none
    void keep(std::string key, std::unique_ptr<ReplayServer> server);

private:
    std::mutex m_mutex;
    std::vector<std::pair<std::string, std::unique_ptr<ReplayServer>>> m_servers; // oldest first
};

} // namespace assay
