// A library that a test writes, ready for plans to be both interpreted and emitted.
#pragma once

#include "engine/api/library.h"
#include "engine/interpret/interpreter.h"
#include "tests/support/plan_builder.h"

namespace assay::test {

class StagedLibrary {
public:
    // The source may call SAY as it would printf, to add to a log.
    StagedLibrary(std::string_view header, std::string_view source,
                  Language language = Language::C);

    const Api& api() const { return m_library.api; }
    const Backends& backends() const { return m_backends; }

    // With the library as its target, and all its functions declared.
    PlanBuilder plan() const;

    // The key may stop short, if only one function's starts so.
    const Function& function(std::string_view key) const;
    CallBuilder call(std::string id, std::string_view key, const std::vector<Value>& values) const;

    std::unique_ptr<Stage> prepare(std::span<const Plan> plans = {}) const;
    ReplayRun emitAndReplay(const Plan& plan, std::span<const std::string> inputs) const;

    // What was said since this was last called.
    std::string takeLog() const;

private:
    Path freshFolder() const;

    ScratchFolder m_folder;
    Backends m_backends;
    Library m_library;
    BuiltLibrary m_built;
    mutable int m_folders = 0;
};

// Runs each input once, with time to spare.
Candidate candidateFor(const Plan& plan, std::size_t inputs);

// Fails the test if the plan is refused.
Tryout tryOne(const Stage& stage, const Candidate& candidate, std::span<const std::string> inputs);

} // namespace assay::test
