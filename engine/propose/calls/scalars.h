// Which numbers a parameter or a field may be given.
#pragma once

#include "engine/propose/calls/needs.h"

namespace assay {

// Images that a harness makes up are at most this wide and high, and their rows this far apart.
inline constexpr std::int64_t largestDimension = 40;
inline constexpr std::int64_t rowStride = 8 * largestDimension;

// `width` and `height` themselves are shared, so that a canvas and its frames agree.
need::Scalar dimension(const std::string& name);

std::variant<Need, Message> needOfScalar(const Library& library, const Function& function,
                                         const Parameter& parameter, Trust trust);

// None for a field that says how large some memory is, or that is the library's own business.
std::optional<need::Scalar> needOfField(const Library& library, const Record& record,
                                        const Parameter& field);

// The header's own version string, for a parameter that asks for it.
std::optional<Value> versionText(const Library& library, const Parameter& parameter);

} // namespace assay
