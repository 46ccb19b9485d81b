#include "engine/build/evidence.h"

#include "model/file/digest.h"
#include "model/message/error.h"

#include <algorithm>

namespace assay {

std::optional<std::string> digestOfFile(const Path& file)
{
    try {
        return sha256(readBytes(file, 1024 * mebibyte));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::string keyOf(std::vector<std::string> settings, const std::vector<FileDigest>& files)
{
    for (const FileDigest& file : files)
        settings.push_back(file.sha256);
    return sha256OfParts(settings);
}

std::vector<FileDigest> sortedByPath(std::vector<FileDigest> files)
{
    std::ranges::sort(files, {}, &FileDigest::path);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

} // namespace assay
