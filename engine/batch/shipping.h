// Writes a suite into the project's `suite` folder, where each harness stands without Assay.
#pragma once

#include "engine/batch/batch.h"
#include "engine/batch/trial.h"

namespace assay {

Path suiteFolder(const Path& project, std::string_view target);

ShippedHarness ship(const Trial& trial, const std::string& dictionary, const Path& signingKey,
                    const Backends& backends, Project& project);

// Writes the certificate of the whole suite, and gives its path. `shipped` is in the order of
// `suite`, which is not empty. An empty key leaves it unsigned.
Path certifySuite(const std::vector<Trial>& trials, const std::vector<std::size_t>& suite,
                  const std::vector<ShippedHarness>& shipped, const Path& signingKey,
                  const Project& project);

// Takes back what earlier batches shipped for this target. Files that Assay did not write stay.
void withdrawSuite(TargetId id, const Target& target, Project& project);

} // namespace assay
