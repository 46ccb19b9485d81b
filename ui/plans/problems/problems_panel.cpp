#include "ui/plans/problems/problems_panel.h"

#include "ui/plans/document/plan_document.h"
#include "ui/plans/document/plan_evidence.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace assay::ui {
namespace {

enum { GateColumn, MessageColumn, FixColumn, ColumnCount };

// Each row may hold a button, and the list is filled on every edit.
constexpr int mostRows = 100;

class RoomyCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) +
               QSize(spacing::normal, spacing::normal);
    }
};

} // namespace

ProblemsPanel::ProblemsPanel(PlanDocument& document, const PlanEvidence& evidence, QWidget* parent)
    : QStackedWidget(parent),
      m_document(document),
      m_evidence(evidence),
      m_table(new QTableWidget(0, ColumnCount)),
      m_none(new EmptyState({}, {}, {}))
{
    setObjectName("problems");
    addWidget(m_none);
    addWidget(m_table);
    m_table->setItemDelegate(new RoomyCells(m_table));
    styleAsTable(m_table, tr("Problems"));
    m_table->setWordWrap(true);
    m_table->setSelectionMode(QTableView::SingleSelection);
    m_table->setEditTriggers(QTableView::NoEditTriggers);
    m_table->setVerticalScrollMode(QTableView::ScrollPerPixel);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setSectionResizeMode(MessageColumn, QHeaderView::Stretch);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);

    connect(m_table, &QTableWidget::currentCellChanged, this, &ProblemsPanel::showPlaceOf);
    connect(m_table, &QTableWidget::cellClicked, this, &ProblemsPanel::showPlaceOf);
    connect(&document, &PlanDocument::reviewed, this, &ProblemsPanel::refresh);
    connect(&evidence, &PlanEvidence::changed, this, [this] {
        if (m_document.isReviewed())
            refresh();
    });
    refresh();
}

// The live static results, and those of the run for as long as its certificate is fresh.
std::vector<ProblemsPanel::Problem> ProblemsPanel::gather() const
{
    if (!m_document.id())
        return {};
    GateResults results = m_document.review().gates;
    if (m_evidence.isFresh()) {
        std::ranges::copy_if(m_evidence.certificate()->gates, std::back_inserter(results),
                             [](const GateResult& result) { return result.gate > Gate::Emit; });
    }
    std::vector<Problem> problems;
    for (const Severity severity : {Severity::Block, Severity::Warn, Severity::Info}) {
        for (const GateResult& result : results) {
            for (const Violation& violation : result.violations()) {
                if (violation.severity == severity)
                    problems.push_back({result.gate, violation});
            }
        }
    }
    return problems;
}

void ProblemsPanel::refresh()
{
    if (m_document.id())
        m_none->setText(tr("No problems"), tr("The static gates check the plan after every edit."));
    else
        m_none->setText(tr("No plan is open"), tr("Pick one in the Plans view."));
    const std::vector<Problem> before = std::exchange(m_problems, gather());
    const auto count = static_cast<int>(m_problems.size());
    setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    setCurrentWidget(count == 0 ? static_cast<QWidget*>(m_none) : m_table);
    if (m_problems == before)
        return;
    const QSignalBlocker keepTheSelection(m_table);
    m_table->setRowCount(0);
    m_table->setRowCount(std::min(count, mostRows));
    for (int row = 0; row < m_table->rowCount(); ++row)
        fillRow(row, m_problems[static_cast<std::size_t>(row)]);
    const auto blocks = [](const std::vector<Problem>& problems) {
        return !problems.empty() && problems.front().violation.severity == Severity::Block;
    };
    if (blocks(m_problems) && !blocks(before))
        Q_EMIT blocked();
}

void ProblemsPanel::fillRow(int row, const Problem& problem)
{
    const Violation& violation = problem.violation;
    const Look look = lookOf(violation.severity);
    auto* gate = new QTableWidgetItem(look.icon(), gateLabel(problem.gate));
    gate->setFont(scaledFont(1, QFont::DemiBold));
    gate->setToolTip(gateTooltip(problem.gate));
    gate->setData(Qt::AccessibleDescriptionRole, look.label);
    m_table->setItem(row, GateColumn, gate);

    const QString advice = translated(violation.fix.advice);
    const bool byHand = violation.fix.edits.empty();
    auto* message = new QTableWidgetItem(translated(violation.message) +
                                         (byHand && !advice.isEmpty() ? '\n' + advice : QString()));
    message->setToolTip(plainTooltip(look.label + ": " + toQString(violation.code)));
    m_table->setItem(row, MessageColumn, message);
    if (byHand)
        return;

    QPushButton* fix = makeButton(QString(advice).replace('&', "&&"),
                                  [this, edits = violation.fix] { m_document.applyFix(edits); });
    fix->setIcon(themedIcon("fix", Colour::Accent));
    m_table->setCellWidget(row, FixColumn, widgetOf(makeRow({nullptr, fix}, 2)));
}

void ProblemsPanel::showPlaceOf(int row)
{
    if (row >= 0)
        m_document.select({m_problems.at(static_cast<std::size_t>(row)).violation.place});
}

void ProblemsPanel::goToNext()
{
    if (m_table->rowCount() == 0)
        return;
    m_table->setCurrentCell((m_table->currentRow() + 1) % m_table->rowCount(), GateColumn);
    showPlaceOf(m_table->currentRow());
}

void ProblemsPanel::goTo(Gate gate)
{
    const auto found = std::ranges::find(m_problems, gate, &Problem::gate);
    m_table->setCurrentCell(static_cast<int>(found - m_problems.begin()), GateColumn);
}

void ProblemsPanel::applyFix()
{
    const Problem* best = nullptr;
    int bestNearness = -1;
    for (int row = 0; const Problem& problem : m_problems) {
        const bool selected = problem.violation.place.id == m_document.currentPlace().id;
        const int nearness = (selected ? 2 : 0) + (row++ == m_table->currentRow() ? 1 : 0);
        if (!problem.violation.fix.edits.empty() && nearness > bestNearness) {
            best = &problem;
            bestNearness = nearness;
        }
    }
    if (best)
        m_document.applyFix(best->violation.fix);
}

} // namespace assay::ui
