// The programs of one LLVM release, so that the symbolizer can read what the compiler writes.
#pragma once

#include "backends/process/tool.h"

namespace assay {

struct LlvmTools {
    Tool compiler;
    std::string compilerVersion;
    Tool archiver;
    Tool symbolLister;
    Tool symbolizer;
    Tool fastLinker;
    Tool profileMerger;
    Tool coverageReader;

    // Throws Error(CannotRun) if there is no clang that works.
    static LlvmTools find(const std::stop_token& stop);

    // Those that go with a compiler of this version line, whether or not they are installed.
    static LlvmTools matching(const std::string& version);
};

Tool clangTool();

// Runs a build tool. If it fails, throws an Error of this kind with what it said.
RunResult runTool(const Command& command, ErrorKind kind, const Message& failure,
                  const std::stop_token& stop);

} // namespace assay
