// A crash that a search met, and what it made of it.
#pragma once

#include "engine/interpret/interpreter.h"
#include "engine/propose/composer.h"

namespace assay::search {

enum class Cause {
    WrongCall, // the calls go, and the contract learns
    Undecided, // the calls are held back, and nothing is learnt
    Content,   // a finding: the calls stay
};

// Narrows what a plan draws, so that the rest of its call can stay.
struct Repair {
    Edit edit;
    std::optional<Assumption> lesson;
};

struct Ruling {
    Cause cause = Cause::Undecided;
    Message why;
    std::optional<Repair> repair;
};

struct Crash {
    Plan plan; // as small as it could be made
    std::string topic;
    Mishap mishap;
    Ruling ruling;
};

} // namespace assay::search
