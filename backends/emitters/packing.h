// The parts of scripts and exports that are the same in every language.
#pragma once

#include "engine/export/packager.h"

namespace assay::source {

std::string programStem(std::string name);

// Shell that sets `source_root`, in a bundle or under OSS-Fuzz. Empty if there is no root.
std::string rootLines(const Path& root);
std::string checkoutLines(const Path& root, const std::string& checkout);

// What stands after and before a fuzzer's name in a command, for the plan's limits.
std::string fuzzerOptions(const Knobs& knobs);
std::string_view environmentFor(const Knobs& knobs);

// run.sh, the dictionary and corpus/.
std::vector<ExportedFile> runFilesOf(const HarnessKit& kit);

ExportedFile suiteScriptOf(std::span<const HarnessKit> kits);

// What goes into $OUT beside the program of that name.
std::vector<ExportedFile> ossFuzzCompanionsOf(const HarnessKit& kit, const std::string& name);

} // namespace assay::source
