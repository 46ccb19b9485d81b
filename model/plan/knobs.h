// The limits and detectors that a harness is built and run with.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

struct Knobs {
    std::uint64_t maxLength = 65536; // 0: no limit
    std::uint64_t minLength = 0;
    int timeoutSeconds = 25;
    int rssLimitMb = 2048;
    int mallocLimitMb = 0;                                       // 0: the same as rssLimitMb
    std::vector<std::string> sanitizers{"address", "undefined"}; // words of -fsanitize=
    bool detectLeaks = true;
    std::string optimisation = "-O1";

    bool operator==(const Knobs&) const = default;
};

} // namespace assay
