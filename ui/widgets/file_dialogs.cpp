#include "ui/widgets/file_dialogs.h"

#include "ui/theme/wording.h"

#include <QFileDialog>
#include <QUrl>

namespace assay::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title,
                        std::function<void(const std::vector<Path>&)> chosen)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
        std::vector<Path> paths;
        for (const QString& file : dialog->selectedFiles())
            paths.push_back(toPath(file));
        if (!paths.empty())
            chosen(paths);
    });
    return dialog;
}

auto withFirst(std::function<void(const Path&)> chosen)
{
    return [chosen = std::move(chosen)](const std::vector<Path>& paths) { chosen(paths.front()); };
}

} // namespace

void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 std::function<void(const std::vector<Path>&)> chosen)
{
    QFileDialog* dialog = makeDialog(parent, title, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setNameFilters({filter, QFileDialog::tr("All files (*)")});
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, std::function<void(const Path&)> chosen)
{
    QFileDialog* dialog = makeDialog(parent, title, withFirst(std::move(chosen)));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    std::function<void(const Path&)> chosen)
{
    QFileDialog* dialog = makeDialog(parent, title, withFirst(std::move(chosen)));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(suggestedName);
    dialog->open();
}

std::vector<Path> localPathsIn(const QMimeData& dropped)
{
    std::vector<Path> paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile())
            paths.push_back(toPath(url.toLocalFile()));
    }
    return paths;
}

} // namespace assay::ui
