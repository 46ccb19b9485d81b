// Two plans side by side, as aligned rows.
#pragma once

#include "model/message/message.h"
#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

enum class RowChange { Same, Changed, Added, Removed };

struct DifferenceCell {
    Place place;
    Message text;
    int depth = 0; // of the containers around a step
};

struct DifferenceRow {
    RowChange change = RowChange::Same;
    std::optional<DifferenceCell> left;  // none if Added
    std::optional<DifferenceCell> right; // none if Removed
};

struct DifferenceSection {
    Message title; // steps, slices, resources, scratch, stubs, contracts, raw code, settings
    std::vector<DifferenceRow> rows;
};

// A section that is empty in both plans is left out.
std::vector<DifferenceSection> differenceOf(const Plan& left, const Plan& right);

} // namespace assay
