// Works out the fewest tests that keep each call to its guards: neighbours share an `if`, and what
// is already known is not tested again.
#pragma once

#include "backends/emitters/c/variables.h"

#include <span>

namespace assay::source {

// A variable that is non-zero while a resource is created and not yet destroyed.
struct Test {
    std::string resource;
    std::string variable;

    bool operator==(const Test&) const = default;
};
using Tests = std::vector<Test>;

// Steps that can stand under one `if`. With no tests, it is one step that needs none.
struct GuardedRun {
    Tests tests;
    std::span<const Step> steps;
};

std::string allPass(const Tests& tests);
std::string anyFails(const Tests& tests);
Tests joined(Tests tests, const Tests& more);
Tests without(Tests tests, const Tests& known);

// The way that a binding call can be seen to fail; none if it always succeeds.
std::optional<Failure> visibleFailure(const Function& function);

std::string succeeded(const Operand& result, Failure failure);

class Guards {
public:
    Guards(const Plan& plan, const Variables& variables) : m_plan(plan), m_variables(variables) {}

    Tests testsOf(const std::string& resource) const;
    GuardedRun runAtStartOf(std::span<const Step> steps, const Tests& known, bool inLoop) const;
    Tests knownThroughout(const Step& step, Tests known) const;
    Tests knownAfter(const Step& step, Tests known) const;

private:
    Tests pendingTests(const Step& step, const Tests& known) const;
    bool mayCreate(const Step& step, const std::string& resource) const;
    bool mayChange(const Step& step, const std::string& resource) const;
    bool isCreatedOnlyIn(std::span<const Step> steps, const std::string& resource) const;

    const Plan& m_plan;
    const Variables& m_variables;
};

} // namespace assay::source
