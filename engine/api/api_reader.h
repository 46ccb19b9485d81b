// A compiler's front end, asked what a library declares and what its functions do.
#pragma once

#include "engine/api/body.h"
#include "model/api/api.h"
#include "model/message/error.h"
#include "model/target/target.h"

#include <set>
#include <stop_token>

namespace assay {

// Stands for a parameter that its declaration does not name.
inline std::string unnamedParameter(std::size_t index)
{
    return "arg" + std::to_string(index + 1);
}

struct Definitions {
    std::vector<Body> bodies;
    std::vector<std::string> addressTaken; // keys of functions that a pointer may lead to
    std::set<std::string> instances;       // of templates that the bodies use: `ns::Box<int>`
};

// What it takes to finish a C++ API once its sources are read.
struct CxxDeclarations {
    std::set<std::string> classes;
    std::vector<std::string> exceptions; // the topmost of each family
    std::set<std::string> mayThrow;      // keys of the functions that are not noexcept
    std::set<std::string> templates;
    std::set<std::string> instances; // that have been considered
};

struct HeaderReading {
    Api api;                                     // with the facts that attributes declare
    std::map<std::string, std::string> bodyKeys; // of functions that are not known by their symbol
    Definitions definitions;                     // inline functions and forwarding macros
    std::optional<Transcript> failure;           // the compiler's errors
    CxxDeclarations cxx;
};

struct SourceReading {
    Definitions definitions;
    std::vector<std::string> includedFiles;
    std::optional<Transcript> failure;
};

// Throws Error only when the front end itself is missing, crashes or hangs.
class ApiReader {
public:
    virtual ~ApiReader() = default;

    // `instances` are those of templates to add, besides the ones that the headers use.
    virtual HeaderReading readHeaders(const Target& target, const std::set<std::string>& instances,
                                      const std::stop_token& stop) const = 0;
    virtual SourceReading readSource(const Target& target, const std::string& source,
                                     const std::stop_token& stop) const = 0;
};

} // namespace assay
