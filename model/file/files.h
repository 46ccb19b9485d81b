// Reads and writes whole files, with errors that are written for the user.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace assay {

using Path = std::filesystem::path;

inline constexpr std::size_t mebibyte = std::size_t{1024} * 1024;

std::string readBytes(const Path& file, std::size_t maxBytes = 256 * mebibyte);

// Gives UTF-8 with no byte order mark, whether the file is UTF-8, UTF-16 or Latin-1.
std::string readText(const Path& file, std::size_t maxBytes = 256 * mebibyte);
std::string decodeText(std::string bytes);

// Makes the folders on the way. A reader, or a kill, sees the old file or the new one, whole.
void writeFile(const Path& file, std::string_view bytes);
void makeFolder(const Path& folder);

bool isThere(const Path& path); // false too if that cannot be told
bool isTaken(const Path& path); // true of a broken link as well

// Absolute and without `.`, `..` or a trailing slash. Links are not followed.
Path absolutePath(const Path& path);

// A private folder that is removed, with all it holds, when its owner goes.
class ScratchFolder {
public:
    explicit ScratchFolder(const Path& parent = std::filesystem::temp_directory_path());
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const Path& path() const { return m_path; }
    Path operator/(const Path& name) const { return m_path / name; }

private:
    Path m_path;
};

} // namespace assay
