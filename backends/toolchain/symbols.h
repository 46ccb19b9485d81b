// Reads names out of objects and programs, with llvm-nm and llvm-symbolizer.
#pragma once

#include "backends/toolchain/llvm_tools.h"
#include "engine/build/toolchain.h"

namespace assay {

std::vector<Symbol> listSymbols(const LlvmTools& tools, const Path& file,
                                const std::stop_token& stop);

// For each member of an archive, in order.
std::vector<std::vector<Symbol>> listMembersSymbols(const LlvmTools& tools, const Path& archive,
                                                    const std::stop_token& stop);

// An address that has no name gets no frames.
std::vector<std::vector<Frame>> lookUpFrames(const LlvmTools& tools,
                                             const std::vector<CodeAddress>& addresses,
                                             const std::stop_token& stop);

} // namespace assay
