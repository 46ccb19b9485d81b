#include "ui/window/view.h"

#include <QTabWidget>

namespace assay::ui {

View::View(const QString& id, const QString& title, QWidget* parent) : QMainWindow(parent)
{
    setWindowFlags(Qt::Widget);
    setObjectName(id);
    setWindowTitle(title);
    setAccessibleName(title);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
}

} // namespace assay::ui
