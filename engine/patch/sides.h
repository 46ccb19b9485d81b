// The two sides of a patch.
#pragma once

#include <array>

namespace assay::patch {

enum class Side { Before, After };

inline constexpr std::array bothSides{Side::Before, Side::After};

template <class Value>
struct Sided {
    Value before{};
    Value after{};

    Value& operator[](Side side) { return side == Side::Before ? before : after; }
    const Value& operator[](Side side) const { return side == Side::Before ? before : after; }
};

} // namespace assay::patch
