// A C library that prints each call made to it, so that a test can see what a harness really does.
#pragma once

#include "model/file/files.h"
#include "tests/support/plan_builder.h"

namespace assay::test {

class ProbeLibrary {
public:
    ProbeLibrary();

    // With the library as its target, and all its functions declared.
    PlanBuilder plan() const;
    const Path& folder() const { return m_folder.path(); }

    // Replays the inputs in one process, under the sanitizers, and gives what was printed. Fails
    // the test if clang or gcc warns, or if the run faults.
    std::string run(const Plan& plan, const std::vector<std::string>& inputs) const;

private:
    ScratchFolder m_folder;
};

// A call to one of its functions, with that function's name as its id unless another is given.
CallBuilder probe(const std::string& symbol, const std::vector<Value>& values, std::string id = {});

std::string harnessOf(const Plan& plan);

} // namespace assay::test
