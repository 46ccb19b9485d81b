#include "ui/plans/inspector/form_view.h"

#include "ui/plans/inspector/field_widgets.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace assay::ui {
namespace {

constexpr int labelWidth = 104;
constexpr std::size_t rowsAtATime = 6;
constexpr std::chrono::milliseconds pauseBetweenRows{40};

bool hasLabelBeside(const Control& control)
{
    return std::holds_alternative<control::Line>(control) ||
           std::holds_alternative<control::Paragraph>(control) ||
           std::holds_alternative<control::Pick>(control);
}

// Later, because the widget may be the one whose signal is being handled.
void retire(QWidget* widget)
{
    if (!widget)
        return;
    widget->setObjectName({});
    widget->blockSignals(true);
    widget->hide();
    widget->deleteLater();
}

} // namespace

FormView::FormView(QWidget* parent) : QScrollArea(parent), m_grid(new QGridLayout)
{
    m_grid->setVerticalSpacing(spacing::tight);
    m_grid->setHorizontalSpacing(spacing::normal);
    m_grid->setColumnStretch(1, 1);
    QVBoxLayout* column = makeColumn({}, spacing::normal);
    column->addLayout(m_grid);
    column->addStretch();
    setWidget(widgetOf(column));
    setAccessibleName(tr("Fields"));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    m_moreRows.setSingleShot(true);
    m_moreRows.setInterval(pauseBetweenRows);
    connect(&m_moreRows, &QTimer::timeout, this, [this] { showFields(rowsAtATime); });
}

void FormView::display(const std::vector<Field>& fields)
{
    m_fields = fields;
    showFields(m_moreRows.isActive() ? 0 : rowsAtATime);
}

void FormView::showFields(std::size_t mostNewRows)
{
    const std::vector<Row> before = std::exchange(m_rows, {});
    std::vector<Row> spare = before;
    for (const Field& field : m_fields) {
        const auto kept = std::ranges::find_if(spare, [&](const Row& row) {
            return row.key == field.key && row.kind == field.control.index();
        });
        if (kept != spare.end()) {
            m_rows.push_back(*kept);
            spare.erase(kept);
        } else if (mostNewRows > 0) {
            m_rows.push_back(makeRow(field));
            --mostNewRows;
        } else {
            continue;
        }
        FieldWidget* control = m_rows.back().control;
        control->display(field);
        control->widget()->setToolTip(field.hint.isEmpty() ? QString() : plainTooltip(field.hint));
    }
    for (const Row& row : spare) {
        retire(row.label);
        retire(row.control->widget());
    }
    if (m_rows != before)
        arrange();
    if (isComplete())
        m_moreRows.stop();
    else
        m_moreRows.start();
}

FormView::Row FormView::makeRow(const Field& field)
{
    Row row{field.key, field.control.index()};
    row.control =
        makeFieldWidget(field.control, [this](const QString& why) { Q_EMIT objected(why); });
    row.control->widget()->setObjectName(field.key);
    row.control->widget()->setAccessibleName(field.label);
    if (hasLabelBeside(field.control)) {
        row.label = makeLabel({}, TextStyle::Muted);
        row.label->setText(fontMetrics().elidedText(field.label, Qt::ElideRight, labelWidth));
        row.label->setIndent(field.isDetail ? spacing::wide : 0);
        row.label->setToolTip(plainTooltip(field.label));
    }
    return row;
}

void FormView::arrange()
{
    while (const QLayoutItem* item = m_grid->takeAt(0))
        delete item;
    QWidget* previous = this;
    for (int line = 0; const Row& row : m_rows) {
        QWidget* control = row.control->widget();
        if (row.label) {
            m_grid->addWidget(row.label, line, 0);
            m_grid->addWidget(control, line, 1);
        } else {
            m_grid->addWidget(control, line, 0, 1, 2);
        }
        if (control->focusPolicy() != Qt::NoFocus)
            setTabOrder(std::exchange(previous, control), control);
        ++line;
    }
}

void FormView::commitTyping()
{
    // Only the focused field can hold typing, and its commit replaces the rows.
    const auto focused = std::ranges::find(m_rows, focusWidget(),
                                           [](const Row& row) { return row.control->widget(); });
    if (focused != m_rows.end())
        focused->control->commitTyping();
}

void FormView::focusField(const QString& keyEnd)
{
    if (!isComplete())
        showFields(m_fields.size());
    auto row =
        std::ranges::find_if(m_rows, [&](const Row& each) { return each.key.endsWith(keyEnd); });
    if (row == m_rows.end())
        row = std::ranges::find_if(m_rows, &Row::label);
    if (row == m_rows.end())
        return;
    row->control->widget()->setFocus(Qt::TabFocusReason);
    ensureWidgetVisible(row->control->widget());
}

} // namespace assay::ui
