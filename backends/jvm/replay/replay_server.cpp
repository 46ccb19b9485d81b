#include "backends/jvm/replay/replay_server.h"

#include "engine/jobs/parallel.h"

#include <cmath>
#include <sstream>

namespace assay {
namespace {

constexpr std::string_view answerOpening = "assay-answer ";
constexpr std::size_t answerLineBytes = 62; // after its opening
constexpr std::size_t largestAnswerBytes = 64 * mebibyte;

constexpr Seconds timeToLoad{120}; // a JVM's start on a busy machine included
constexpr Seconds timeToAnswer{20};
constexpr Seconds longestIdle{60};

void appendJavaInt(std::string& bytes, std::uint32_t number)
{
    for (const unsigned shift : {24U, 16U, 8U, 0U})
        bytes += static_cast<char>(number >> shift);
}

} // namespace

std::optional<ServerAnswer> ReplayServer::load(const std::string& harnessClass,
                                               const std::vector<Path>& classPath,
                                               const std::stop_token& stop)
{
    std::string lines = harnessClass;
    for (const Path& entry : classPath)
        lines += "\n" + entry.string();
    return send('L', timeToLoad, lines) ? answerWithin(timeToLoad, stop) : std::nullopt;
}

std::optional<ServerAnswer> ReplayServer::run(std::string_view input, Seconds time, bool withEdges,
                                              const std::stop_token& stop)
{
    constexpr Seconds week{7 * 24 * 3600};
    time = time > Seconds() ? std::min(time, week) : week;
    return send(withEdges ? 'E' : 'R', time, input) ? answerWithin(time, stop) : std::nullopt;
}

bool ReplayServer::idleFor(Seconds time)
{
    return send('I', time, {});
}

bool ReplayServer::send(char letter, Seconds time, std::string_view bytes)
{
    std::string request(1, letter);
    appendJavaInt(request, static_cast<std::uint32_t>(std::ceil(time.count() * 1000)));
    appendJavaInt(request, static_cast<std::uint32_t>(bytes.size()));
    return m_jvm->send(request.append(bytes), timeToLoad);
}

std::optional<ServerAnswer> ReplayServer::answerWithin(Seconds time, const std::stop_token& stop)
{
    // Native code may have printed something first.
    const auto deadline = std::chrono::steady_clock::now() + time + timeToAnswer;
    for (std::string seen; seen != answerOpening;) {
        seen.erase(0, seen.find(answerOpening.front(), 1));
        const Seconds left = deadline - std::chrono::steady_clock::now();
        const auto more = m_jvm->receive(answerOpening.size() - seen.size(), left, stop);
        if (!more)
            return std::nullopt;
        seen += *more;
    }

    std::istringstream line(m_jvm->receive(answerLineBytes, timeToAnswer, stop).value_or(""));
    char letter = 0;
    std::int64_t nanoseconds = 0;
    std::int64_t allocated = 0;
    std::size_t reportBytes = 0;
    std::size_t edgeBytes = 0;
    if (!(line >> letter >> nanoseconds >> allocated >> reportBytes >> edgeBytes) ||
        reportBytes + edgeBytes > largestAnswerBytes)
        return std::nullopt;
    const auto rest = m_jvm->receive(reportBytes + edgeBytes, timeToAnswer, stop);
    if (!rest)
        return std::nullopt;

    ServerAnswer answer{
        static_cast<ServerAnswer::Outcome>(letter), std::chrono::nanoseconds(nanoseconds),
        allocated < 0 ? std::nullopt : std::optional(allocated), rest->substr(0, reportBytes)};
    std::istringstream edges(rest->substr(reportBytes));
    for (CoveredEdge edge; edges >> edge.function >> edge.index;)
        answer.edges.push_back(edge);
    std::ranges::sort(answer.edges);
    return answer;
}

std::unique_ptr<ReplayServer> IdleServers::take(const std::string& key)
{
    const std::scoped_lock lock(m_mutex);
    const auto found =
        std::ranges::find_if(m_servers, [&](const auto& idle) { return idle.first == key; });
    if (found == m_servers.end())
        return nullptr;
    std::unique_ptr<ReplayServer> server = std::move(found->second);
    m_servers.erase(found);
    return server;
}

void IdleServers::keep(std::string key, std::unique_ptr<ReplayServer> server)
{
    if (!server->idleFor(longestIdle))
        return;
    const std::scoped_lock lock(m_mutex);
    if (std::ssize(m_servers) > workerCount(0))
        m_servers.erase(m_servers.begin());
    m_servers.emplace_back(std::move(key), std::move(server));
}

} // namespace assay
