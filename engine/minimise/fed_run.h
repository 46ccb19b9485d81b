// Minimises a file, and writes all that happens to a live feed.
#pragma once

#include "engine/minimise/minimise_file.h"

namespace assay {

struct MonitorFeed {
    std::function<void(std::string_view lines)> write; // from any thread
    std::function<std::string(const Message&)> inWords;
};

// The feed gets its ending even when this throws.
MinimisedFile minimiseWithFeed(const MinimiseRequest& request, const Backends& backends,
                               const Job& job, const MonitorFeed& feed,
                               const std::function<void(const Message&)>& onWarning = {});

} // namespace assay
