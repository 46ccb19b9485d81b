// What every piece of long work is handed: a way to be stopped, and a place to say how it is going.
#pragma once

#include "model/message/error.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <variant>

namespace assay {

namespace progress {
struct Stage {
    Message doing;
    std::optional<double> fraction; // of the whole job, when that is known
};
struct Note { // a line for the log
    Message text;
};
struct TargetStored { // its API model is in the project
    std::int64_t target = 0;
};
struct PlansStored { // these plans, or new evidence on them, are in the project
    std::vector<std::int64_t> plans;
};
} // namespace progress

using Progress =
    std::variant<progress::Stage, progress::Note, progress::TargetStored, progress::PlansStored>;

// The sink is called from any of the job's threads, and may be called from two at once.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> sink;

    void report(const Progress& progress) const
    {
        if (sink)
            sink(progress);
    }

    void stage(Message doing, std::optional<double> fraction = {}) const
    {
        report(progress::Stage{std::move(doing), fraction});
    }

    void throwIfCancelled() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }
};

} // namespace assay
