// Writes the functions that a harness gives the library to call back.
#pragma once

#include "backends/emitters/c/variables.h"
#include "backends/emitters/source/source_writer.h"

namespace assay::source {

struct StubFunction {
    std::string id;
    std::string supply; // the variable that it supplies from, if any
    std::string signature;
    Block body;
};

// Whether it ever jumps to an attempt.
bool mayJump(const Stub& stub);

// Of the stubs that some step uses.
std::vector<StubFunction> stubFunctions(const Plan& plan, const Variables& variables);
void writeStubs(const std::vector<StubFunction>& stubs, SourceWriter& out);

// Puts those that supply input back at the start of their slices.
Block rewindStubs(const Plan& plan, const Variables& variables);

} // namespace assay::source
