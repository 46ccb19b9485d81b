#include "model/finding/finding.h"

#include <charconv>
#include <ctime>
#include <fmt/chrono.h>

namespace assay {

std::string labelOf(FindingId id)
{
    return fmt::format("F-{:04}", id);
}

std::optional<FindingId> findingIdIn(std::string_view word)
{
    if (word.starts_with("F-") || word.starts_with("f-"))
        word.remove_prefix(2);
    FindingId id = 0;
    const char* last = word.data() + word.size();
    const auto [end, problem] = std::from_chars(word.data(), last, id);
    if (problem != std::errc() || end != last || id < 1)
        return std::nullopt;
    return id;
}

std::string timeNow()
{
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

std::optional<std::string> Finding::bestInput() const
{
    if (minimised)
        return minimised->kept;
    if (inputs.empty() || inputs.front().isLog)
        return std::nullopt;
    return inputs.front().kept;
}

} // namespace assay
