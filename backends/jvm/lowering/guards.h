// What is known of a plan's resources between its steps, so that steps share a test for null, and
// which steps lie between an object's creation and its close().
#pragma once

#include "model/plan/plan.h"

#include <set>
#include <span>

namespace assay::java {

using Created = std::set<std::string>; // resources that are surely not null

Created createdAfter(const Plan& plan, const Step& step, Created known);
Created createdThroughout(const Step& step, Created known);

// The steps from one that makes an object to the one that closes it; empty if the first step makes
// none, or if the steps between have anything else to do with whether it is there.
std::span<const Step> lifeAtStartOf(const Plan& plan, std::span<const Step> steps);

// The first step's guards that are not known to pass, and the steps that one test of them covers.
struct GuardedSteps {
    std::vector<std::string> tested;
    std::span<const Step> steps;
};
GuardedSteps guardedAtStartOf(const Plan& plan, std::span<const Step> steps, const Created& known);

} // namespace assay::java
