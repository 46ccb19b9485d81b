// Lifts a parsed harness into a plan, and keeps what the source shows and a plan cannot say.
#pragma once

#include "engine/audit/harness_audit.h"
#include "engine/audit/harness_reader.h"

#include <set>

namespace assay {

// Where a resource is lost, on a path that inputs can take.
struct LostResource {
    SourceLocation location;
    std::vector<Waypoint> path;
    bool isCertain = false; // the library cannot have taken it
    std::string releaser;   // empty if none is known
};

enum class Arrival {
    Arrives,
    Doubtful, // it is tested or written to a file, but not seen to reach the library
    Never,
};

struct HarnessLift {
    Plan plan;
    std::vector<LineNote> notUnderstood;
    std::vector<LineNote> guesses;
    std::map<std::string, LostResource> lost;           // by resource
    std::map<std::string, Message> names;               // of resources, as the source has them
    std::map<Place, std::string> arguments;             // as the source has them
    std::map<std::string, std::vector<Waypoint>> paths; // by step: the tests that lead to it

    // Arguments of which the source itself shows that they are unterminated, untested or not the
    // harness's to free. Of others a plan's values say too little to judge.
    std::set<Place> shown;
    Arrival arrival = Arrival::Never;
};

// `api` has the contracts of the functions that the file declares.
HarnessLift liftHarness(const parsed::File& file, const Api& api, bool isCxx,
                        const std::stop_token& stop);

} // namespace assay
