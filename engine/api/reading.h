// Has a target's headers and sources parsed, and decides what a failure to parse means.
#pragma once

#include "engine/api/api_reader.h"
#include "engine/jobs/job.h"
#include "engine/target/resolve.h"

namespace assay {

// Adds standard headers to the target if its own need them first. If no language was `asked` for,
// headers that only C++ can read make it a C++ target.
HeaderReading readPublicHeaders(Target& target, std::optional<Language> asked,
                                const ApiReader& reader, const Job& job);

// Drops from the target the discovered sources that turn out to be no part of the library.
std::vector<Definitions> readSources(ResolvedTarget& resolved, const Api& api,
                                     const ApiReader& reader, int jobs, const Job& job);

} // namespace assay
