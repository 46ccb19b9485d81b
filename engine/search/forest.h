// The grafts that a search has kept, as trees with openings at their roots, and the plans that can
// be put together from them.
#pragma once

#include "engine/search/graft.h"
#include "engine/search/lessons.h"

namespace assay::search {

// A parent comes before its children.
using GraftIds = std::vector<GraftId>;

using Odds = int (*)(const Graft&);
int always(const Graft& graft);
int asShipped(const Graft& graft);
int boosted(const Graft& graft); // rare steps, and pairs of them, come up far more often

class Forest {
public:
    explicit Forest(const Lessons& lessons) : m_lessons(lessons) {}

    GraftId add(Graft graft);
    void remove(GraftId id); // with all that extends it

    Graft& operator[](GraftId id) { return m_grafts.at(id); }
    const Graft& operator[](GraftId id) const { return m_grafts.at(id); }

    // None of these lists a removed graft.
    GraftIds all() const;
    GraftIds ofHarness(std::size_t harness) const;
    GraftIds without(GraftIds ids, GraftId unwanted) const; // nor what extends it

    GraftIds chainTo(GraftId id) const; // from its opening
    const Graft& openingOf(const Graft& graft) const;
    std::optional<GraftId> ownerOf(const std::string& id, const GraftIds& among) const;

    Plan assemble(const GraftIds& ids, Odds odds) const;

    // A graft, which need not have been added, with only what it needs, all of it always taken.
    Plan narrow(const Graft& graft) const;

private:
    const Lessons& m_lessons;
    std::deque<Graft> m_grafts;
    Ids m_taken;
};

} // namespace assay::search
