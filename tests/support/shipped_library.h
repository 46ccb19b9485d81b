// A small written library, with a project whose suite is one harness and a corpus of the test's.
#pragma once

#include "tests/support/written_library.h"

namespace assay::test {

// Its harness calls lib_parse, which aborts on an input that starts with `!`, and calls a chain of
// functions on one that starts with `X`.
class ShippedLibrary : public WrittenLibrary {
public:
    ShippedLibrary();

    ReachRequest reachRequest(bool measure = false) const;
    Plan plan() const;

    void addPlan() const;
    Path ship(const std::vector<std::string>& corpus) const; // returns the harness's folder

    int lineWith(std::string_view code) const; // in lib.c
};

// Adds the plan to the project, and writes it into the suite as a batch would.
Path shipPlan(const Plan& plan, const std::vector<std::string>& corpus, const Path& project);

} // namespace assay::test
