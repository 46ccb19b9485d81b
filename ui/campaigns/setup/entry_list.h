// The targets or the fuzzers that a campaign may have, with a tick beside those that it has.
#pragma once

#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace assay::ui {

// Entries are known by their member `Name`.
template <class Entry, std::string Entry::* Name>
class EntryList : public QTreeWidget {
public:
    struct Offer {
        Entry entry;
        QString note;
        QIcon icon;
    };

    // `changes` says how an entry differs from one that is offered.
    EntryList(const QString& accessibleName, std::function<QString(const Entry&)> changes)
        : m_changes(std::move(changes))
    {
        styleAsTable(this, accessibleName);
        setProperty("card", true);
        setColumnCount(2);
        setHeaderHidden(true);
        header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    }

    // Those that are new to the list, unticked.
    void offer(const std::vector<Offer>& offers)
    {
        for (const Offer& offer : offers) {
            const int row = rowOf(offer.entry.*Name);
            m_rows.at(row).note = offer.note;
            m_rows.at(row).icon = offer.icon;
            describe(row);
        }
    }

    void tick(const Entry& entry) // in place of its namesake
    {
        const int row = rowOf(entry.*Name);
        m_rows.at(row).entry = entry;
        describe(row);
        topLevelItem(row)->setCheckState(0, Qt::Checked);
        setCurrentItem(topLevelItem(row));
    }

    void untick(const std::string& name)
    {
        topLevelItem(rowOf(name))->setCheckState(0, Qt::Unchecked);
    }

    void setTicked(const std::vector<Entry>& entries)
    {
        for (const Entry& entry : ticked())
            untick(entry.*Name);
        for (const Entry& entry : entries)
            tick(entry);
    }

    std::vector<Entry> ticked() const
    {
        std::vector<Entry> entries;
        for (int row = 0; row < topLevelItemCount(); ++row) {
            if (topLevelItem(row)->checkState(0) == Qt::Checked)
                entries.push_back(m_rows.at(row).entry);
        }
        return entries;
    }

    const Entry* current() const // null if there is none
    {
        return currentItem() ? &m_rows.at(currentIndex().row()).entry : nullptr;
    }

protected:
    int sizeHintForColumn(int column) const override
    {
        return QTreeWidget::sizeHintForColumn(column) + spacing::normal;
    }

private:
    // Adds it if need be.
    int rowOf(const std::string& name)
    {
        const auto [place, isNew] = m_places.emplace(name, topLevelItemCount());
        if (isNew) {
            m_rows.emplace_back().entry.*Name = name;
            auto* item = new QTreeWidgetItem({toQString(name)});
            item->setCheckState(0, Qt::Unchecked);
            addTopLevelItem(item);
        }
        return place->second;
    }

    void describe(int row)
    {
        const Offer& offer = m_rows.at(row);
        QStringList parts{offer.note, m_changes(offer.entry)};
        parts.removeAll({});
        topLevelItem(row)->setIcon(1, offer.icon);
        topLevelItem(row)->setText(1, parts.join(" · "));
        topLevelItem(row)->setToolTip(1, plainTooltip(parts.join('\n')));
    }

    std::function<QString(const Entry&)> m_changes;
    std::vector<Offer> m_rows;
    std::map<std::string, int> m_places;
};

} // namespace assay::ui
