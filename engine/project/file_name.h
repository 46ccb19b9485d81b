// The names of files in a project folder.
#pragma once

#include <string>
#include <string_view>

namespace assay {

// A folder that holds this file is a project.
inline constexpr std::string_view projectFileName = "project.sqlite";

// Short, and with no separator, leading dot or shell character. A name that had to be changed ends
// in part of its digest, so that different names stay different.
std::string safeFileName(std::string_view name);

} // namespace assay
