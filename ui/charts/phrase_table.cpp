#include "ui/charts/phrase_table.h"

#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QScrollBar>

namespace assay::ui {

class PhraseModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const doc::Table& table() const { return m_table; }

    void setTable(doc::Table table)
    {
        const bool sameShape = table.rows.size() == m_table.rows.size() &&
                               table.columns.size() == m_table.columns.size();
        if (!sameShape)
            beginResetModel();
        m_table = std::move(table);
        if (!sameShape)
            return endResetModel();
        if (!m_table.rows.empty()) {
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
            Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
        }
    }

    int rowCount(const QModelIndex&) const override
    {
        return static_cast<int>(m_table.rows.size());
    }
    int columnCount(const QModelIndex&) const override
    {
        return static_cast<int>(m_table.columns.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal)
            return {};
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        return role == Qt::DisplayRole ? translated(m_table.columns.at(section).title) : QVariant();
    }

    QVariant data(const QModelIndex& cell, int role) const override
    {
        const std::vector<doc::Phrase>& row = m_table.rows.at(cell.row());
        if (cell.column() >= std::ssize(row))
            return {};
        const doc::Phrase& phrase = row[cell.column()];
        const bool measured = !phrase.words.empty();
        switch (role) {
        case Qt::DisplayRole:
            return measured ? translated(phrase.words) : unmeasuredDash();
        case Qt::ToolTipRole:
            return measured ? plainTooltip(translated(phrase.words))
                            : PhraseTable::tr("Not measured");
        case Qt::DecorationRole:
            return phrase.mark ? lookOf(*phrase.mark).icon() : QVariant();
        case Qt::ForegroundRole:
            return colour(!measured || phrase.style == doc::Style::Faint ? Colour::Muted
                                                                         : Colour::Text);
        case Qt::FontRole:
            return phrase.style == doc::Style::Strong ? scaledFont(1, QFont::DemiBold) : QVariant();
        case Qt::TextAlignmentRole:
            return alignmentOf(cell.column());
        default:
            return {};
        }
    }

private:
    int alignmentOf(int column) const
    {
        const bool atRight = m_table.columns.at(column).align == Align::Right;
        return (Qt::AlignVCenter | (atRight ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }

    doc::Table m_table;
};

PhraseTable::PhraseTable() : m_model(new PhraseModel(this))
{
    styleAsTable(this, tr("Table"));
    setModel(m_model);
    setSelectionMode(SingleSelection);
}

void PhraseTable::setTable(doc::Table table)
{
    constexpr int widestColumn = 520;
    horizontalHeader()->setVisible(doc::hasTitles(table));
    m_model->setTable(std::move(table));
    resizeColumnsToContents();
    for (int column = 0; column < m_model->columnCount({}); ++column)
        setColumnWidth(column, std::min(columnWidth(column) + spacing::normal, widestColumn));
    updateGeometries();
}

const doc::Table& PhraseTable::table() const
{
    return m_model->table();
}

void PhraseTable::updateGeometries()
{
    constexpr int mostRows = 24;
    QTableView::updateGeometries();
    const QHeaderView& titles = *horizontalHeader();
    const bool scrollsSideways = titles.length() > viewport()->width();
    setFixedHeight(std::min(m_model->rowCount({}), mostRows) *
                       verticalHeader()->defaultSectionSize() +
                   (titles.isHidden() ? 0 : titles.sizeHint().height()) +
                   (scrollsSideways ? horizontalScrollBar()->sizeHint().height() : 0) + 2);
}

} // namespace assay::ui
