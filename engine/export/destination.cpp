#include "engine/export/destination.h"

#include "engine/build/evidence.h"
#include "model/file/digest.h"
#include "model/file/digest_list.h"
#include "model/message/error.h"
#include "model/message/texts/export.def"

#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

// Its own name, so that a user's SHA256SUMS never passes for the record of an earlier export.
constexpr std::string_view exportListName = "EXPORT.sha256";

constexpr fs::perms mayRun = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;

using Names = std::set<Path>;

// A link would lead the export out of its folder.
std::optional<Path> obstacleOnTheWay(const Path& folder, const Path& name)
{
    std::error_code ignored;
    Path way = folder;
    for (const Path& part : name.parent_path()) {
        way /= part;
        if (isTaken(way) && !fs::is_directory(fs::symlink_status(way, ignored)))
            return way;
    }
    return std::nullopt;
}

bool holds(const Path& file, const std::string& digest)
{
    std::error_code ignored;
    return !fs::is_symlink(file, ignored) && digestOfFile(file) == digest;
}

// Those that nobody has changed since.
Names filesOfEarlierExport(const Path& folder)
{
    Names unchanged;
    for (const FileDigest& file : readDigestList(folder / exportListName)) {
        if (!obstacleOnTheWay(folder, file.path) && holds(folder / file.path, file.sha256))
            unchanged.insert(file.path);
    }
    return unchanged;
}

void checkRoom(const Path& folder, const ExportedFile& file, const Names& earlier)
{
    std::optional<Path> obstacle = obstacleOnTheWay(folder, file.name);
    const Path path = folder / file.name;
    if (!obstacle && isTaken(path) && !earlier.contains(file.name) &&
        !holds(path, sha256(file.bytes)))
        obstacle = path;
    if (obstacle)
        throw Error(ErrorKind::BadInput, text::exportFileInTheWay(*obstacle));
}

void removeWithEmptiedFolders(const Path& folder, Path name)
{
    std::error_code notEmpty;
    while (!name.empty() && fs::remove(folder / name, notEmpty))
        name = name.parent_path();
}

} // namespace

void checkExportFile(const Path& file, const std::vector<Path>& madeFrom)
{
    std::error_code ignored;
    if (fs::is_directory(file, ignored))
        throw Error(ErrorKind::BadInput, text::exportNeedsFile(file));
    for (const Path& source : madeFrom) {
        if (fs::equivalent(file, source, ignored))
            throw Error(ErrorKind::BadInput, text::exportOverItsSource(file));
    }
}

void writeExportFile(const Path& file, std::string_view bytes, const std::vector<Path>& madeFrom)
{
    checkExportFile(file, madeFrom);
    writeFile(file, bytes);
}

std::vector<Path> writeExportFolder(const Path& folder, const std::vector<ExportedFile>& files)
{
    std::error_code ignored;
    if (isTaken(folder) && !fs::is_directory(folder, ignored))
        throw Error(ErrorKind::BadInput, text::exportNeedsFolder(folder));
    Names earlier = filesOfEarlierExport(folder);
    std::vector<FileDigest> listed;
    for (const ExportedFile& file : files) {
        checkRoom(folder, file, earlier);
        listed.push_back({file.name.string(), sha256(file.bytes)});
    }

    std::vector<Path> written;
    for (const ExportedFile& file : files) {
        writeFile(written.emplace_back(absolutePath(folder / file.name)), file.bytes);
        if (file.executable)
            fs::permissions(written.back(), mayRun, fs::perm_options::add, ignored);
        earlier.erase(file.name);
    }
    for (const Path& name : earlier)
        removeWithEmptiedFolders(folder, name);
    writeFile(written.emplace_back(absolutePath(folder / exportListName)), digestListOf(listed));
    return written;
}

} // namespace assay
