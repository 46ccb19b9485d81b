#include "app/cli/syntax/study_arguments.h"

#include "engine/statistics/number_file.h"
#include "model/message/texts/statistics.def"

namespace assay::cli {
namespace {

double fractionIn(const std::string& flag, const std::string& given)
{
    const std::optional<double> number = numberIn(given);
    if (!number || *number < 0 || *number > 1)
        throw badNumber(flag, given, "0", "1");
    return *number;
}

// Plain seconds, or a number and a unit: `90m`, `24h`.
double secondsIn(const std::string& flag, const std::string& given)
{
    constexpr std::array<double, 4> lengths{1, 60, 3600, 86400};
    const std::size_t unit =
        given.empty() ? std::string::npos : std::string_view("smhd").find(given.back());
    const bool hasUnit = unit != std::string::npos;
    const std::optional<double> number =
        numberIn(given.substr(0, given.size() - (hasUnit ? 1 : 0)));
    if (!number || *number < 0 || *number > 1e9)
        throw Error(ErrorKind::BadInput, text::saturationBadTime(flag, given));
    return *number * (hasUnit ? lengths.at(unit) : 1);
}

} // namespace

Take intoPaths(std::vector<Path>& paths)
{
    return [&paths](const std::string& given) { paths.emplace_back(given); };
}

std::vector<Flag> comparisonFlags(StudyOptions& options)
{
    const auto takeYardstick = [&options](const std::string& given) {
        const std::optional<Yardstick> yardstick = fromWord<Yardstick>(given);
        if (!yardstick)
            throw Error(ErrorKind::BadInput, text::compareBadYardstick(given));
        options.yardstick = *yardstick;
    };
    return {{"--by", "WHAT", text::helpCompareBy(), takeYardstick},
            {"--alpha", "P", text::helpCompareAlpha(), [&options](const std::string& given) {
                 options.alpha = fractionIn("--alpha", given);
             }}};
}

std::vector<Flag> ruleFlags(std::optional<double>& warmUpSeconds,
                            std::map<StoppingRule, double>& thresholds)
{
    const auto threshold = [&](const std::string& flag, const std::string& value, Message help,
                               StoppingRule rule) -> Flag {
        const auto read = value == "TIME" ? secondsIn : fractionIn;
        return {flag, value, std::move(help), [=, &thresholds](const std::string& given) {
                    thresholds[rule] = read(flag, given);
                }};
    };
    return {{"--warm-up", "TIME", text::helpSaturationWarmUp(),
             [&warmUpSeconds](const std::string& given) {
                 warmUpSeconds = secondsIn("--warm-up", given);
             }},
            threshold("--mad", "MAD", text::helpSaturationMad(), StoppingRule::Benford),
            threshold("--coverage-plateau", "TIME", text::helpSaturationPlateau(),
                      StoppingRule::CoveragePlateau),
            threshold("--crash-plateau", "TIME", text::helpSaturationCrashPlateau(),
                      StoppingRule::CrashPlateau),
            threshold("--risk", "CHANCE", text::helpSaturationRisk(), StoppingRule::ResidualRisk)};
}

} // namespace assay::cli
