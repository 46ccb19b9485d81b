// What all the harnesses of one check run on.
#pragma once

#include "engine/certify/rig.h"
#include "engine/patch/ledger.h"
#include "engine/run/command.h"

namespace assay::patch {

struct TestStand {
    const Backends& backends;
    const Library& library;
    const Region& region;
    const Rig& rig; // of the unpatched library
    Sided<const BuiltLibrary*> built;
    std::set<Path> replacedFiles; // of the unpatched tree
    Knobs knobs;
    Path scratch;
    std::optional<std::string> reproducer;
    std::uint64_t seed = 0;
    Seconds slot{}; // one short campaign
    Ledger& ledger;
};

// For one input. Anything slower is a hang, and each hang costs this much.
inline constexpr int secondsForInput = 2;

} // namespace assay::patch
