// Proposes as usual, and then asks a model for further plans.
#pragma once

#include "engine/model_producer/model_attempt.h"
#include "engine/model_producer/model_settings.h"
#include "engine/propose/propose.h"

namespace assay {

struct ModelProposeRequest {
    ProposeRequest propose;
    ModelSettings model;
    int wanted = 5;    // plans that pass the static gates and build
    int attempts = 20; // replies

    bool operator==(const ModelProposeRequest&) const = default;
};

struct ModelProposal {
    Proposal proposal; // with the accepted plans, which are ranked as any other
    std::vector<ModelAttempt> attempts;
    std::optional<Error> failure; // why the server was given up on, after it had once answered
};

std::vector<std::string> commandFor(const ModelProposeRequest& request);

// Throws as propose() does; ConsentNeeded, before anything is sent; and Error if the
// server never answers.
ModelProposal proposeWithModel(const ModelProposeRequest& request, const Backends& backends,
                               const Job& job);

} // namespace assay
