#include "engine/minimise/minimise_crash.h"

#include "engine/jobs/parallel.h"
#include "engine/minimise/speculation.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace assay {
namespace {

// A candidate that runs this much longer than the crash did has most likely begun to hang.
constexpr double slowestFactor = 50;
constexpr Seconds leastTime{2};

// Stops with the job, or when the budget is spent.
class Allowance {
public:
    Allowance(const std::stop_token& stop, std::optional<Seconds> budget)
        : m_forward(stop, [this] { m_source.request_stop(); })
    {
        if (budget)
            m_timer = std::jthread([this, budget](const std::stop_token& done) {
                std::mutex mutex;
                std::unique_lock lock(mutex);
                std::condition_variable_any().wait_for(lock, done, *budget, [] { return false; });
                m_source.request_stop();
            });
    }

    std::stop_token token() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
    std::stop_callback<std::function<void()>> m_forward;
    std::jthread m_timer;
};

} // namespace

MinimisedCrash minimiseCrash(const Replayer& replayer, const CrashToMinimise& crash, const Job& job)
{
    const int workers = workerCount(crash.workers);
    std::vector<std::unique_ptr<ReplaySession>> sessions(static_cast<std::size_t>(workers));
    std::ranges::generate(sessions, [&] { return replayer.open(crash.target); });

    std::atomic<Seconds> time = crash.options.time;
    std::once_flag timed;
    const auto passes = [&](std::size_t worker, std::span<const std::string_view> pieces,
                            const std::stop_token& unwanted) {
        ReplayOptions options = crash.options;
        options.time = time;
        const Replayed run = sessions[worker]->runJoined(pieces, options, unwanted);
        if (run.reports.empty() || !crash.hasSameFault(run))
            return false;
        std::call_once(timed, [&] {
            time = std::min(crash.options.time, std::max(leastTime, slowestFactor * run.elapsed));
        });
        return true;
    };

    const Allowance allowance(job.stop, crash.budget);
    const Shrunk shrunk =
        shrink(crash.input, {.passes = passes, .bisection = {.stable = true}, .workers = workers},
               allowance.token());
    // A sandbox takes as long to end as several tests take to run.
    inParallel(sessions.size(), workers, {},
               [&](std::size_t worker, const std::stop_token&) { sessions[worker].reset(); });
    const bool reproduced = shrunk.anyPassed && shrunk.conclusion != Conclusion::OriginalFails;
    return {.input = reproduced ? shrunk.best.bytes() : std::string(crash.input),
            .reproduced = reproduced,
            .finished = shrunk.conclusion != Conclusion::Stopped,
            .testsRun = shrunk.testsRun};
}

} // namespace assay
