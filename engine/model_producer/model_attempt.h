// What became of one reply from a model.
#pragma once

#include "model/plan/plan.h"
#include "model/verdict/verdict.h"

namespace assay {

enum class ReplyOutcome {
    Accepted,
    Blocked, // by a static gate, or refused by the emitter
    DoesNotCompile,
    DidNotTrigger,
    Repeated, // the same calls as a plan that is already there
    Malformed,
    CutOff,
    Empty,
    TimedOut,
};
constexpr auto wordsOf(ReplyOutcome)
{
    return words("accepted", "blocked", "does_not_compile", "did_not_trigger", "repeated",
                 "malformed", "cut_off", "empty", "timed_out");
}

Message describe(ReplyOutcome outcome); // a word or two, for a table

// What the gates made of a plan. The reasons go back to the model as a repair turn.
struct ReplyJudgement {
    ReplyOutcome outcome = ReplyOutcome::Accepted;
    std::vector<Message> reasons;
};

// Accepted, unless a gate blocks.
ReplyJudgement judgementOf(const GateResults& gates);

struct ModelAttempt {
    ReplyJudgement judgement;
    bool isRepair = false;    // the model was shown its last reply, and what was wrong with it
    std::optional<Plan> plan; // none if the reply could not be read as one
};

} // namespace assay
