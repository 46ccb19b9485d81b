#include "ui/window/view_stack.h"

#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"
#include "ui/window/menus.h"
#include "ui/window/view.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QPainter>
#include <QSettings>
#include <QStackedWidget>

namespace assay::ui {
namespace {

class RailButton : public QToolButton {
public:
    RailButton(QAction* action, QString icon) : m_icon(std::move(icon))
    {
        setDefaultAction(action);
        setFont(scaledFont(0.9));
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance(text()) + spacing::normal + spacing::tight,
                iconSide + fontMetrics().height() + 2 * spacing::normal + spacing::tight};
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isChecked() || underMouse() || hasFocus()) {
            painter.setPen(hasFocus() ? QPen(colour(Colour::Accent)) : QPen(Qt::NoPen));
            painter.setBrush(colour(isChecked() ? Colour::Selection : Colour::Hover));
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), spacing::radius,
                                    spacing::radius);
        }
        const QRect inside = rect().adjusted(0, spacing::normal, 0, -spacing::normal);
        themedIcon(m_icon, isChecked() ? Colour::Accent : Colour::Muted)
            .paint(&painter, QRect(inside.topLeft(), QSize(width(), iconSide)));
        painter.setPen(colour(isChecked() ? Colour::Text : Colour::Muted));
        painter.drawText(inside, Qt::AlignHCenter | Qt::AlignBottom, text());
    }

private:
    static constexpr int iconSide = 22;
    QString m_icon;
};

QString dockKey(const View* view)
{
    return "docks/" + view->objectName();
}

} // namespace

ViewStack::ViewStack(Session& session, Actions& actions)
    : m_actions(actions),
      m_pages(new QStackedWidget),
      m_buttons(makeColumn({nullptr}, spacing::tight + 2, spacing::tight)),
      m_choices(new QActionGroup(this))
{
    setAccessibleName(tr("Views"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    setLayout(m_buttons);
    connect(&session, &Session::projectChanged, this, [this, &session] {
        m_choices->setEnabled(session.project() != nullptr);
        raiseView(static_cast<View*>(m_pages->widget(0)));
    });
    m_choices->setEnabled(false);
}

QWidget* ViewStack::pages() const
{
    return m_pages;
}

void ViewStack::add(View* view)
{
    const int index = m_pages->addWidget(view);
    const QKeySequence shortcut(QString("Ctrl+%1").arg(index + 1));
    QAction* action = m_actions.add({"view." + view->objectName(), view->windowTitle(), Menu::View,
                                     ViewSection::Views, shortcut},
                                    this, [this, view] { raiseView(view); });
    action->setCheckable(true);
    action->setChecked(index == 0);
    action->setToolTip(
        tr("%1 (%2)").arg(view->windowTitle(), shortcut.toString(QKeySequence::NativeText)));
    m_choices->addAction(action);

    auto* button = new RailButton(action, view->objectName());
    button->setAccessibleName(tr("%1 view").arg(view->windowTitle()));
    m_buttons->insertWidget(index, button);
    connect(view, &View::raiseRequested, this, [this, view] { raiseView(view); });
    listDocksOf(view);
    m_firstStates[view] = view->saveState();
}

void ViewStack::listDocksOf(View* view)
{
    for (QDockWidget* dock : view->findChildren<QDockWidget*>()) {
        QAction* toggle =
            m_actions.adopt({"dock." + dock->objectName(), {}, Menu::View, ViewSection::Docks},
                            dock->toggleViewAction());
        connect(toggle, &QAction::triggered, view, &View::raiseRequested);
    }
}

void ViewStack::raiseView(View* view)
{
    m_pages->setCurrentWidget(view);
    m_choices->actions().at(m_pages->currentIndex())->setChecked(true);
}

void ViewStack::restoreDocks(const QSettings& settings)
{
    for (const auto& [view, first] : m_firstStates)
        view->restoreState(settings.value(dockKey(view)).toByteArray());
}

void ViewStack::saveDocks(QSettings& settings) const
{
    for (const auto& [view, first] : m_firstStates)
        settings.setValue(dockKey(view), view->saveState());
}

void ViewStack::resetDocks()
{
    for (const auto& [view, first] : m_firstStates)
        view->restoreState(first);
}

void ViewStack::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(width() - 1, 0, 1, height(), colour(Colour::Border));
}

} // namespace assay::ui
