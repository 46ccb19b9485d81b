// The members of resources/jvm/interpreter/Helpers.java that one harness needs, as source.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace assay::java {

struct HelperSource {
    std::vector<std::string> imports;
    std::string fields; // each member starts with a blank line
    std::string methods;
};

// Those of the names that are helpers, and all that they use.
HelperSource helperSourceFor(const std::set<std::string>& names);

} // namespace assay::java
