// The words that a model is sent. They are for the model, and so are never translated.
#pragma once

#include "engine/model_producer/model_producer.h"

namespace assay {

// At most about `most`: the goal's entry points, then those that most deserve fuzzing, each with
// what makes its arguments and releases its result.
std::vector<const ApiFunction*> functionsToShow(const Library& library, const ModelGoal& goal,
                                                const std::optional<Plan>& example,
                                                std::size_t most);

struct PromptParts {
    ReplyForm form{};
    const Target& target;
    const std::vector<const ApiFunction*>& functions;
    const ModelGoal& goal;
    const std::optional<Plan>& example;
    const std::vector<Plan>& accepted;
};

std::vector<ChatTurn> openingTurns(const PromptParts& parts);
ChatTurn repairTurn(const ReplyJudgement& judgement);

} // namespace assay
