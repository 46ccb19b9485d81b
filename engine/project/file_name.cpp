#include "engine/project/file_name.h"

#include "model/file/digest.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay {

std::string safeFileName(std::string_view name)
{
    constexpr std::size_t longest = 100;
    constexpr std::size_t digestDigits = 12;
    const auto isUnsafe = [](char letter) {
        return !isWordCharacter(letter) && letter != '-' && letter != '.' && letter != '+';
    };

    std::string safe(name.substr(0, longest));
    std::ranges::replace_if(safe, isUnsafe, '_');
    if (safe.empty() || safe.front() == '.' || safe.front() == '-')
        safe.insert(0, "_");
    return safe == name ? safe : safe + "-" + sha256(name).substr(0, digestDigits);
}

} // namespace assay
