// How the user names files: dialogs that leave the window running, and drops.
#pragma once

#include "model/file/files.h"

#include <QMimeData>
#include <QWidget>

#include <functional>
#include <vector>

namespace assay::ui {

// Each returns at once, and calls `chosen` only if the user chooses.
void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 std::function<void(const std::vector<Path>&)> chosen);
void askForFolder(QWidget* parent, const QString& title, std::function<void(const Path&)> chosen);
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    std::function<void(const Path&)> chosen);

std::vector<Path> localPathsIn(const QMimeData& dropped);

} // namespace assay::ui
