#include "ui/certificate/exhibit_table.h"

#include "model/verdict/wording.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QAbstractTableModel>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QTableView>

namespace assay::ui {
namespace {

struct ExhibitText {
    Q_DECLARE_TR_FUNCTIONS(ExhibitText)
};

constexpr int mostRowsShown = 8;

enum ExhibitColumn { What, Where, ColumnCount };

bool isInPlan(const Exhibit& exhibit)
{
    return exhibit.place.kind != PlaceKind::Plan;
}

QString whereIs(const Exhibit& exhibit)
{
    if (exhibit.location)
        return locationText(*exhibit.location);
    return isInPlan(exhibit) ? toQString(exhibit.place.id) : QString();
}

QString whatIs(const Exhibit& exhibit)
{
    const QString what = translated(exhibit.what);
    const QString function = toQString(exhibit.function);
    return what.contains(function) ? what : ExhibitText::tr("%1: %2").arg(function, what);
}

class ExhibitModel : public QAbstractTableModel {
public:
    ExhibitModel(const std::vector<Exhibit>& exhibits, QObject* parent)
        : QAbstractTableModel(parent)
    {
        for (const Exhibit* exhibit : wording::worstFirst(exhibits))
            m_exhibits.push_back(*exhibit);
    }

    const Exhibit& at(const QModelIndex& cell) const
    {
        return m_exhibits.at(static_cast<std::size_t>(cell.row()));
    }

    int rowCount(const QModelIndex&) const override { return static_cast<int>(m_exhibits.size()); }
    int columnCount(const QModelIndex&) const override { return ColumnCount; }

    QVariant data(const QModelIndex& cell, int role) const override
    {
        const Exhibit& exhibit = at(cell);
        const bool isWhat = cell.column() == What;
        switch (role) {
        case Qt::DisplayRole:
            return isWhat ? whatIs(exhibit) : whereIs(exhibit);
        case Qt::DecorationRole:
            return isWhat ? lookOf(exhibit.outcome).icon() : QVariant();
        case Qt::ForegroundRole:
            return isWhat ? QVariant() : colour(Colour::Accent);
        case Qt::ToolTipRole:
            return plainTooltip(lookOf(exhibit.outcome).label + '\n' + whatIs(exhibit));
        case Qt::AccessibleDescriptionRole:
            return lookOf(exhibit.outcome).label;
        default:
            return {};
        }
    }

private:
    std::vector<Exhibit> m_exhibits;
};

class ExhibitTable : public QTableView {
public:
    ExhibitTable(const QString& name, const std::vector<Exhibit>& exhibits, CertificateLinks links)
        : m_model(new ExhibitModel(exhibits, this)), m_links(std::move(links))
    {
        setModel(m_model);
        styleAsTable(this, name);
        setProperty("card", true);
        setSelectionMode(SingleSelection);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        viewport()->setCursor(Qt::PointingHandCursor);
        horizontalHeader()->hide();
        horizontalHeader()->setSectionResizeMode(What, QHeaderView::Stretch);
        horizontalHeader()->setSectionResizeMode(Where, QHeaderView::ResizeToContents);
        const int rows = std::min(m_model->rowCount({}), mostRowsShown);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setFixedHeight(rows * verticalHeader()->defaultSectionSize() + spacing::tight);
        connect(this, &QTableView::clicked, this, &ExhibitTable::follow);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const bool chooses = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (chooses && currentIndex().isValid())
            follow(currentIndex());
        else
            QTableView::keyPressEvent(event);
    }

private:
    void follow(const QModelIndex& cell)
    {
        const Exhibit& exhibit = m_model->at(cell);
        if (exhibit.location && m_links.showSource)
            m_links.showSource(*exhibit.location);
        else if (isInPlan(exhibit) && m_links.showPlace)
            m_links.showPlace(exhibit.place);
    }

    ExhibitModel* m_model;
    CertificateLinks m_links;
};

} // namespace

QLayout* makeExhibitTable(const QString& name, const std::vector<Exhibit>& exhibits,
                          std::int64_t leftOut, const CertificateLinks& links)
{
    QVBoxLayout* column = makeColumn({new ExhibitTable(name, exhibits, links)}, 0, spacing::tight);
    if (leftOut > 0)
        column->addWidget(
            makeLabel(ExhibitText::tr("Not listed: %L1 more").arg(leftOut), TextStyle::Muted));
    return column;
}

} // namespace assay::ui
