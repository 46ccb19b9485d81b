#include "ui/session/places.h"

#include "ui/theme/wording.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace assay::ui {

Path dataFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "assay";
}

Path defaultProjectFolder(const QString& targetName)
{
    static const QRegularExpression unfit(R"([^\w+-]+)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    const QString name = QString(targetName).replace(unfit, "_");
    return toPath(QDir::homePath()) / "Assay" / toPath(name.isEmpty() ? "project" : name);
}

} // namespace assay::ui
