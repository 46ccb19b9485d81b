#include "ui/certificate/gates_card.h"

#include "ui/certificate/exhibit_table.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QButtonGroup>
#include <QGridLayout>

namespace assay::ui {
namespace {

constexpr int gatesInARow = 4;

// One that failed, or else the campaign, says most about a certificate.
Gate mostTelling(const GateResults& results)
{
    const auto failed = std::ranges::find(results, Outcome::Fail, &GateResult::outcome);
    return failed == results.end() ? Gate::D8 : failed->gate;
}

QPushButton* makeGateButton(const GateResult& result)
{
    const Look look = lookOf(result.outcome());
    QPushButton* button = makeButton(gateLabel(result.gate), [] {});
    button->setObjectName("gate");
    button->setCheckable(true);
    button->setIcon(look.icon());
    button->setToolTip(gateTooltip(result.gate, result.outcome()));
    button->setAccessibleDescription(look.label);
    return button;
}

} // namespace

GatesCard::GatesCard(GateResults results, CertificateLinks links)
    : Card(tr("Gates")),
      m_results(std::move(results)),
      m_links(std::move(links)),
      m_buttons(new QButtonGroup(this))
{
    add(makeStrip());
    connect(m_buttons, &QButtonGroup::idClicked, this,
            [this](int id) { choose(static_cast<Gate>(id)); });
    choose(mostTelling(m_results));
}

QLayout* GatesCard::makeStrip()
{
    auto* grid = new QGridLayout;
    grid->setSpacing(spacing::tight);
    for (const GateResult& result : m_results) {
        const int at = grid->count();
        QPushButton* button = makeGateButton(result);
        m_buttons->addButton(button, static_cast<int>(result.gate));
        grid->addWidget(button, at / gatesInARow, at % gatesInARow);
        grid->setColumnStretch(at % gatesInARow, 1);
    }
    return grid;
}

void GatesCard::choose(Gate gate)
{
    const GateResult* result = resultOf(m_results, gate);
    if (!result)
        return;
    m_buttons->button(static_cast<int>(gate))->setChecked(true);
    delete m_evidence;
    m_evidence = widgetOf(makeEvidence(*result));
    add(m_evidence);
}

QLayout* GatesCard::makeEvidence(const GateResult& result) const
{
    const Look look = lookOf(result.outcome());
    QVBoxLayout* details = makeColumn({});
    details->setContentsMargins(spacing::icon + spacing::normal, 0, 0, 0);
    if (const Message* reason = result.reason())
        details->addWidget(makeParagraph(translated(*reason)));
    for (const Violation& violation : result.violations())
        details->addLayout(makeViolation(violation));
    Facts figures;
    for (const Measurement& measurement : result.evidence())
        figures.emplace_back(translated(measurement.label), measurementText(measurement));
    details->addLayout(makeFacts(figures));
    for (const ExhibitList& list : result.lists()) {
        if (list.exhibits.empty())
            continue;
        const QString title = translated(list.title);
        details->addWidget(makeParagraph(title, TextStyle::Strong));
        details->addLayout(makeExhibitTable(title, list.exhibits, list.leftOut, m_links));
    }

    QVBoxLayout* column = makeColumn({});
    column->setContentsMargins(0, spacing::normal, 0, 0);
    column->addLayout(makeItem(look.icon(), tr("%1: %2").arg(gateLabel(result.gate), look.label),
                               translated(purposeOf(result.gate)), TextStyle::Strong));
    column->addLayout(details);
    return column;
}

QLayout* GatesCard::makeViolation(const Violation& violation) const
{
    const Look look = lookOf(violation.severity);
    QStringList detail{toQString(violation.code), look.label};
    if (!violation.fix.advice.empty())
        detail << translated(violation.fix.advice);
    QHBoxLayout* row = makeItem(look.icon(), translated(violation.message), detail.join("  ·  "));
    row->addWidget(
        makeLink(tr("Show in plan"), [this, place = violation.place] { m_links.showPlace(place); }),
        0, Qt::AlignTop);
    return row;
}

} // namespace assay::ui
