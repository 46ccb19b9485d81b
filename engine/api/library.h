// All that is known of a library: its API model, and the evidence from its sources that is too
// detailed to store but that producers choose arguments by.
#pragma once

#include "engine/api/behaviour.h"
#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/api/api.h"
#include "model/plan/plan.h"

namespace assay {

class CallGraph;
struct CodeMap;

// Of a public function whose body was read.
struct BodyEvidence {
    Behaviour behaviour;
    std::set<int> reaches; // the functions that a call can lead to, itself included
    int self = 0;
    bool leavesByLongjmp = false;
    bool assertsState = false; // that a field of an argument is set, or has some value
};

// What the library's own tests and examples pass to one parameter.
struct Precedent {
    std::vector<std::string> texts;     // string literals, the most used first
    std::vector<std::string> constants; // macros, enumerators and numbers, as C spells them
    bool wasNull = false;
};

// One way to call a variadic function: a format or option, and the arguments that it calls for.
struct VariadicUse {
    Function function; // with an `overload`, and with the extra parameters after its own
    std::map<std::string, Value> fixed; // by parameter: the format or option, and any literals
};

struct Library {
    Target target;
    Api api;
    std::map<std::string, BodyEvidence, std::less<>> bodies; // by Function::key
    std::vector<int> statements;                             // of each function in `reaches`
    std::set<std::string> trustedRecords; // with a pointer that the library follows with no test
    std::map<std::string, Usage, std::less<>> fields; // by Record::name, a dot and the field's name
    std::map<std::pair<std::string, std::string>, Precedent> precedents; // by key and parameter
    std::map<std::string, std::string>
        wrapped; // by an inline function's key, the one it hands on to
    std::vector<VariadicUse> variadicUses;
    std::vector<Plan> lifted; // call sequences from tests, examples and programs, fed by the input
    std::shared_ptr<const CodeMap> code;    // on the JVM
    std::shared_ptr<const CallGraph> graph; // for C and C++; `reaches` has its numbers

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
