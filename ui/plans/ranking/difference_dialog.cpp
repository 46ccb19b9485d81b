#include "ui/plans/ranking/difference_dialog.h"

#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace assay::ui {
namespace {

struct Mark {
    QChar sign;
    std::optional<Colour> tint;
};

Mark markOf(RowChange change)
{
    switch (change) {
    case RowChange::Changed:
        return {u'~', Colour::Warning};
    case RowChange::Added:
        return {u'+', Colour::Pass};
    case RowChange::Removed:
        return {u'−', Colour::Fail};
    case RowChange::Same:
        break;
    }
    return {u' '};
}

void fillCell(QTreeWidgetItem& item, int column, const DifferenceCell& cell, const Mark& mark)
{
    const QString text = translated(cell.text);
    item.setText(column, mark.sign + QString(1 + 2 * cell.depth, ' ') + text);
    item.setToolTip(column, plainTooltip(text));
    item.setFont(column, monospaceFont());
    if (mark.tint)
        item.setBackground(column, wash(*mark.tint));
}

} // namespace

DifferenceDialog::DifferenceDialog(const Plan& left, const Plan& right, QWidget* parent)
    : QDialog(parent), m_sections(differenceOf(left, right)), m_rows(new QTreeWidget)
{
    setWindowTitle(tr("Compare Plans"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1160, 680);
    styleAsTable(m_rows, tr("Differences"));
    m_rows->setHeaderLabels({toQString(left.name), toQString(right.name)});
    m_rows->header()->setSectionResizeMode(QHeaderView::Stretch);

    auto* onlyChanges = new QCheckBox(tr("Only what differs"));
    onlyChanges->setAccessibleName(onlyChanges->text());
    connect(onlyChanges, &QCheckBox::toggled, this, [this](bool on) {
        m_onlyChanges = on;
        fill();
    });
    QLabel* legend =
        makeLabel(tr("~ changed    − only on the left    + only on the right"), TextStyle::Muted);
    QPushButton* done = makeButton(tr("Close"), [this] { close(); });
    auto* footer = makeRow({onlyChanges, nullptr, legend, done}, spacing::normal, spacing::wide);
    setLayout(makeColumn({m_rows, widgetOf(footer)}, 0, 0));
    onThemeChange(this, [this] { fill(); });
}

void DifferenceDialog::fill()
{
    m_rows->clear();
    for (const DifferenceSection& section : m_sections) {
        auto* title = new QTreeWidgetItem(m_rows, {translated(section.title)});
        title->setFont(0, scaledFont(1, QFont::DemiBold));
        title->setSizeHint(0, {0, fontMetrics().height() + spacing::tight + 2}); // rows are uniform
        title->setFlags(Qt::ItemIsEnabled);
        for (const DifferenceRow& row : section.rows) {
            if (m_onlyChanges && row.change == RowChange::Same)
                continue;
            auto* item = new QTreeWidgetItem(m_rows);
            if (row.left)
                fillCell(*item, 0, *row.left, markOf(row.change));
            if (row.right)
                fillCell(*item, 1, *row.right, markOf(row.change));
        }
        if (!m_rows->itemBelow(title))
            delete title;
    }
}

} // namespace assay::ui
