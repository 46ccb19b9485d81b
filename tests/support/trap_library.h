// A small library with one function for each way that a run can go wrong, and a rig for it.
#pragma once

#include "engine/certify/rig.h"
#include "tests/support/plan_builder.h"

namespace assay::test {

// A call of one of its functions. The step's id is the function's name, unless one is given.
CallBuilder trap(const std::string& function, const std::vector<Value>& values,
                 const std::string& id = {});

// With a `bytes` slice named `in`, and a handle named `box`.
PlanBuilder trapPlan(Sequence body);

// A plan that hands one function the input and its length.
Plan trapPlan(const std::string& function);

// Past the static gates, with one valid input ("valid"), on a rig that all tests share. It leaves
// out the costly gates.
Certified runTrap(const Plan& plan, double seconds = 0,
                  std::vector<std::string> startingInputs = {});

// With those gates, but for D2.
Certified certifyTrap(const Plan& plan, std::vector<std::string> startingInputs = {});

const GateResult& gateOf(const Certified& certified, Gate gate);
std::vector<std::string> codesOf(const Certified& certified, Gate gate);
std::string keptInput(const Fault& fault);

} // namespace assay::test
