// Spreads independent pieces of a job over threads.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace assay {

// `requested` if it is positive, else the number of cores.
int workerCount(int requested);

// Calls work(0) to work(count - 1), started in that order. The first exception stops the others
// through their token and is thrown again here; a stop from outside throws Cancelled.
void inParallel(std::size_t count, int workers, const std::stop_token& stop,
                const std::function<void(std::size_t, const std::stop_token&)>& work);

} // namespace assay
