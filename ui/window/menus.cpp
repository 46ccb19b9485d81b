#include "ui/window/menus.h"

#include <QMenu>

namespace assay::ui {
namespace {

void fill(QMenu& menu, Menu which, const Actions& actions)
{
    std::map<int, QList<QAction*>> sections;
    for (const Actions::Entry& entry : actions.entries()) {
        if (entry.menu == which)
            sections[entry.section] << entry.action;
    }
    menu.clear();
    for (const auto& [section, members] : sections) {
        if (!menu.isEmpty())
            menu.addSeparator();
        menu.addActions(members);
    }
    menu.menuAction()->setVisible(!menu.isEmpty());
}

void addLooseShortcuts(QWidget& window, const Actions& actions)
{
    for (const Actions::Entry& entry : actions.entries()) {
        if (entry.menu == Menu::PaletteOnly &&
            entry.action->shortcutContext() == Qt::WindowShortcut)
            window.addAction(entry.action);
    }
}

} // namespace

QString titleOf(Menu menu)
{
    const std::array titles{Actions::tr("&File"),
                            Actions::tr("&Edit"),
                            Actions::tr("&View"),
                            Actions::tr("&Plan"),
                            Actions::tr("&Run"),
                            Actions::tr("&Help"),
                            QString()};
    return titles.at(static_cast<std::size_t>(menu));
}

void fillMenuBar(QMenuBar& bar, const Actions& actions)
{
    std::map<Menu, QMenu*> menus;
    for (const Menu menu : {Menu::File, Menu::Edit, Menu::View, Menu::Plan, Menu::Run, Menu::Help})
        menus[menu] = bar.addMenu(titleOf(menu));
    const auto refill = [&bar, &actions, menus] {
        for (const auto& [which, menu] : menus)
            fill(*menu, which, actions);
        addLooseShortcuts(*bar.window(), actions);
    };
    refill();
    QObject::connect(&actions, &Actions::added, &bar, refill);
}

} // namespace assay::ui
