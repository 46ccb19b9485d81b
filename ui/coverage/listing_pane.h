// A listing that can be sorted and filtered, with a few words on the chosen row below it.
#pragma once

#include "ui/coverage/listing.h"

#include <QStackedWidget>

class QLabel;
class QSortFilterProxyModel;
class QTableView;

namespace assay::ui {

class EmptyState;
class ListingModel;

class ListingPane : public QStackedWidget {
    Q_OBJECT

public:
    ListingPane(const QString& name, const QString& filterPurpose);

    void setListing(Listing listing);
    void explainEmptiness(const QString& title, const QString& advice);
    std::optional<SourceLocation> chosen() const;

Q_SIGNALS:
    void chosenChanged();

private:
    std::optional<std::size_t> chosenRow() const;
    void keepARowChosen();

    ListingModel* m_model;
    QSortFilterProxyModel* m_shown;
    QTableView* m_table;
    QLabel* m_explanation;
    EmptyState* m_empty;
};

} // namespace assay::ui
