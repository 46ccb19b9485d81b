// The ladder, drawn from its top rung down, with a card for each finding on its rung. Findings that
// are only grouped stand below it. It paints only the cards in view.
#pragma once

#include <QListWidget>

namespace assay::ui {

class FindingBook;

class LadderList : public QListWidget {
    Q_OBJECT

public:
    // A card has a finding's id. It and its heading have the rung, unless they are off the ladder.
    enum Role { IdRole = Qt::UserRole, RungRole, CountRole, ClaimRole };

    explicit LadderList(FindingBook& book);

    void setFilter(const QString& wanted);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fill();
    void addSection(const QVariant& rung, const QString& claim,
                    const QList<QListWidgetItem*>& cards);
    void showChoice();
    void takeChoice();

    FindingBook& m_book;
    QString m_filter;
    bool m_isFollowing = false; // the book, so that what changes here is no news to it
};

} // namespace assay::ui
