// Interprets Java plans, in JVMs that stay warm from one candidate to the next.
#pragma once

#include "engine/interpret/interpreter.h"

namespace assay {

class JvmInterpreter final : public Interpreter {
public:
    std::unique_ptr<Stage> prepare(const BuiltLibrary& library, const Repertoire& repertoire,
                                   const Path& folder, const Backends& backends,
                                   const Job& job) const override;
};

} // namespace assay
