// The one program of a library: its archive, its thunks and the interpreter's runtime.
#pragma once

#include "backends/interpreter/code.h"
#include "backends/interpreter/constants.h"
#include "engine/interpret/interpreter.h"

namespace assay::interpreter {

struct LinkedThunk {
    Word number = 0;
    Shape shape{}; // if it describes one
    int stars = 0;
};

struct ThunkProgram {
    std::string targetName;
    Program program;
    Constants constants;
    std::unordered_map<std::string, LinkedThunk> thunks; // by key
    std::map<std::string, Message> unusable;
    code_description description{};

    const LinkedThunk* find(const std::string& key) const;
};

// Leaves out each thunk that does not compile or link. Throws Error if that does not help.
ThunkProgram buildThunkProgram(const BuiltLibrary& library, const Repertoire& repertoire,
                               const Path& folder, const Backends& backends,
                               const std::stop_token& stop);

} // namespace assay::interpreter
