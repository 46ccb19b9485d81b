// The source files of a library's interpreter.
#pragma once

#include "backends/interpreter/thunk.h"
#include "engine/emit/emitter.h"

#include <set>

namespace assay::interpreter {

// Each thunk has one line, so that a diagnostic tells which is at fault.
struct ThunkFile {
    SourceFile source;
    std::size_t firstLine = 0; // that of thunk 0
};

ThunkFile thunkFileOf(const std::vector<Thunk>& thunks, const std::set<std::size_t>& dropped,
                      const std::vector<std::string>& headers, Language language);

// The same for every library. It draws and makes files with the snippets that harnesses hold.
SourceFile runtimeSource();

} // namespace assay::interpreter
