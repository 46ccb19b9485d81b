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
