// What the build files switch off, project by project, beside the line that does it.
#pragma once

#include "engine/audit/bounds/bounds.h"

#include <QStackedWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace assay::ui {

class AuditBook;
class EmptyState;
class FilePane;

class BoundsPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit BoundsPage(AuditBook& book);

    void setFilter(const QString& text);

Q_SIGNALS:
    void harnessRequested(const std::string& file);

private:
    void present();
    void addProject(const ProjectBounds& project);
    void showLine(const QTreeWidgetItem* row);

    AuditBook& m_book;
    EmptyState* m_empty;
    QTreeWidget* m_list;
    FilePane* m_file;
};

} // namespace assay::ui
