#include "ui/plans/ranking/ranking_model.h"

#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QIcon>

#include <strings.h>

namespace assay::ui {
namespace {

using Places = std::vector<std::size_t>;

bool matches(const Standing& row, const std::vector<std::string>& words)
{
    return std::ranges::all_of(words, [&](const std::string& word) {
        const auto has = [&](const std::string& text) {
            return strcasestr(text.c_str(), word.c_str());
        };
        return has(row.name) || has(row.entry) || has(row.producer);
    });
}

// Ties stay in rank order, and what was not measured goes last either way.
void sortByFigure(Places& places, const Ranking& ranking, const ColumnSpec& spec, bool descending)
{
    std::vector<double> keys(ranking.rows.size());
    for (const std::size_t place : places) {
        const auto figure = spec.figure(ranking.rows[place]);
        keys[place] = !figure      ? std::numeric_limits<double>::infinity()
                      : descending ? -*figure
                                   : *figure;
    }
    std::sort(places.begin(), places.end(), [&](std::size_t left, std::size_t right) {
        return keys[left] != keys[right] ? keys[left] < keys[right] : left < right;
    });
}

void sortByWord(Places& places, const Ranking& ranking, const ColumnSpec& spec, bool descending)
{
    std::sort(places.begin(), places.end(), [&](std::size_t left, std::size_t right) {
        const int order = strcasecmp((ranking.rows[left].*spec.word).c_str(),
                                     (ranking.rows[right].*spec.word).c_str());
        return order == 0 ? left < right : (order > 0) == descending;
    });
}

Qt::Alignment alignmentOf(Column column)
{
    if (column == Column::Rank)
        return Qt::AlignCenter;
    return (specOf(column).style == CellStyle::Text ? Qt::AlignLeft : Qt::AlignRight) |
           Qt::AlignVCenter;
}

} // namespace

void RankingModel::setRanking(Ranking ranking)
{
    for (const Column column : {Column::Edges, Column::Speed}) {
        double& longest = m_longestBars[column] = 1;
        for (const Standing& row : ranking.rows)
            longest = std::max(longest, specOf(column).figure(row).value_or(0));
    }
    Places shown = arranged(ranking);
    const bool samePlans =
        std::ranges::equal(shown, m_shown, [&](std::size_t now, std::size_t before) {
            return ranking.rows[now].id == m_ranking.rows[before].id;
        });
    if (!samePlans)
        beginResetModel();
    m_ranking = std::move(ranking);
    m_shown = std::move(shown);
    if (!samePlans)
        endResetModel();
    else if (!m_shown.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnTotal - 1));
}

void RankingModel::setFilter(const QString& text)
{
    m_filter.clear();
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts))
        m_filter.push_back(word.toStdString());
    rearrange();
}

void RankingModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = static_cast<Column>(std::max(column, 0));
    m_sortOrder = order;
    rearrange();
}

void RankingModel::rearrange()
{
    beginResetModel();
    m_shown = arranged(m_ranking);
    endResetModel();
}

Places RankingModel::arranged(const Ranking& ranking) const
{
    Places places;
    for (std::size_t place = 0; place < ranking.rows.size(); ++place) {
        if (matches(ranking.rows[place], m_filter))
            places.push_back(place);
    }
    const ColumnSpec& spec = specOf(m_sortColumn);
    const bool descending = m_sortOrder == Qt::DescendingOrder;
    if (spec.word)
        sortByWord(places, ranking, spec, descending);
    else if (spec.figure)
        sortByFigure(places, ranking, spec, descending);
    else if (descending)
        std::ranges::reverse(places);
    return places;
}

std::optional<int> RankingModel::rowOf(PlanId id) const
{
    const auto found = std::ranges::find(
        m_shown, id, [this](std::size_t place) { return m_ranking.rows[place].id; });
    return found == m_shown.end() ? std::nullopt : std::optional<int>(found - m_shown.begin());
}

std::optional<double> RankingModel::barAt(const QModelIndex& index) const
{
    const auto column = static_cast<Column>(index.column());
    const ColumnSpec& spec = specOf(column);
    if (spec.style != CellStyle::Bar && spec.style != CellStyle::PercentBar)
        return std::nullopt;
    const auto figure = spec.figure(standingAt(index.row()));
    return figure && spec.style == CellStyle::Bar ? *figure / m_longestBars.at(column) : figure;
}

int RankingModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int RankingModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : columnTotal;
}

QVariant RankingModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto column = static_cast<Column>(index.column());
    const Standing& row = standingAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return column == Column::Rank ? rankText(index.row()) : cellText(row, column);
    case Qt::ToolTipRole:
        return cellTooltip(row, column);
    case Qt::DecorationRole:
        return iconAt(index);
    case Qt::TextAlignmentRole:
        return alignmentOf(column).toInt();
    default:
        return {};
    }
}

QString RankingModel::rankText(int row) const
{
    if (standingAt(row).blocks > 0)
        return QStringLiteral("×");
    const auto number = m_ranking.numberOf(placeAt(row));
    return number ? QString::number(*number) : unmeasuredDash();
}

QVariant RankingModel::iconAt(const QModelIndex& index) const
{
    const Standing& row = standingAt(index.row());
    if (static_cast<Column>(index.column()) != Column::Verdict || !row.verdict)
        return {};
    return (row.stale ? staleLook() : lookOf(*row.verdict)).icon();
}

QVariant RankingModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    const auto column = static_cast<Column>(section);
    switch (role) {
    case Qt::DisplayRole:
        return specOf(column).title;
    case Qt::ToolTipRole:
        return specOf(column).purpose;
    case Qt::TextAlignmentRole:
        return alignmentOf(column).toInt();
    default:
        return {};
    }
}

} // namespace assay::ui
