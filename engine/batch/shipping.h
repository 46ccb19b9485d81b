// Writes a suite into the project's `suite` folder, where each harness stands without Assay.
#pragma once

#include "engine/batch/batch.h"
#include "engine/batch/trial.h"

namespace assay {

Path suiteFolder(const Path& project, std::string_view target);

ShippedHarness ship(const Trial& trial, const std::string& dictionary, const Backends& backends,
                    Project& project);

// Takes back what earlier batches shipped for this target. Files that Assay did not write stay.
void withdrawSuite(TargetId id, const Target& target, Project& project);

} // namespace assay
