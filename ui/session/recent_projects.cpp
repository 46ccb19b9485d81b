#include "ui/session/recent_projects.h"

#include "ui/theme/wording.h"

#include <QSettings>

namespace assay::ui {
namespace {

constexpr auto recentKey = "recentProjects";
constexpr int mostKept = 6;

QStringList recentWithout(const Path& folder)
{
    QStringList folders = QSettings().value(recentKey).toStringList();
    folders.removeAll(pathText(folder));
    return folders;
}

} // namespace

std::vector<Path> recentProjects()
{
    std::vector<Path> folders;
    for (const QString& folder : recentWithout({}))
        folders.push_back(toPath(folder));
    return folders;
}

void rememberProject(const Path& folder)
{
    QSettings().setValue(recentKey, QStringList(pathText(folder)) +
                                        recentWithout(folder).mid(0, mostKept - 1));
}

void forgetProject(const Path& folder)
{
    QSettings().setValue(recentKey, recentWithout(folder));
}

} // namespace assay::ui
