#include "ui/findings/ladder_painter.h"

#include "ui/findings/finding_book.h"
#include "ui/findings/finding_words.h"
#include "ui/findings/ladder_list.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QPainter>

#include <algorithm>

namespace assay::ui {
namespace {

constexpr int narrowestCardInDigits = 24;
constexpr int linesOfACard = 3;
constexpr int cardPadding = 6;
constexpr int inset = spacing::tight; // of a card from the room that it is given
constexpr int aboveHeading = 10;      // where the rung itself is drawn

// Each draws at one end of `line`, and takes that room from it.
void drawAtRight(QPainter& painter, QRect& line, const QString& words)
{
    if (words.isEmpty())
        return;
    painter.setFont(scaledFont(0.9));
    painter.setPen(colour(Colour::Muted));
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, words);
    line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(words) - spacing::normal);
}

void drawAtLeft(QPainter& painter, QRect& line, const QString& words, const QFont& font, Colour ink)
{
    painter.setFont(font);
    painter.setPen(colour(ink));
    const QString shown = painter.fontMetrics().elidedText(words, Qt::ElideRight, line.width());
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine, shown);
    line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(shown) + spacing::normal);
}

void drawIcon(QPainter& painter, QRect& line, const QIcon& icon)
{
    icon.paint(&painter, QRect(line.topLeft(), QSize(spacing::icon, line.height())));
    line.setLeft(line.left() + spacing::icon + spacing::tight);
}

void paintHeading(QPainter& painter, const QRect& area, const QModelIndex& index)
{
    const int count = index.data(LadderList::CountRole).toInt();
    const QVariant rung = index.data(LadderList::RungRole);
    QRect line = area.adjusted(2 * inset, aboveHeading, -2 * inset, -inset);
    if (rung.isValid()) {
        const QRect badge(line.topLeft(), QSize(line.height(), line.height()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(count > 0 ? Colour::Accent : Colour::Hover));
        painter.drawEllipse(badge);
        painter.setPen(colour(count > 0 ? Colour::OnAccent : Colour::Muted));
        painter.setFont(scaledFont(0.9, QFont::DemiBold));
        painter.drawText(badge, Qt::AlignCenter, rung.toString());
        line.setLeft(badge.right() + spacing::normal);
    }
    drawAtRight(painter, line, count > 0 ? QString::number(count) : QString());
    drawAtLeft(painter, line, index.data(LadderList::ClaimRole).toString(),
               scaledFont(1, count > 0 ? QFont::DemiBold : QFont::Normal),
               count > 0 ? Colour::Text : Colour::Muted);
}

// A harness's own fault is told from the library's by its outline as well as by its colour.
void paintCardFrame(QPainter& painter, const QRect& card, const Finding& finding,
                    QStyle::State state)
{
    const bool isHarness = finding.judgement && finding.judgement->blame.party == Party::Harness;
    const bool isChosen = state.testFlag(QStyle::State_Selected);
    const Colour outline = isChosen ? Colour::Accent : isHarness ? Colour::Warning : Colour::Line;
    painter.setPen(QPen(colour(outline), state.testFlag(QStyle::State_HasFocus) ? 2 : 1,
                        isHarness ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isHarness && !isChosen
                         ? wash(Colour::Warning)
                         : colour(isChosen ? Colour::Selection : Colour::Raised));
    painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), spacing::radius,
                            spacing::radius);
}

void paintCardText(QPainter& painter, const QRect& card, const Finding& finding)
{
    const QRect inside =
        card.adjusted(spacing::normal, cardPadding, -spacing::normal, -cardPadding);
    const auto lineAt = [&](int number) {
        const int height = inside.height() / linesOfACard;
        return QRect(inside.left(), inside.top() + number * height, inside.width(), height);
    };
    const Look blame = blameLook(finding);
    QRect line = lineAt(0);
    drawIcon(painter, line, blame.icon());
    drawAtLeft(painter, line, labelText(finding.id), scaledFont(1, QFont::DemiBold), Colour::Text);
    drawAtLeft(painter, line, blame.label, scaledFont(0.9), blame.colour);
    if (finding.overridden)
        themedIcon("edit", Colour::Accent).paint(&painter, lineAt(0), Qt::AlignRight);

    line = lineAt(1);
    if (finding.inputs.size() > 1)
        drawAtRight(painter, line, QString("×%L1").arg(finding.inputs.size()));
    drawAtLeft(painter, line, withoutPackages(toQString(finding.crash.kind)), scaledFont(1),
               Colour::Text);

    line = lineAt(2);
    if (finding.status != FindingStatus::New)
        drawAtRight(painter, line, statusText(finding.status));
    drawAtLeft(painter, line, withoutPackages(toQString(finding.crash.topFrame)), scaledFont(0.9),
               Colour::Muted);
}

} // namespace

LadderPainter::LadderPainter(const FindingBook& book, QListView* list)
    : QStyledItemDelegate(list), m_book(book), m_list(list)
{
}

QSize LadderPainter::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    // A row wraps when it reaches the edge, so it must stop short of that.
    const int room = m_list->viewport()->width() - 2;
    const int line = option.fontMetrics.height();
    if (!index.data(LadderList::IdRole).isValid())
        return {room, aboveHeading + line + 2 * inset};
    const int narrowest = narrowestCardInDigits * option.fontMetrics.horizontalAdvance('0');
    return {room / std::max(1, room / narrowest),
            linesOfACard * (line + 1) + 2 * (cardPadding + inset)};
}

void LadderPainter::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const QVariant id = index.data(LadderList::IdRole);
    if (!id.isValid()) {
        paintHeading(*painter, option.rect, index);
    } else if (const Finding* finding = m_book.finding(id.toLongLong())) {
        // The outer cards keep clear of the rails.
        const QRect betweenRails(2 * inset, option.rect.top(),
                                 m_list->viewport()->width() - 4 * inset, option.rect.height());
        const QRect card = option.rect.adjusted(inset, 0, -inset, -2 * inset) & betweenRails;
        paintCardFrame(*painter, card, *finding, option.state);
        paintCardText(*painter, card, *finding);
    }
    painter->restore();
}

} // namespace assay::ui
