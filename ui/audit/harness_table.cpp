#include "ui/audit/harness_table.h"

#include "ui/audit/audit_book.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/unmeasured_last.h"

#include <QHeaderView>

namespace assay::ui {
namespace {

enum Role { SortRole = Qt::UserRole, FilterRole };

struct Cell {
    QString text;
    QVariant order; // none: it was not measured
    QString tooltip;
    QIcon icon;
};

Look lookOfFile(const ScoredHarness& harness)
{
    if (harness.audit.status != AuditStatus::Graded)
        return lookOf(Outcome::NotApplicable);
    if (!harness.audit.isTrusted())
        return lookOf(Outcome::NotRun);
    if (harness.count(Severity::Block) > 0 || harness.isRefused())
        return lookOf(Severity::Block);
    return harness.count(Severity::Warn) > 0 ? lookOf(Severity::Warn) : lookOf(Outcome::Pass);
}

Cell liftCell(const HarnessAudit& audit)
{
    if (audit.status != AuditStatus::Graded)
        return {unmeasuredDash(), {}, translated(audit.reason)};
    if (audit.isTrusted())
        return {HarnessTable::tr("high"), 1,
                HarnessTable::tr("All that touches a resource or the input was understood.")};
    return {HarnessTable::tr("low"), 0,
            HarnessTable::tr("Lines not understood: %L1.").arg(audit.notUnderstood.size())};
}

Cell countCell(const ScoredHarness& harness, Severity severity)
{
    if (!harness.audit.isTrusted())
        return {unmeasuredDash(), {}, HarnessTable::tr("Only a lift of high fidelity is scored.")};
    // Files with as many errors are told apart by their warnings.
    const int count = harness.count(severity);
    return {QString::number(count), count + (harness.count(Severity::Warn) / 1000.0)};
}

Cell certificateCell(const ScoredHarness& harness)
{
    if (const auto* result = std::get_if<CertifyResult>(&harness.certification)) {
        const CertificateVerdict verdict = result->stored.certificate.verdict();
        return {{}, static_cast<int>(verdict), lookOf(verdict).label, lookOf(verdict).icon()};
    }
    const auto* error = std::get_if<Error>(&harness.certification);
    return {unmeasuredDash(),
            {},
            error ? translated(error->message()) : HarnessTable::tr("It has not been certified.")};
}

class HarnessRows : public QAbstractTableModel {
public:
    HarnessRows(const AuditBook& book, QObject* parent) : QAbstractTableModel(parent), m_book(book)
    {
        connect(&book, &AuditBook::cleared, this, [this] {
            beginResetModel();
            m_rows = 0;
            endResetModel();
        });
        connect(&book, &AuditBook::filesAdded, this, [this] {
            const auto rows = static_cast<int>(m_book.files().size());
            beginInsertRows({}, m_rows, rows - 1);
            m_rows = rows;
            endInsertRows();
        });
        connect(&book, &AuditBook::fileChanged, this, [this](int row) {
            if (row < m_rows)
                Q_EMIT dataChanged(index(row, 0), index(row, HarnessTable::ColumnCount - 1));
        });
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex&) const override { return HarnessTable::ColumnCount; }

