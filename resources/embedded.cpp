#include "resources/embedded.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace assay {

std::string_view embeddedFile(std::string_view name)
{
    const auto files = embeddedFiles();
    const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
    if (found == files.end())
        throw std::out_of_range("no embedded file " + std::string(name));
    return found->bytes;
}

} // namespace assay
