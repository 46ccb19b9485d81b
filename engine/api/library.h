// All that is known of a library: its API model, and the evidence from its sources that is too
// detailed to store but that producers choose arguments by.
#pragma once

#include "engine/api/behaviour.h"
#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/api/api.h"
#include "model/target/target.h"

namespace assay {

// Of a public function whose body was read.
struct BodyEvidence {
    Behaviour behaviour;
    std::set<int> reaches; // the functions that a call can lead to, itself included
    int self = 0;
    bool leavesByLongjmp = false;
};

struct Library {
    Target target;
    Api api;
    std::map<std::string, BodyEvidence, std::less<>> bodies; // by symbol
    std::vector<int> statements;                             // of each function in `reaches`
    std::set<std::string> trustedRecords; // with a pointer that the library follows with no test

    const BodyEvidence* bodyOf(const Function& function) const;

    // Null if the body was not read.
    const ParameterBehaviour* usageOf(const Function& function, const Parameter& parameter) const;

    // False if the body was not read.
    bool shows(const Function& function, const Parameter& parameter, Use use) const;
};

// Parses the headers and sources, and works out each function's contract and role. Throws
// Error(BadInput) with the compiler's diagnostic if a file that the user named does not parse.
Library readLibrary(const TargetRequest& request, int jobs, const Backends& backends,
                    const Job& job);

} // namespace assay
