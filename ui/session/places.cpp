#include "ui/session/places.h"

#include "engine/project/file_name.h"
#include "ui/theme/wording.h"

#include <QDir>
#include <QStandardPaths>

namespace assay::ui {

Path dataFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "assay";
}

Path defaultProjectFolder(const QString& targetName)
{
    const std::string name = targetName.isEmpty() ? "NAME" : targetName.toStdString();
    return toPath(QDir::homePath()) / "Assay" / safeFileName(name);
}

Path folderAround(const Target& target)
{
    std::vector<Path> files(target.sources.begin(), target.sources.end());
    std::ranges::copy_if(target.publicHeaders, std::back_inserter(files),
                         [](const Path& header) { return header.is_absolute(); });
    Path folder = files.empty() ? Path() : files.front().parent_path();
    for (const Path& file : files) {
        while (std::ranges::mismatch(folder, file).in1 != folder.end() &&
               folder.has_relative_path())
            folder = folder.parent_path();
    }
    return folder;
}

Path checkoutAround(const Path& folder)
{
    for (Path top = folder; top.has_relative_path(); top = top.parent_path()) {
        if (isThere(top / ".git"))
            return top;
    }
    return folder;
}

bool isProject(const Path& folder)
{
    std::error_code unreadable;
    return std::filesystem::exists(folder / projectFileName, unreadable);
}

std::optional<Path> projectAround(const Path& file)
{
    for (Path folder = absolutePath(file); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (isProject(folder))
            return folder;
    }
    return std::nullopt;
}

} // namespace assay::ui
