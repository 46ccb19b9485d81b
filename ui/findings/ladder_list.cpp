#include "ui/findings/ladder_list.h"

#include "engine/followup/finding_report.h"
#include "ui/findings/finding_book.h"
#include "ui/findings/finding_words.h"
#include "ui/findings/ladder_painter.h"
#include "ui/theme/wording.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <algorithm>
#include <map>

namespace assay::ui {
namespace {

constexpr int railWidth = 3;
constexpr int rungDrop = 3; // from the top of its heading

// All that the card shows, for a screen reader, the tooltip and the filter.
QString accountOf(const Finding& finding)
{
    QStringList parts{translated(headlineOf(finding)), blameLook(finding).label};
    if (finding.judgement)
        parts << LadderList::tr("Rung %1").arg(finding.judgement->rung);
    parts << statusText(finding.status) << inputsText(finding);
    if (finding.overridden)
        parts << LadderList::tr("Overridden by a person");
    return parts.join(" · ");
}

// Of each ladder that a finding is on.
QString claimsOfRung(int rung, const std::vector<Finding>& findings)
{
    QStringList claims;
    for (const LadderKind ladder : allOf<LadderKind>()) {
        const auto isOnIt = [ladder](const Finding& each) {
            return ladderOf(each.crash) == ladder;
        };
        if (std::ranges::any_of(findings, isOnIt))
            claims << translated(claimOfRung(rung, ladder));
    }
    claims.removeDuplicates();
    return claims.join(" / ");
}

FindingId idOf(const QListWidgetItem& item)
{
    return item.data(LadderList::IdRole).toLongLong();
}

} // namespace

LadderList::LadderList(FindingBook& book) : m_book(book)
{
    setAccessibleName(tr("Ladder"));
    setProperty("surface", true);
    setItemDelegate(new LadderPainter(book, this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that the cards keep their width
    setViewportMargins(spacing::wide, 0, spacing::tight, 0);
    connect(&book, &FindingBook::changed, this, &LadderList::fill);
    connect(&book, &FindingBook::choiceChanged, this, &LadderList::showChoice);
    connect(this, &QListWidget::itemSelectionChanged, this, &LadderList::takeChoice);
}

void LadderList::setFilter(const QString& wanted)
{
    m_filter = wanted.trimmed();
    fill();
    showChoice();
}

void LadderList::fill()
{
    const QScopedValueRollback following(m_isFollowing, true);
    const int scrolled = verticalScrollBar()->value();
    clear();
    std::map<int, QList<QListWidgetItem*>> onRung;
    QList<QListWidgetItem*> grouped;
    for (const Finding& finding : m_book.records().findings) {
        const QString account = accountOf(finding);
        if (!account.contains(m_filter, Qt::CaseInsensitive))
            continue;
        auto* card = new QListWidgetItem(account);
        card->setToolTip(plainTooltip(account));
        card->setData(IdRole, qlonglong{finding.id});
        (finding.judgement ? onRung[std::clamp(finding.judgement->rung, 0, topRung)] : grouped)
            << card;
    }
    for (int rung = topRung; rung >= 0; --rung)
        addSection(rung, claimsOfRung(rung, m_book.records().findings), onRung[rung]);
    if (!grouped.isEmpty())
        addSection({}, tr("Only grouped: on no rung yet"), grouped);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void LadderList::addSection(const QVariant& rung, const QString& claim,
                            const QList<QListWidgetItem*>& cards)
{
    auto* heading =
        new QListWidgetItem(rung.isValid() ? tr("Rung %1: %2").arg(rung.toString(), claim) : claim);
    heading->setData(ClaimRole, claim);
    heading->setToolTip(plainTooltip(heading->text()));
    heading->setFlags(Qt::NoItemFlags);
    heading->setData(RungRole, rung);
    heading->setData(CountRole, cards.size());
    addItem(heading);
    for (QListWidgetItem* card : cards) {
        card->setData(RungRole, rung);
        addItem(card);
    }
}

void LadderList::showChoice()
{
    if (m_isFollowing)
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const std::vector<FindingId>& chosen = m_book.chosen();
    QItemSelection selection;
    setAutoScroll(false); // news from a job must not move what the user is reading
    for (int row = 0; row < count(); ++row) {
        const auto found = std::ranges::find(chosen, idOf(*item(row)));
        if (found == chosen.end())
            continue;
        const QModelIndex index = model()->index(row, 0);
        selection.select(index, index);
        if (found == chosen.begin())
            selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    setAutoScroll(true);
}

void LadderList::takeChoice()
{
    if (m_isFollowing)
        return;
    std::vector<FindingId> ids;
    for (const QListWidgetItem* card : selectedItems())
        ids.insert(card == currentItem() ? ids.begin() : ids.end(), idOf(*card));
    if (ids.empty())
        return showChoice();
    const QScopedValueRollback following(m_isFollowing, true);
    m_book.choose(std::move(ids));
}

void LadderList::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    QPainter painter(viewport());
    const int across = viewport()->width();
    int foot = 0;
    for (int row = 0; row < count() && item(row)->data(RungRole).isValid(); ++row) {
        const QRect area = visualItemRect(item(row));
        if (idOf(*item(row)) == 0)
            painter.fillRect(0, area.top() + rungDrop, across, 2, colour(Colour::Border));
        foot = area.bottom();
    }
    for (const int left : {0, across - railWidth})
        painter.fillRect(left, 0, railWidth, std::max(0, foot), colour(Colour::Line));
}

} // namespace assay::ui
