// The lifetime lanes of a plan, as a value: time runs down the rows of its outline, and each
// resource has a lane with a bar for as long as it may be alive.
#pragma once

#include "engine/draw/outline.h"
#include "engine/static_gates/lifetimes.h"

namespace assay {

// In what follows, the row after the outline's last is the end of the plan.

struct Bar {
    std::optional<std::size_t> from; // none if it is alive from the start
    std::optional<std::size_t> to;   // none if it never ends, which is a leak

    bool operator==(const Bar&) const = default;
};

struct LaneMark {
    LifeEventKind kind = LifeEventKind::Used;
    std::size_t row = 0;
    Place place; // the argument or step that does it; the resource itself at the end of the plan
};

struct Lane {
    Place place;
    std::string type;
    std::vector<Bar> bars;
    std::vector<LaneMark> marks;
};

struct Lanes {
    Outline outline;
    std::vector<Lane> lanes; // in the order of Plan::resources, but for those that are hidden
};

Lanes lanesOf(const Plan& plan, const Folds& folds = {});

Message nameOf(LifeEventKind kind);
bool endsLife(LifeEventKind kind);

} // namespace assay
