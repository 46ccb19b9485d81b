// A made-up library of trees, with one function for each shape of contract. It has no source.
#pragma once

#include "model/api/api.h"
#include "model/plan/plan.h"

namespace assay::test {

const Api& sampleApi();

// Throws if there is none of that name.
const Function& sampleFunction(std::string_view symbol);

// An empty plan with these functions added one after another, as the editor would.
Plan planCalling(const std::vector<std::string>& symbols);

} // namespace assay::test
