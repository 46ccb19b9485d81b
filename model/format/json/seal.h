// A seal is a document's last key. It holds a digest of all the others, which says whether anything
// has changed, and a short digest of each part, which says what.
#pragma once

#include "model/format/json/json_text.h"

#include <vector>

namespace assay {

inline constexpr std::string_view sealKey = "seal";

// The same for equal values, however they were written: keys sorted, no spaces, 2.0 as 2.
std::string canonicalJson(const nlohmann::json& json);

// As jsonText, with a seal added or replaced.
std::string sealedText(Json document);

struct Alteration {
    enum class Kind { Changed, Added, Removed };

    Kind kind{};
    std::string pointer;

    bool operator==(const Alteration&) const = default;
};

// None if the document is as it was sealed. It must be an object.
std::vector<Alteration> alterationsIn(const nlohmann::json& document);

// Down to single values.
std::vector<Alteration> alterationsBetween(const nlohmann::json& original,
                                           const nlohmann::json& present);

} // namespace assay
