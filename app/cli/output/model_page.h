// What became of each reply from a language model.
#pragma once

#include "app/cli/output/json.h"
#include "engine/model_producer/model_proposal.h"
#include "model/text/page.h"

namespace assay::cli {

Json modelJson(const ModelProposal& result, const std::string& model);
void addModelAttempts(Page& page, const ModelProposal& result, const std::string& model);

} // namespace assay::cli
