// Writes the scripts that build and run a harness with nothing but a compiler.
#pragma once

#include "engine/export/packager.h"

namespace assay::source {

// The programs are NAME_fuzz and NAME_replay.
std::string writeBuildScript(const Plan& plan, const std::string& name,
                             const Relocation& relocation = {});

// The program is NAME_tinyinst.
std::string writeTinyInstScript(const Plan& plan);

} // namespace assay::source
