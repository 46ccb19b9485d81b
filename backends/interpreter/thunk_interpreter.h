// Interprets plans for C and C++ libraries, through thunks that the toolchain compiles once.
#pragma once

#include "engine/interpret/interpreter.h"

namespace assay {

class ThunkInterpreter final : public Interpreter {
public:
    std::unique_ptr<Stage> prepare(const BuiltLibrary& library, const Repertoire& repertoire,
                                   const Path& folder, const Backends& backends,
                                   const Job& job) const override;
};

} // namespace assay
