#include "ui/plans/problems/gate_bar.h"

#include "ui/plans/document/plan_document.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

namespace assay::ui {

GateBar::GateBar(PlanDocument& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    QHBoxLayout* row = makeRow({}, 0, 0);
    for (const Gate gate : allOf<Gate>()) {
        if (gate > Gate::Emit)
            break;
        QToolButton* button =
            makeToolButton({}, gateLabel(gate), [this, gate] { Q_EMIT gatePicked(gate); });
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFont(scaledFont(0.88));
        button->setIconSize({spacing::icon - 2, spacing::icon - 2});
        button->setStyleSheet("QToolButton { padding: 2px 0; }");
        row->addWidget(m_buttons[gate] = button);
    }
    row->addStretch();
    setLayout(row);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&document, &PlanDocument::reviewed, this, &GateBar::refresh);
    refresh();
}

void GateBar::refresh()
{
    for (const auto& [gate, button] : m_buttons) {
        const GateResult* result = resultOf(m_document.review().gates, gate);
        const Outcome outcome = result ? result->outcome() : Outcome::NotRun;
        const bool warns =
            outcome == Outcome::Pass && countViolations({*result}, Severity::Warn) > 0;
        const Look look = warns ? lookOf(Severity::Warn) : lookOf(outcome);
        button->setIcon(look.icon());
        button->setToolTip(gateTooltip(gate, outcome));
        button->setAccessibleDescription(look.label);
        // These two have something to say about few plans.
        if (gate == Gate::S0 || gate == Gate::Emit)
            button->setVisible(result && !result->violations().empty());
    }
    fitLabels();
}

void GateBar::resizeEvent(QResizeEvent*)
{
    fitLabels();
}

// Where there is no room for every title, the ids stay and the titles are left to the tooltips.
void GateBar::fitLabels()
{
    int needed = 0;
    for (const auto& [gate, button] : m_buttons) {
        button->setText(gateLabel(gate));
        needed += button->isVisibleTo(this) ? button->sizeHint().width() : 0;
    }
    for (const auto& [gate, button] : m_buttons | std::views::reverse) {
        if (needed <= width())
            return;
        if (!button->isVisibleTo(this))
            continue;
        needed -= button->sizeHint().width();
        button->setText(toQString(wordFor(gate)));
        needed += button->sizeHint().width();
    }
}

} // namespace assay::ui
