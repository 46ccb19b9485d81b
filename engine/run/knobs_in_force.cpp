#include "engine/run/knobs_in_force.h"

#include "engine/run/lines.h"

#include <algorithm>

namespace assay {

bool usesSanitizer(const Knobs& knobs, std::string_view sanitizer)
{
    // One word may be a list: `address,undefined`.
    return std::ranges::any_of(knobs.sanitizers, [&](const std::string& word) {
        return contains("," + word + ",", "," + std::string(sanitizer) + ",");
    });
}

bool detectsLeaks(const Knobs& knobs)
{
    return knobs.detectLeaks && (usesSanitizer(knobs, "address") || usesSanitizer(knobs, "leak"));
}

int largestAllocationMb(const Knobs& knobs)
{
    return knobs.mallocLimitMb > 0 ? knobs.mallocLimitMb : knobs.rssLimitMb;
}

std::string undefinedChecksLeftOut(const Knobs& knobs)
{
    if (!usesSanitizer(knobs, "address") || !usesSanitizer(knobs, "undefined"))
        return {};
    std::string list;
    for (const char* check : {"alignment", "null", "object-size", "pointer-overflow"}) {
        if (!usesSanitizer(knobs, check))
            list.append(list.empty() ? "" : ",").append(check);
    }
    return list;
}

std::map<std::string, std::string> detectorEnvironment(const Knobs& knobs)
{
    // Naming frames in the target costs four times the crash itself, so it is done afterwards.
    const std::string common = "symbolize=0:handle_abort=1:handle_sigill=1:color=never:"
                               "allocator_may_return_null=1";
    const std::string leaks = knobs.detectLeaks ? ":detect_leaks=1" : ":detect_leaks=0";
    return {{"ASAN_OPTIONS", common + leaks},
            {"LSAN_OPTIONS", common + leaks},
            {"MSAN_OPTIONS", common},
            {"TSAN_OPTIONS", common + ":halt_on_error=1"},
            {"UBSAN_OPTIONS", common + ":print_stacktrace=1:report_error_type=1"}};
}

} // namespace assay
