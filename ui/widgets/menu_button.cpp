#include "ui/widgets/menu_button.h"

#include "ui/widgets/controls.h"

#include <QMenu>

namespace assay::ui {

QPushButton* makeMenuButton(const QString& name, const QList<QAction*>& entries)
{
    QPushButton* button = makeButton(name, [] {});
    button->setObjectName("menu");
    auto* menu = new QMenu(button);
    for (QAction* entry : entries) {
        if (entry)
            menu->addAction(entry);
        else
            menu->addSeparator();
    }
    button->setMenu(menu);
    return button;
}

} // namespace assay::ui
