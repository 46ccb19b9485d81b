// A library with defects planted in it, a harness with two of its own, and the truth about each.
#pragma once

#include "model/file/files.h"
#include "model/finding/crash_record.h"
#include "model/finding/origin.h"
#include "model/plan/plan.h"

namespace assay::test {

struct PlantedDefect {
    std::string name;
    std::vector<std::string> records; // each reaches it another way
    std::string kind;                 // as ASan and UBSan name it; MSan, for `uninitialised`
    FaultClass faultClass{};
    std::string topFrame; // empty where it varies
    int lowestRung = 0;   // that a triage of the harness may give it
    int highestRung = 0;
    bool harnessAtFault = false; // a plan does not have these

    // A record among harmless bytes, which differ with the variant. Variant 0 has none.
    std::string input(std::size_t variant = 0) const;
};

// read, write, input-read, name-copy, title-copy, key-helper, value-helper, two-paths,
// use-after-free, double-free, null, assertion, leak, uninitialised, hang, recursion, flaky,
// signed-overflow, out-of-memory, code-pointer, harness-use-after-free, harness-overflow.
const std::vector<PlantedDefect>& plantedDefects();
const PlantedDefect& plantedDefect(std::string_view name);

// Writes planted.h, planted.c, fuzz_planted.c and main.c. It builds nothing until it is asked.
class PlantedLibrary {
public:
    PlantedLibrary();

    const Path& folder() const { return m_folder.path(); }
    Path sourceFile() const { return m_folder / "planted.c"; }
    Path harnessFile() const { return m_folder / "fuzz_planted.c"; }

    TargetRequest request() const;
    Target target() const;
    Plan plan() const; // one call of planted_run

    // For a TriageSubject. A hang is one that outlasts two seconds.
    FindingOrigin harnessOrigin() const;
    FindingOrigin planOrigin() const;

    // The harness and the library in one program, with libFuzzer's main if the flags ask for it,
    // and else with one that reads its argument or standard input. Throws if it does not compile.
    Path build(const std::string& compiler, const std::vector<std::string>& flags,
               const std::string& name) const;

private:
    ScratchFolder m_folder;
};

} // namespace assay::test
