#include "ui/widgets/two_line_list.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace assay::ui {
namespace {

constexpr int idRole = Qt::UserRole;

class TwoLines : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {0, 2 * option.fontMetrics.height() + spacing::wide + spacing::tight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        const QRect card = option.rect.adjusted(spacing::normal, 1, -spacing::normal, -1);
        const bool chosen = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (chosen || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus)
                                ? QPen(colour(Colour::Accent))
                                : QPen(Qt::NoPen));
            painter->setBrush(colour(chosen ? Colour::Selection : Colour::Hover));
            painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), spacing::radius,
                                     spacing::radius);
        }
        QRect room =
            card.adjusted(spacing::normal, spacing::normal, -spacing::tight, -spacing::normal);
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, QRect(room.topLeft(), QSize(spacing::icon, spacing::icon)));
        room.setLeft(room.left() + spacing::icon + spacing::normal);
        const auto write = [&](int role, const QFont& font, Colour ink, Qt::Alignment where) {
            painter->setFont(font);
            painter->setPen(colour(ink));
            painter->drawText(room, where | Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(index.data(role).toString(),
                                                                Qt::ElideRight, room.width()));
        };
        write(Qt::DisplayRole, scaledFont(1, QFont::DemiBold), Colour::Text, Qt::AlignTop);
        write(Qt::AccessibleDescriptionRole, scaledFont(0.9), Colour::Muted, Qt::AlignBottom);
        painter->restore();
    }
};

} // namespace

TwoLineList::TwoLineList(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setItemDelegate(new TwoLines(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item)
            Q_EMIT chosen(item->data(idRole).toLongLong());
    });
}

void TwoLineList::present(const std::vector<Entry>& entries, std::int64_t current)
{
    const QSignalBlocker notTheUser(this);
    if (count() > std::ssize(entries))
        clear();
    while (count() < std::ssize(entries))
        addItem(QString());
    for (int row = 0; const Entry& entry : entries) {
        QListWidgetItem& shown = *item(row++);
        shown.setText(entry.title);
        shown.setIcon(entry.icon);
        shown.setData(idRole, qlonglong{entry.id});
        shown.setData(Qt::AccessibleDescriptionRole, entry.detail);
        shown.setToolTip(plainTooltip(entry.tooltip));
        if (entry.id == current)
            setCurrentItem(&shown);
    }
}

} // namespace assay::ui
