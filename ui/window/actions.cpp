#include "ui/window/actions.h"

#include "ui/theme/icons.h"

namespace assay::ui {

QAction* Actions::add(const ActionSpec& spec, QObject* owner, std::function<void()> triggered)
{
    auto* action = new QAction(owner);
    connect(action, &QAction::triggered, owner, std::move(triggered));
    return adopt(spec, action);
}

QAction* Actions::adopt(const ActionSpec& spec, QAction* action)
{
    action->setObjectName(spec.id);
    if (!spec.text.isEmpty())
        action->setText(spec.text);
    if (!spec.icon.isEmpty())
        action->setIcon(themedIcon(spec.icon));
    if (!spec.shortcut.isEmpty())
        action->setShortcut(spec.shortcut);
    if (spec.scope) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        spec.scope->addAction(action);
    }
    const auto placeOf = [](const Entry& each) { return std::pair(each.menu, each.section); };
    const Entry entry{action, spec.menu, spec.section};
    m_entries.insert(std::ranges::upper_bound(m_entries, placeOf(entry), {}, placeOf), entry);
    connect(action, &QObject::destroyed, this, [this, action] {
        std::erase_if(m_entries, [action](const Entry& each) { return each.action == action; });
    });
    Q_EMIT added(action);
    return action;
}

QAction* Actions::find(const QString& id) const
{
    const auto found = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.action->objectName() == id; });
    return found == m_entries.end() ? nullptr : found->action;
}

} // namespace assay::ui
