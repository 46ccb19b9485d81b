// What the gates need done to bytecode: a harness's calls read, and defects planted in a copy of a
// library.
#pragma once

#include "engine/control/control_copy.h"

namespace assay {

// Every call throws Error(CannotRun) if there is no JDK, or a jar of Assay's cannot be had.
class Planter {
public:
    virtual ~Planter() = default;

    // The methods and fields that the harness's own classes refer to, as linkNames.
    virtual std::vector<std::string> callsOf(const Program& harness,
                                             const std::stop_token& stop) const = 0;

    // It is kept in the library's cache folder, under its content. The map has no call graph, and
    // each of its functions has one key, its linkName.
    virtual ControlCopy plant(const BuiltLibrary& library, const std::stop_token& stop) const = 0;

    // A launcher in `folder` that runs the harness on the copy, with no fuzzer. It serves as a
    // ControlProgram, and for trackOnCopy.
    virtual Program link(const ControlCopy& copy, const Program& harness, const Knobs& knobs,
                         const Path& folder, const std::stop_token& stop) const = 0;

    // A harness. The input `i` makes it index past an array; any other, compile a malformed pattern
    // and swallow the exception.
    virtual SourceFile canaries() const = 0;
};

} // namespace assay
