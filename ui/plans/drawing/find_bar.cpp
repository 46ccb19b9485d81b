#include "ui/plans/drawing/find_bar.h"

#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/canvas.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_field.h"

#include <QKeyEvent>

namespace assay::ui {

FindBar::FindBar(Canvas& canvas)
    : m_canvas(canvas),
      m_field(new FilterField(tr("Find in the drawing"))),
      m_count(makeLabel({}, TextStyle::Muted))
{
    setLayout(
        makeRow({m_field, m_count,
                 makeToolButton("arrow-up", tr("Previous match"), [this] { goTo(m_current - 1); }),
                 makeToolButton("arrow-down", tr("Next match"), [this] { goTo(m_current + 1); }),
                 makeToolButton("close", tr("Close find"), [this] { finish(); })},
                spacing::tight, spacing::tight));
    hide();
    m_field->installEventFilter(this);
    connect(m_field, &QLineEdit::textChanged, this, [this] {
        search();
        goTo(0);
    });
    connect(&canvas, &Canvas::pictureChanged, this, &FindBar::search);
    connect(&canvas, &Canvas::findRequested, this, &FindBar::start);
}

void FindBar::start()
{
    show();
    m_field->setFocus();
    m_field->selectAll();
}

void FindBar::search()
{
    const QString wanted = m_field->text().trimmed();
    std::multimap<double, Place> byHeight;
    if (m_canvas.picture() && !wanted.isEmpty()) {
        for (const Spot& spot : m_canvas.picture()->spots()) {
            if (spot.place != Place{} && spot.words.contains(wanted, Qt::CaseInsensitive))
                byHeight.emplace(spot.grip.top(), spot.place);
        }
    }
    m_matches.clear();
    for (const auto& [height, place] : byHeight)
        m_matches.push_back(place);
    m_current = std::clamp<std::ptrdiff_t>(std::ssize(m_matches) - 1, 0, m_current);
    m_canvas.setFound({m_matches.begin(), m_matches.end()});
    showCount();
}

void FindBar::goTo(std::ptrdiff_t match)
{
    if (m_matches.empty() || !m_canvas.document())
        return;
    m_current = (match + std::ssize(m_matches)) % std::ssize(m_matches);
    const Place place = m_matches[static_cast<std::size_t>(m_current)];
    m_canvas.document()->select({place});
    m_canvas.reveal(place);
    showCount();
}

void FindBar::showCount()
{
    if (!m_matches.empty())
        m_count->setText(tr("%1 of %2").arg(m_current + 1).arg(m_matches.size()));
    else
        m_count->setText(m_field->text().isEmpty() ? QString() : tr("No match"));
}

void FindBar::finish()
{
    m_field->clear();
    m_canvas.setFocus();
    hide();
}

bool FindBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (key.key() == Qt::Key_Escape)
        finish();
    else if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        goTo(m_current + (key.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1));
    else
        return false;
    return true;
}

} // namespace assay::ui
