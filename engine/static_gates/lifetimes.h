// What happens to each resource, on every path through a plan. S1 judges it and the lanes draw it.
#pragma once

#include "model/plan/edit.h"

namespace assay {

enum class LifeEventKind {
    Born,
    Used,
    Destroyed,
    HandedOver,      // a callee owns it from here on
    Expired,         // what it was borrowed from, or handed to, is destroyed here
    FreedWithOwner,  // never destroyed, but what it was made from is
    FreedInBulk,     // never destroyed, but a call frees all that the library holds
    DestroyedIfLeft, // destroyed again, harmlessly: by then it is NULL or its guard fails
    TornDownFurther, // the second half of a close and a free

    // Faults.
    Leaked,
    Overwritten, // bound again while alive; a Born follows
    UsedBeforeBirth,
    UsedAfterDeath,
    UsedWithDeadPart, // it keeps a pointer to something destroyed
    DestroyedBeforeBirth,
    DestroyedAgain,
    DestroyedBorrowed,
    DestroyedAfterHandOver,
};

constexpr bool isFault(LifeEventKind kind)
{
    return kind >= LifeEventKind::Leaked;
}

struct LifeEvent {
    LifeEventKind kind = LifeEventKind::Used;
    std::string step;           // empty at the end of the plan
    std::string parameter;      // if it is an argument
    std::string creator;        // the step that bound it, if any has
    std::string ender;          // the step that destroyed it or took it over, if any has
    bool mayBeAlive = false;    // on some path to here
    bool mayHaveFailed = false; // no guard or test rules out that its creator failed
    bool mayBeSkipped = false;  // nor that its creator never ran
    bool restsOnGuess = false;  // a fault that only a guessed fact makes one

    bool operator==(const LifeEvent&) const = default;
};

struct Lifetime {
    std::string resource;
    bool aliveFromStart = false;   // an object of the harness's that no call has to create
    std::vector<LifeEvent> events; // in source order

    bool operator==(const Lifetime&) const = default;
};

struct Lifetimes {
    std::vector<Lifetime> resources;      // in the order of Plan::resources
    std::vector<std::string> unreachable; // the first step of each run that no path reaches
};

// Never throws, however wrong the plan is.
Lifetimes lifetimesOf(const Plan& plan);

struct LiveResource {
    std::string resource;
    bool needsGuard = false;
    bool owned = false; // the harness has yet to destroy it
};

// The resources that a new step at this position could use, in the order of Plan::resources.
std::vector<LiveResource> liveResourcesAt(const Plan& plan, const Position& at);

} // namespace assay
