// Gives scratch memory and inline resources the values that each run starts with.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

// Statements that take memory from the heap, and the variables that must then be freed.
struct Acquisition {
    Block block;
    std::vector<Operand> freed;

    void allocate(const Operand& variable, const std::string& call, const Place& place,
                  Language language);
};

std::string capacityOf(const Plan& plan, const Scratch& scratch, const Variables& variables);

// Fills in the setup of their variables.
void setStartingValues(const Plan& plan, Variables& variables);

// For the scratch among `used` that is too large to clear on each run, or that the library fills.
void acquireScratch(const Plan& plan, const Variables& variables, const Words& used,
                    Acquisition& acquisition);

} // namespace assay::source
