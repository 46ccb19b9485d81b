// Takes apart the text that programs print.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace assay {

std::vector<std::string_view> linesOf(std::string_view text);

bool contains(std::string_view text, std::string_view part);
bool containsAny(std::string_view text, std::span<const std::string_view> parts);
bool startsWithAny(std::string_view text, std::span<const std::string_view> prefixes);
bool isAnyOf(std::string_view text, std::span<const std::string_view> candidates);

// What follows the first `marker`; none if there is no such marker.
std::optional<std::string_view> textAfter(std::string_view text, std::string_view marker);

// The number that follows the first `marker`, after any spaces.
std::optional<std::uint64_t> numberAfter(std::string_view text, std::string_view marker,
                                         int base = 10);

} // namespace assay
