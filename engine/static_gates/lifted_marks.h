// The markers on a call that was lifted from a harness's source. They carry what the source shows
// and a plan's values cannot say. No producer of plans sets them.
#pragma once

#include <string>

namespace assay::mark {

inline constexpr std::string_view lifted = "__lifted"; // its sizes are judged by these marks alone
inline constexpr std::string_view neverReturns = "__never_returns";
inline constexpr std::string_view withoutInput = "__without_input"; // at most its length arrives
inline constexpr std::string_view drained = "__drained"; // it takes input when none is left

// Each of these is followed by a colon and a parameter.
inline constexpr std::string_view nulled = "__nulled"; // NULL since its resource was destroyed
inline constexpr std::string_view unset = "__unset";
inline constexpr std::string_view unsetSize = "__unset_size"; // the address of a size with no value
inline constexpr std::string_view exceeds = "__exceeds";      // and a space and its buffer

inline std::string of(std::string_view mark, const std::string& subject)
{
    return std::string(mark) + ":" + subject;
}

} // namespace assay::mark
