#include "engine/ladder/ceiling.h"

#include "model/message/texts/ladder.def"

namespace assay {
namespace {

struct Trust {
    int rung;
    Sentence<2> why;
};

constexpr Trust full{fullCeiling, text::ceilingFull};
constexpr Trust sanitizerLimited{4, text::ceilingSanitizers};
constexpr Trust instrumentationLimited{3, text::ceilingInstrumentation};
constexpr Trust reachabilityOnly{2, text::ceilingReachability};
constexpr Trust unknown{2, text::ceilingUnknown};

// The first whose name the platform's id starts with.
constexpr std::pair<std::string_view, Trust> platforms[] = {
    {"linux-", full},
    {"windows-arm64", instrumentationLimited},
    {"windows-", sanitizerLimited},
    {"macos-arm64e", instrumentationLimited},
    {"macos-", full},
    {"jvm-graalvm", sanitizerLimited},
    {"jvm-", full},
    {"android-arm64-device", sanitizerLimited},
    {"android-armv7-device", sanitizerLimited},
    {"android-", full},
    {"ios-arm64-device", reachabilityOnly},
    {"ios-", full},
    {"ipados-", reachabilityOnly},
    {"tvos-", reachabilityOnly},
};

} // namespace

RungCeiling ceilingOf(std::string_view platform)
{
    const auto* row = std::ranges::find_if(
        platforms, [&](const auto& each) { return platform.starts_with(each.first); });
    const Trust& trust = row == std::end(platforms) ? unknown : row->second;
    return {trust.rung, trust.why(platform, trust.rung)};
}

} // namespace assay
