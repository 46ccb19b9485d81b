#include "ui/coverage/listing_pane.h"

#include "ui/coverage/listing_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/filter_field.h"
#include "ui/widgets/rule.h"
#include "ui/widgets/unmeasured_last.h"

#include <QHeaderView>
#include <QShortcut>
#include <QTableView>

namespace assay::ui {

ListingPane::ListingPane(const QString& name, const QString& filterPurpose)
    : m_model(new ListingModel(this)),
      m_shown(new UnmeasuredLast(this)),
      m_table(new QTableView),
      m_explanation(makeParagraph({})),
      m_empty(new EmptyState({}, {}, {}))
{
    m_shown->setSourceModel(m_model);
    m_shown->setSortRole(ListingModel::SortRole);
    m_shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_shown->setFilterKeyColumn(-1);
    m_table->setModel(m_shown);
    m_table->setItemDelegate(new BarDelegate(m_table));
    styleAsTable(m_table, name);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder); // the listing's order
    m_table->horizontalHeader()->setSortIndicatorClearable(true);
    m_table->setSortingEnabled(true);

    // Of one height, so that the table does not move under the pointer.
    constexpr int explanationLines = 3;
    m_explanation->setMargin(spacing::tight);
    m_explanation->setAlignment(Qt::AlignTop);
    m_explanation->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_explanation->setFixedHeight(explanationLines * fontMetrics().lineSpacing() + spacing::normal);

    auto* filter = new FilterField(filterPurpose);
    addWidget(m_empty);
    addWidget(widgetOf(
        makeColumn({filter, m_table, new Rule, m_explanation}, spacing::normal, spacing::tight)));

    new QShortcut(QKeySequence::Find, this, [filter] { filter->setFocus(); });
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_shown->setFilterFixedString(text.trimmed());
        keepARowChosen();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ListingPane::chosenChanged);
    connect(this, &ListingPane::chosenChanged, this, [this] {
        const auto row = chosenRow();
        m_explanation->setText(row ? m_model->listing().explanation(*row)
                                   : tr("Nothing matches. Shorten the filter, or press Escape."));
    });
}

void ListingPane::setListing(Listing listing)
{
    m_model->setListing(std::move(listing));
    QHeaderView& header = *m_table->horizontalHeader();
    int section = 0;
    for (const ListingColumn& column : m_model->listing().columns) {
        if (column.letters == 0)
            header.setSectionResizeMode(section, QHeaderView::Stretch);
        else
            header.resizeSection(section, column.letters * fontMetrics().horizontalAdvance('x'));
        ++section;
    }
    setCurrentIndex(m_model->listing().rows > 0 ? 1 : 0);
    keepARowChosen();
}

void ListingPane::explainEmptiness(const QString& title, const QString& advice)
{
    m_empty->setText(title, advice);
}

std::optional<SourceLocation> ListingPane::chosen() const
{
    const auto row = chosenRow();
    return row ? std::optional(m_model->listing().location(*row)) : std::nullopt;
}

std::optional<std::size_t> ListingPane::chosenRow() const
{
    const QModelIndex index = m_shown->mapToSource(m_table->currentIndex());
    return index.isValid() ? std::optional<std::size_t>(index.row()) : std::nullopt;
}

void ListingPane::keepARowChosen()
{
    if (!m_table->currentIndex().isValid())
        m_table->setCurrentIndex(m_shown->index(0, 0));
    Q_EMIT chosenChanged();
}

} // namespace assay::ui
