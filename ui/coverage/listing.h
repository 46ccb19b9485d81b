// The Coverage view's three tables, as values whose cells are made only when they are asked for.
#pragma once

#include "engine/coverage/reach.h"
#include "ui/theme/looks.h"

#include <QVariant>

namespace assay::ui {

struct ListingCell {
    QString text;
    QVariant sortKey; // none: it was not measured, and sorts last
    QString tooltip;
    std::optional<double> bar;
    std::optional<Look> look;
    bool isCode = false;
};

struct ListingColumn {
    QString title;
    QString meaning;
    int letters = 0; // its width; 0: what is left
    std::function<ListingCell(std::size_t row)> cell;
    bool isNumber = false;
};

struct Listing {
    std::size_t rows = 0;
    std::vector<ListingColumn> columns;
    std::function<SourceLocation(std::size_t row)> location;
    std::function<QString(std::size_t row)> explanation;
};

Listing exportsListing(const std::shared_ptr<const SavedReach>& saved);
Listing functionsListing(const std::shared_ptr<const SavedReach>& saved);
Listing blockersListing(const std::shared_ptr<const SavedReach>& saved);

} // namespace assay::ui
