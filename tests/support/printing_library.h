// A C or C++ library that a test writes, whose functions print what they are given. The real
// parser reads its types, and the test states its contracts.
#pragma once

#include "model/api/api.h"
#include "model/file/files.h"
#include "tests/support/plan_builder.h"

namespace assay::test {

class PrintingLibrary {
public:
    PrintingLibrary(std::string_view header, std::string_view source,
                    Language language = Language::C);

    // The first with this symbol whose key holds `overload`.
    Function& function(std::string_view symbol, std::string_view overload = {});
    void state(std::string_view symbol, const std::vector<Claim>& claims);

    // A call of it with a new id, unless one is given.
    CallBuilder call(std::string_view symbol, const std::vector<Value>& values,
                     std::string id = {});
    CallBuilder callOverload(std::string_view symbol, std::string_view overload,
                             const std::vector<Value>& values);

    // A stub of the type of this parameter.
    Stub stubFor(std::string_view symbol, std::string_view parameter, CallbackUse use,
                 const std::vector<Claim>& claims = {});

    // Has the slice `in`, which is all of the input.
    Plan plan(Sequence body) const;
    const Path& folder() const { return m_folder.path(); }

    // Replays the inputs in one process, under the sanitizers, and gives what was printed. Fails
    // the test if clang warns, or if the run faults or leaks.
    std::string run(const Plan& plan, const std::vector<std::string>& inputs,
                    const std::string& optimisation = "-O1") const;

private:
    ScratchFolder m_folder;
    Target m_target;
    Api m_api;
    int m_calls = 0;
};

} // namespace assay::test
