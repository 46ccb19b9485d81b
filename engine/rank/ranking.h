// Orders plans by gate evidence alone. A producer has no say.
#pragma once

#include "engine/rank/standing.h"

namespace assay {

struct Ranking {
    std::vector<Standing> rows;      // best first
    std::optional<Message> unranked; // why no winner is named; the order is then only by name

    // From 1. None for a row that only its name has put there: any row when no winner is named,
    // and an unmeasured one below those that were measured.
    std::optional<std::size_t> numberOf(std::size_t row) const;

    const Standing* winner() const { return unranked || rows.empty() ? nullptr : &rows.front(); }
};

Ranking rank(std::vector<Standing> standings);

} // namespace assay
