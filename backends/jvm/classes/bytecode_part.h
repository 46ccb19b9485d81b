#pragma once

#include "backends/jvm/java_tools.h"

namespace assay {

// What the parts that read classes share.
inline JavaPart bytecodePart()
{
    return {"bytecode", {Jar::Asm, Jar::AsmTree, Jar::AsmAnalysis}};
}

} // namespace assay
