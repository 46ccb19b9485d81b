#include "engine/batch/budget.h"

#include <algorithm>

namespace assay {
namespace {

constexpr double shippingShare = 0.05;
constexpr double longestShipping = 3;
constexpr double costlyGatesShare = 0.15;
constexpr double longestCostlyGates = 120;

} // namespace

Budget::Budget(double seconds, const std::stop_token& cancel)
    : m_seconds(seconds),
      m_deadline(Seconds(seconds - std::min(longestShipping, seconds * shippingShare)), cancel)
{
}

double Budget::forCostlyGates() const
{
    return std::min(longestCostlyGates, m_seconds * costlyGatesShare);
}

} // namespace assay
