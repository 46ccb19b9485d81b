#include "model/text/quantities.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <fmt/format.h>
#include <string_view>
#include <utility>

namespace assay {
namespace {

// A median may end in a half, which is kept.
std::string countText(double value)
{
    std::string text = fmt::format("{:.1f}", std::abs(value));
    for (std::size_t at = text.size() - 2; at > 3; at -= 3)
        text.insert(at - 3, ",");
    if (text.ends_with(".0"))
        text.resize(text.size() - 2);
    return value < 0 ? "-" + text : text;
}

// In its two largest units.
std::string durationText(double seconds)
{
    if (seconds < 10)
        return fmt::format("{:.2g} s", seconds);
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 4> units{
        {{86400, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}}};
    const std::int64_t whole = std::llround(std::min(seconds, 1e15));
    std::size_t index = whole < 2 * units.front().first ? 1 : 0;
    while (whole < units.at(index).first)
        ++index;
    const auto [size, name] = units.at(index);
    std::string text = fmt::format("{} {}", whole / size, name);
    if (size > 1) {
        const auto [smaller, smallerName] = units.at(index + 1);
        if (const std::int64_t rest = whole % size / smaller; rest > 0)
            text += fmt::format(" {} {}", rest, smallerName);
    }
    return text;
}

std::string scaledText(double value, double step, const std::array<std::string_view, 5>& suffixes)
{
    std::size_t index = 0;
    for (; std::abs(value) >= step && index + 1 < suffixes.size(); ++index)
        value /= step;
    return fmt::format("{:.4g}{}", value, suffixes.at(index));
}

} // namespace

std::string quantityText(double value, Quantity quantity)
{
    switch (quantity) {
    case Quantity::Count:
        return countText(value);
    case Quantity::Seconds:
        return durationText(value);
    case Quantity::Bytes:
        return scaledText(value, 1024, {" B", " KiB", " MiB", " GiB", " TiB"});
    case Quantity::Share:
        return fmt::format("{:.3g}%", value * 100);
    case Quantity::Real:
        break;
    }
    return std::abs(value) >= 100 ? countText(value) : fmt::format("{:.3g}", value);
}

std::string shortQuantityText(double value, Quantity quantity)
{
    const bool isPlain = quantity == Quantity::Count || quantity == Quantity::Real;
    if (isPlain && std::abs(value) >= 1e6)
        return scaledText(value, 1000, {"", "k", "M", "G", "T"});
    return quantity == Quantity::Real && std::abs(value) < 100 ? fmt::format("{:.5g}", value)
                                                               : quantityText(value, quantity);
}

} // namespace assay
