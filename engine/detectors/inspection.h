// Reads one build of a library for the code that its sanitizers do not watch.
#pragma once

#include "engine/backends.h"
#include "engine/build/toolchain.h"
#include "engine/detectors/library_sight.h"
#include "engine/detectors/unseen_code.h"

namespace assay {

class Inspection {
public:
    // `program` is the plan's harness, linked with that build. Throws as the toolchain does.
    Inspection(const Plan& plan, const BuiltLibrary& library, const Program& program,
               const Backends& backends, int workers, const std::stop_token& stop);

    // With nothing yet in `unchecked` and `overrides`.
    LibrarySight sight() const;

    // Says in `check` whether the library is instrumented, and adds what is not to `sight`.
    void judge(DetectorCheck& check, LibrarySight& sight) const;

    // Code that is linked in and that no sanitizer was compiled into, but for the C library.
    std::optional<Message> foreignCode() const;

private:
    bool isPrebuilt() const;
    std::vector<Exhibit> unchecked(Detector detector) const;
    std::vector<Exhibit> calledElsewhere() const;
    std::vector<Exhibit> overrides(Detector detector) const;
    std::optional<std::string> overriddenFlag(Detector detector) const;

    const Plan& m_plan;
    std::vector<std::vector<Symbol>> m_symbols; // of each source
    std::vector<Symbol> m_harnessSymbols;
    bool m_hasOwnHeaders; // as against installed ones, which may only wrap prebuilt code
    UnseenCode m_unseen;
    std::optional<Message> m_whyUnread;
};

// Empty if there is no parser. What it has read once of a build is in the build cache.
UnseenCode unseenCodeOf(const BuiltLibrary& library, const Backends& backends, int workers,
                        const std::stop_token& stop);

} // namespace assay
