// A language model as a producer: one conversation, in which each plan that is turned down gets a
// repair turn. It decides nothing. The caller's judge does.
#pragma once

#include "engine/api/library.h"
#include "engine/model_producer/language_model.h"
#include "engine/model_producer/model_attempt.h"

namespace assay {

// What the next plan is for. All of it may be empty, and all of it is sent.
struct ModelGoal {
    std::string diff;                     // the plan should trigger the fault that this mends
    std::vector<std::string> entryPoints; // keys of the functions to show first
    std::vector<std::string> uncovered;   // functions that no accepted plan has reached
    std::vector<std::string> signatures;  // of the crashes that accepted plans trigger
};

using PlanJudge = std::function<ReplyJudgement(const Plan&)>;

// Throws Error(BadInput) for settings that cannot work. It contacts nothing.
void requireUsable(const ModelSettings& settings, const Backends& backends);

class ModelProducer {
public:
    // `example` is a sound plan for the library, if there is one. The model's take its knobs and
    // platforms. Throws as requireUsable does.
    ModelProducer(ModelSettings settings, const Library& library, std::optional<Plan> example,
                  const Backends& backends, std::uint64_t seed);

    // Throws ConsentNeeded, unless the user has agreed. `next` does too, but a job should ask
    // before it does anything that takes long.
    void requireConsent(const ModelGoal& goal) const;

    // One reply, judged. The judge only sees plans that are new and that no static gate blocks.
    // Throws Error if the server cannot be reached, refuses, or keeps failing.
    ModelAttempt next(const ModelGoal& goal, const PlanJudge& judge, const Job& job);

private:
    ChatRequest openingFor(const ModelGoal& goal) const;
    ChatReply ask(const ModelGoal& goal, const Job& job);
    ModelAttempt consider(const ChatReply& reply, const PlanJudge& judge, const Job& job);
    void prepareNextTurn(const ChatReply& reply, const ReplyJudgement& judgement);

    ModelSettings m_settings;
    const Library& m_library;
    std::optional<Plan> m_example;
    Backends m_backends;
    std::uint64_t m_seed;

    std::size_t m_functionsShown;
    bool m_serverTakesSchema = true;
    int m_timeOutsInARow = 0;
    int m_failuresInARow = 0;
    std::vector<ChatTurn> m_repair; // what follows the opening
    std::vector<Plan> m_accepted;
};

} // namespace assay
