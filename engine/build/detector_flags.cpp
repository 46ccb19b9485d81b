#include "engine/build/detector_flags.h"

#include "engine/run/knobs_in_force.h"

#include <algorithm>
#include <iterator>

namespace assay {

std::vector<std::string> sanitizerFlags(const Flavour& flavour)
{
    std::vector<std::string> flags;
    for (const std::string& sanitizer : flavour.sanitizers)
        flags.push_back("-fsanitize=" + sanitizer);
    const std::string leftOut = undefinedChecksLeftOut({.sanitizers = flavour.sanitizers});
    if (!leftOut.empty())
        flags.push_back("-fno-sanitize=" + leftOut);
    return flags;
}

std::vector<std::string> scriptDetectorFlags(const Knobs& knobs)
{
    std::vector<std::string> flags{"-g", "-fno-omit-frame-pointer"};
    if (!knobs.optimisation.empty())
        flags.push_back(knobs.optimisation);
    std::ranges::copy(sanitizerFlags(Flavour::of(knobs)), std::back_inserter(flags));
    return flags;
}

} // namespace assay
