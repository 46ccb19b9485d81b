#include "model/file/digest_list.h"

#include <sstream>

namespace assay {

std::string digestListOf(const std::vector<FileDigest>& files)
{
    std::string list;
    for (const FileDigest& file : files)
        list += file.sha256 + "  " + file.path + "\n";
    return list;
}

std::vector<FileDigest> readDigestList(const Path& list)
{
    constexpr std::size_t digestLength = 64;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(list, ignored))
        return {};
    std::vector<FileDigest> files;
    std::istringstream lines(readText(list));
    for (std::string line; std::getline(lines, line) && line.size() > digestLength + 2;) {
        const Path file = Path(line.substr(digestLength + 2)).lexically_normal();
        if (file.is_relative() && *file.begin() != "..")
            files.push_back({file.string(), line.substr(0, digestLength)});
    }
    return files;
}

} // namespace assay
