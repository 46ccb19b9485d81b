// Figures as people read them.
#pragma once

#include <string>

namespace assay {

enum class Quantity { Count, Seconds, Bytes, Share, Real };

// `12,345`, `1 h 30 min`, `1.5 MiB`, `12.5%`, `0.0524`.
std::string quantityText(double value, Quantity quantity);

// For an axis, where `1.2M` stands for 1,200,000.
std::string shortQuantityText(double value, Quantity quantity);

} // namespace assay
