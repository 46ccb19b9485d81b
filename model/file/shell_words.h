// Words to and from POSIX shell text, so that a user's path stays data in a command.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

std::string shellQuoted(std::string_view word);
std::string shellLine(const std::vector<std::string>& words);

// Honours quotes and backslashes, and expands nothing.
std::vector<std::string> splitShellLine(std::string_view line);

} // namespace assay
