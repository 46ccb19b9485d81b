#include "ui/audit/remark_list.h"

#include "engine/audit/report/formats.h"
#include "engine/ordering.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace assay::ui {
namespace {

enum Column { What, Line, GateName };

QString textOf(const ScoredViolation& scored)
{
    const QStringList forms{"%1", RemarkList::tr("Unverified: %1"),
                            RemarkList::tr("Suppressed: %1"),
                            RemarkList::tr("In the baseline: %1")};
    return forms.at(static_cast<int>(scored.score)).arg(translated(scored.violation.message));
}

} // namespace

RemarkList::RemarkList()
{
    setHeaderLabels({tr("What the audit found"), tr("Line"), tr("Gate")});
    styleAsTable(this, tr("Violations"));
    setRootIsDecorated(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(What, QHeaderView::Stretch);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item == nullptr)
            return;
        item->setExpanded(true);
        Q_EMIT pointed(m_pointed.at(item->data(What, Qt::UserRole).toUInt()));
    });
}

QTreeWidgetItem* RemarkList::addRow(QTreeWidgetItem* parent, const QIcon& icon, const QString& text,
                                    Pointed at)
{
    auto* row = new QTreeWidgetItem(parent ? parent : invisibleRootItem(), {text});
    row->setIcon(What, icon);
    row->setToolTip(What, plainTooltip(text));
    row->setData(What, Qt::UserRole, static_cast<int>(m_pointed.size()));
    if (at.location.line > 0) {
        row->setText(Line, QString::number(at.location.line));
        row->setToolTip(Line, plainTooltip(locationText(at.location)));
    }
    m_pointed.push_back(std::move(at));
    return row;
}

QTreeWidgetItem* RemarkList::addViolation(const ScoredViolation& scored)
{
    const Violation& violation = scored.violation;
    Pointed whole{scored.location, violation.place};
    for (const Waypoint& waypoint : violation.path)
        whole.path.push_back(waypoint.location.value_or(scored.location));
    whole.path.push_back(scored.location);

    const Look look = lookOf(scored.score == Score::Counts ? violation.severity : Severity::Info);
    QTreeWidgetItem* row = addRow(nullptr, look.icon(), textOf(scored), whole);
    row->setText(GateName, gateLabel(scored.gate));
    row->setToolTip(GateName, gateTooltip(scored.gate));
    row->setToolTip(What, plainTooltip(toQString(violation.code) + ": " + textOf(scored)));
    for (std::size_t index = 0; index < violation.path.size(); ++index) {
        const Waypoint& waypoint = violation.path[index];
        addRow(row, {}, tr("%1. %2").arg(index + 1).arg(translated(waypoint.what)),
               {whole.path[index], waypoint.place, whole.path});
    }
    if (!violation.fix.advice.empty())
        addRow(row, themedIcon("fix", Colour::Accent), translated(violation.fix.advice), whole);
    return row;
}

void RemarkList::present(const ScoredHarness* harness)
{
    clear();
    m_pointed.clear();
    if (harness == nullptr)
        return;
    const HarnessAudit& audit = harness->audit;
    std::vector<ScoredViolation> violations = harness->violations;
    sortStably(violations, [](const ScoredViolation& each) {
        return std::pair(each.score, -static_cast<int>(each.violation.severity));
    });
    if (violations.empty() && audit.isTrusted())
        addRow(nullptr, lookOf(Outcome::Pass).icon(), tr("The static gates found nothing."),
               {{audit.file, audit.entryLine}});
    for (const ScoredViolation& each : violations)
        addViolation(each);
    for (const auto& [location, what] : remarksOn(*harness, true)) {
        QString text = translated(what);
        if (!text.section(' ', 0, 0).contains('.')) // a header or a class keeps its spelling
            text = text.left(1).toUpper() + text.mid(1);
        addRow(nullptr, themedIcon("guess", Colour::Muted), text, {location});
    }
    setCurrentItem(topLevelItem(0));
}

} // namespace assay::ui
