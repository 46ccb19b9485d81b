#include "engine/api/behaviour.h"

namespace assay {

void Interval::narrow(const Interval& other)
{
    if (other.min)
        min = std::max(min.value_or(*other.min), *other.min);
    if (other.max)
        max = std::min(max.value_or(*other.max), *other.max);
}

void Interval::widen(const Interval& other)
{
    if (other.min)
        min = std::min(min.value_or(*other.min), *other.min);
    if (other.max)
        max = std::max(max.value_or(*other.max), *other.max);
}

// Checks may be on different paths, so a number is of use if any one of them lets it through.
void NumberLimits::add(const NumberLimits& other)
{
    asserted.narrow(other.asserted);
    enforced.widen(other.enforced);
    compared.widen(other.compared);
}

} // namespace assay
