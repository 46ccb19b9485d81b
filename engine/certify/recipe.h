// What a certificate says that its gates were given, and the corpus that it names.
#pragma once

#include "model/certificate/certificate.h"
#include "model/file/files.h"

#include <span>

namespace assay {

struct CertifyOptions;

InputSet inputSetOf(std::span<const std::string> inputs);

// With no seeds, corpus or dictionary yet.
Recipe recipeFor(const Plan& plan, const CertifyOptions& options,
                 const std::vector<std::string>& validInputFolders);

// As one file in the project, named by its digest.
void keepCorpus(std::span<const std::string> corpus, const Path& project);

// None unless the project holds those very inputs.
std::optional<std::vector<std::string>> keptCorpus(const InputSet& corpus, const Path& project);

} // namespace assay
