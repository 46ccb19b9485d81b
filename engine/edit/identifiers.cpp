#include "engine/edit/identifiers.h"

#include "model/text/characters.h"

#include <fmt/ranges.h>

namespace assay {

bool isIdentifier(std::string_view id)
{
    return !id.empty() && (id.front() < '0' || id.front() > '9') &&
           std::ranges::all_of(id, isWordCharacter);
}

std::string idFor(const Plan& plan, std::string_view wish, std::string_view fallback)
{
    const std::string id =
        isIdentifier(wish) ? std::string(wish) : fmt::to_string(fmt::join(wordsOfName(wish), "_"));
    return plan.freshId(isIdentifier(id) ? id : std::string(fallback));
}

} // namespace assay
