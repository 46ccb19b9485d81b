// Runs a harness that is linked with the planted copy: once with every defect off, to see which
// sites each input reaches, and then with one defect on at a time. resources/runtime/control.c is
// the other end, and describes the files that pass between them.
#pragma once

#include "engine/control/site_map.h"
#include "engine/run/fuzzer.h"

namespace assay {

struct Mutant {
    SiteId site = 0;
    bool blatant = false; // the same flaw, made so large that hardly any use of the code hides it
    int strength = 0;     // what is added, or what a size is divided by
};

enum class Fate {
    Untried, // the run ended before its turn
    Survived,
    Caught,
    Hung,
    CleanFaults, // on the same inputs, so the fault is not the defect's doing
};

struct MutantRun {
    Mutant mutant;
    Fate fate = Fate::Untried;
    std::int64_t inputsRun = 0;
    std::int64_t inputsReaching = 0;
    std::string faultKind; // the detector's word, if one spoke
};

struct SiteTrace {
    std::vector<bool> reached;        // for each site
    std::vector<bool> reachedCleanly; // by an input that ran to its end
    std::int64_t inputs = 0;
    std::int64_t inputsRun = 0;
    std::int64_t inputsFaulting = 0;
};

// The file `inputs`: for each, its length on a line and then its bytes.
std::string packedInputs(std::span<const std::string> inputs);

class ControlProgram {
public:
    ControlProgram(const Runnable& runnable, std::size_t sites);

    // Both take a budget of processor time, and throw Error(CannotRun) if the program is broken.
    SiteTrace trace(std::span<const std::string> inputs, Seconds budget,
                    const std::stop_token& stop) const;

    // After trace(). Each mutant gets only the inputs that reached its site and ended cleanly.
    std::vector<MutantRun> run(std::span<const Mutant> mutants, Seconds budgetEach,
                               const std::stop_token& stop) const;

private:
    void execute(std::vector<std::string> arguments, Seconds budget,
                 const std::stop_token& stop) const;

    Runnable m_runnable;
    std::size_t m_sites;
    ScratchFolder m_folder;
};

} // namespace assay