    QVariant headerData(int column, Qt::Orientation, int role) const override
    {
        const QStringList titles{HarnessTable::tr("File"), HarnessTable::tr("Lift"),
                                 HarnessTable::tr("Errors"), HarnessTable::tr("Warn."),
                                 HarnessTable::tr("Cert.")};
        const QStringList names{titles[0], HarnessTable::tr("Fidelity of the lift"), titles[2],
                                HarnessTable::tr("Warnings"), HarnessTable::tr("Certificate")};
        if (role == Qt::DisplayRole)
            return titles.value(column);
        return role == Qt::ToolTipRole ? names.value(column) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (index.row() >= std::ssize(m_book.files()))
            return {};
        const ScoredHarness& harness = m_book.files()[static_cast<std::size_t>(index.row())];
        if (role == FilterRole)
            return wordsToFind(harness);
        const Cell cell = cellOf(harness, index.column());
        switch (role) {
        case Qt::DisplayRole:
            return cell.text;
        case Qt::DecorationRole:
            return cell.icon.isNull() ? QVariant() : cell.icon;
        case Qt::ToolTipRole:
            return cell.tooltip.isEmpty() ? QVariant() : plainTooltip(cell.tooltip);
        case Qt::AccessibleTextRole:
            return cell.text.isEmpty() ? cell.tooltip : cell.text;
        case SortRole:
            return cell.order;
        default:
            return {};
        }
    }

private:
    QString nameOf(const ScoredHarness& harness) const
    {
        return pathText(harness.audit.file.lexically_relative(m_book.root()));
    }

    QString wordsToFind(const ScoredHarness& harness) const
    {
        QStringList words{nameOf(harness)};
        for (const ScoredViolation& each : harness.violations)
            words << toQString(each.violation.code);
        return words.join(' ');
    }

    Cell cellOf(const ScoredHarness& harness, int column) const
    {
        switch (column) {
        case HarnessTable::File:
            return {nameOf(harness), nameOf(harness), shortPath(harness.audit.file),
                    lookOfFile(harness).icon()};
        case HarnessTable::Lift:
            return liftCell(harness.audit);
        case HarnessTable::Errors:
            return countCell(harness, Severity::Block);
        case HarnessTable::Warnings:
            return countCell(harness, Severity::Warn);
        default:
            return certificateCell(harness);
        }
    }

    const AuditBook& m_book;
    int m_rows = 0;
};

} // namespace

HarnessTable::HarnessTable(AuditBook& book) : m_book(book), m_sorted(new UnmeasuredLast(this))
{
    m_sorted->setSourceModel(new HarnessRows(book, this));
    m_sorted->setSortRole(SortRole);
    m_sorted->setFilterRole(FilterRole);
    m_sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
    QTableView::setModel(m_sorted);
    styleAsTable(this, tr("Harnesses"));
    setSelectionMode(SingleSelection);
    setTextElideMode(Qt::ElideLeft);
    setSortingEnabled(true);
    sortByColumn(Errors, Qt::DescendingOrder);
    QHeaderView* header = horizontalHeader();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(spacing::section);
    header->setSectionResizeMode(File, QHeaderView::Stretch);
    for (int column = Lift; column < ColumnCount; ++column) {
        const QString title = m_sorted->headerData(column, Qt::Horizontal).toString();
        header->resizeSection(column, fontMetrics().horizontalAdvance(title) + spacing::section);
    }

    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &HarnessTable::choiceChanged);
    connect(&book, &AuditBook::cleared, this, &HarnessTable::choiceChanged);
    connect(&book, &AuditBook::fileChanged, this, [this](int row) {
        if (row == m_sorted->mapToSource(currentIndex()).row())
            Q_EMIT choiceChanged();
    });
    connect(&book, &AuditBook::stateChanged, this, [this] {
        if (!currentIndex().isValid())
            setCurrentIndex(m_sorted->index(0, File));
    });
}

const ScoredHarness* HarnessTable::chosen() const
{
    const int row = m_sorted->mapToSource(currentIndex()).row();
    const bool isThere = row >= 0 && row < std::ssize(m_book.files());
    return isThere ? &m_book.files()[static_cast<std::size_t>(row)] : nullptr;
}

void HarnessTable::choose(const std::string& file)
{
    const auto& files = m_book.files();
    const auto found = std::ranges::find_if(
        files, [&](const ScoredHarness& each) { return each.audit.file == file; });
    const auto row = static_cast<int>(found - files.begin());
    setCurrentIndex(m_sorted->mapFromSource(m_sorted->sourceModel()->index(row, File)));
}

void HarnessTable::setFilter(const QString& text)
{
    m_sorted->setFilterFixedString(text);
}

} // namespace assay::ui
