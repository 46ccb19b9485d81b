// The builds of one target: its library in each flavour, and each harness, made when first needed.
// Several threads may use it at once.
#pragma once

#include "engine/control/control_copy.h"
#include "engine/dynamic_gates/trial.h"
#include "engine/interpret/interpreter.h"

#include <atomic>
#include <list>
#include <mutex>

namespace assay {

class Builds {
public:
    Builds(Target target, Backends backends, const Path& cacheFolder, int workers);

    // Both throw as the toolchain does. What they return lives as long as this object.
    const BuiltLibrary& library(const Flavour& flavour, const Job& job);
    const BuiltHarness& harness(const BuiltLibrary& library, const Emitted& emitted,
                                const Job& job);

    // An interpreter with thunks for the plan of that harness, and for no other.
    const Stage& stage(const BuiltHarness& built, const Plan& plan, const Job& job);

    ControlCopies& controlCopies() { return m_controlCopies; }
    const Path& cacheFolder() const { return m_cacheFolder; }

    // A new path to build in. Whatever is put there lasts as long as this object.
    Path newFolder();

private:
    Target m_target;
    Backends m_backends;
    Path m_cacheFolder;
    int m_workers;
    ScratchFolder m_folder;
    ControlCopies m_controlCopies{m_backends};

    std::mutex m_librariesMutex;
    std::map<Flavour, BuiltLibrary> m_libraries;
    std::mutex m_harnessesMutex;
    std::list<BuiltHarness> m_harnesses;
    std::mutex m_stagesMutex;
    std::map<const BuiltHarness*, std::unique_ptr<Stage>> m_stages;
    std::atomic<int> m_folders = 0;
};

} // namespace assay
