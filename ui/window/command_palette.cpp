#include "ui/window/command_palette.h"

#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/window/menus.h"

#include <QApplication>
#include <QGraphicsDropShadowEffect>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace assay::ui {
namespace {

constexpr QSize paletteSize{620, 380};
constexpr int distanceFromTop = 76;
constexpr std::size_t mostMatches = 100;
enum Column { TextColumn, ShortcutColumn, KindColumn, ColumnCount };

QTreeWidgetItem* itemFor(const PaletteEntry& entry)
{
    auto* item = new QTreeWidgetItem({entry.text, entry.shortcut, entry.kind});
    item->setIcon(TextColumn,
                  entry.icon.isNull() ? themedIcon("chevron-right", Colour::Line) : entry.icon);
    for (const Column column : {ShortcutColumn, KindColumn}) {
        item->setForeground(column, colour(Colour::Muted));
        item->setTextAlignment(column, Qt::Alignment(Qt::AlignRight | Qt::AlignVCenter));
    }
    return item;
}

QGraphicsEffect* makeShadow()
{
    auto* shadow = new QGraphicsDropShadowEffect;
    shadow->setBlurRadius(2 * spacing::section);
    shadow->setOffset(0, spacing::normal);
    shadow->setColor(QColor(0, 0, 0, 120));
    return shadow;
}

} // namespace

CommandPalette::CommandPalette(Session& session, Actions& actions, QWidget* window)
    : QFrame(window),
      m_session(session),
      m_actions(actions),
      m_field(new QLineEdit),
      m_list(new QTreeWidget)
{
    setObjectName("palette");
    setGraphicsEffect(makeShadow());
    hide();
    m_field->setAccessibleName(tr("Command palette"));
    m_field->setPlaceholderText(tr("Find an action, a plan or a function"));
    m_field->installEventFilter(this);
    styleAsTable(m_list, tr("Matches"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setFocusProxy(m_field);
    m_list->setColumnCount(ColumnCount);
    m_list->setHeaderHidden(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(TextColumn, QHeaderView::Stretch);
    setLayout(makeColumn({m_field, m_list}, spacing::normal));

    connect(m_field, &QLineEdit::textChanged, this, &CommandPalette::showMatches);
    connect(m_list, &QTreeWidget::clicked, this, &CommandPalette::chooseCurrent);
    actions.add({"view.palette", tr("Command &Palette…"), Menu::View, ViewSection::Panels,
                 QKeySequence("Ctrl+K"), "search"},
                this, [this] { open(); });
}

void CommandPalette::open()
{
    if (isVisible())
        return dismiss();
    m_focusBefore = QApplication::focusWidget();
    m_entries.clear();
    m_field->clear();
    gatherActions();
    gatherFunctions();
    gatherPlans();
    showMatches();
    const QSize size = paletteSize.boundedTo(parentWidget()->size());
    setGeometry({QPoint((parentWidget()->width() - size.width()) / 2, distanceFromTop), size});
    show();
    raise();
    m_field->setFocus();
}

void CommandPalette::dismiss()
{
    if (m_focusBefore)
        m_focusBefore->setFocus();
    hide();
}

void CommandPalette::gatherActions()
{
    for (const Actions::Entry& entry : m_actions.entries()) {
        QAction* action = entry.action;
        if (action->isEnabled() && action->parent() != this && !action->menu())
            m_entries.push_back({QString(action->text()).remove('&'),
                                 titleOf(entry.menu).remove('&'),
                                 action->shortcut().toString(QKeySequence::NativeText),
                                 action->icon(), [action] { action->trigger(); }});
    }
}

void CommandPalette::gatherFunctions()
{
    if (!m_session.api())
        return;
    const QIcon icon = themedIcon("function", Colour::Call);
    for (const ApiFunction& declared : m_session.api()->functions) {
        const QString symbol = toQString(declared.function.key());
        m_entries.push_back({symbol, tr("Function"), {}, icon, [this, symbol] {
                                 Q_EMIT m_session.navigation().functionRequested(symbol);
                             }});
    }
}

void CommandPalette::gatherPlans()
{
    const int opening = ++m_openings;
    if (!m_session.target())
        return;
    const auto addPlans = [this, opening](const std::vector<Standing>& plans) {
        if (opening != m_openings)
            return;
        const QIcon icon = themedIcon("plans", Colour::Resource);
        for (const Standing& plan : plans)
            m_entries.push_back({toQString(plan.name), tr("Plan"), {}, icon, [this, id = plan.id] {
                                     Q_EMIT m_session.navigation().planRequested(id);
                                 }});
        showMatches();
    };
    m_session.background().run(
        this,
        [project = m_session.project(), id = m_session.target()->id] {
            return project->standings(id);
        },
        addPlans);
}

void CommandPalette::showMatches()
{
    m_matches = searchPalette(m_entries, m_field->text(), mostMatches);
    m_list->clear();
    for (const PaletteEntry& entry : m_matches)
        m_list->addTopLevelItem(itemFor(entry));
    m_list->setCurrentItem(m_list->topLevelItem(0));
    if (m_matches.empty())
        (new QTreeWidgetItem(m_list, {tr("Nothing matches. Try fewer words.")}))->setDisabled(true);
}

void CommandPalette::chooseCurrent()
{
    const int row = m_list->currentIndex().row();
    if (row < 0 || row >= std::ssize(m_matches))
        return;
    const auto choose = m_matches[static_cast<std::size_t>(row)].choose;
    dismiss();
    choose();
}

bool CommandPalette::takeKey(QKeyEvent& event)
{
    switch (event.key()) {
    case Qt::Key_Escape:
        dismiss();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        chooseCurrent();
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        QApplication::sendEvent(m_list, &event);
        return true;
    default:
        return false;
    }
}

bool CommandPalette::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::FocusOut)
        hide();
    return event->type() == QEvent::KeyPress && takeKey(*static_cast<QKeyEvent*>(event));
}

} // namespace assay::ui
