#include "engine/jobs/parallel.h"

#include "model/message/error.h"

#include <atomic>
#include <exception>
#include <thread>

namespace assay {

int workerCount(int requested)
{
    return requested > 0 ? requested
                         : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void inParallel(std::size_t count, int workers, const std::stop_token& stop,
                const std::function<void(std::size_t, const std::stop_token&)>& work)
{
    std::stop_source abandon;
    const std::stop_callback forward(stop, [&] { abandon.request_stop(); });
    std::atomic<std::size_t> next = 0;
    std::exception_ptr firstFailure;

    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count && !abandon.stop_requested();
                 index = next++)
                work(index, abandon.get_token());
        } catch (...) {
            if (abandon.request_stop())
                firstFailure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> others;
        const auto threads = std::min(count, static_cast<std::size_t>(workerCount(workers)));
        for (std::size_t started = 1; started < threads; ++started)
            others.emplace_back(drain);
        drain();
    }
    if (firstFailure)
        std::rethrow_exception(firstFailure);
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace assay
