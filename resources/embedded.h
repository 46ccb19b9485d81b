// The files under resources/ that are compiled into the programs, so that these run from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace assay {

struct EmbeddedFile {
    std::string_view name; // relative to resources/: `runtime/driver.c`
    std::string_view bytes;
};

std::span<const EmbeddedFile> embeddedFiles();

// Throws std::out_of_range if there is none of that name.
std::string_view embeddedFile(std::string_view name);

} // namespace assay
