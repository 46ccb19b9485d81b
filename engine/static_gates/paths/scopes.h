// Which part of a plan each resource matters in. Outside it the walk need not carry its track.
#pragma once

#include "engine/static_gates/paths/path_state.h"
#include "engine/static_gates/plan_index.h"

namespace assay {

// An attempt has a track too, past those of the resources: made if it ran to its end, else failed.
std::size_t trackOfAttempt(const PlanIndex& index, const Step& attempt);

class Scopes {
public:
    explicit Scopes(const PlanIndex& index);

    // Drops the tracks that only these steps of one sequence name, unless they are still to be
    // released or a later turn of a loop could see them.
    void forgetWithin(const Step& first, const Step& last, PathState& state) const;

private:
    struct Scope {
        std::size_t first = 0; // by source order
        std::size_t last = 0;
        bool isRenewed = false; // no step can read what an earlier turn left in it
    };

    Scope scopeOf(std::size_t track) const;

    const PlanIndex& m_index;
    std::vector<Scope> m_resources;
};

} // namespace assay
