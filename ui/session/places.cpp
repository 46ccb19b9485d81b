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

} // namespace assay::ui
