#include "engine/model_producer/model_attempt.h"

#include "model/message/texts/language_model.def"

namespace assay {

Message describe(ReplyOutcome outcome)
{
    constexpr std::array sentences{
        text::replyAccepted,      text::replyBlocked,  text::replyDoesNotCompile,
        text::replyDidNotTrigger, text::replyRepeated, text::replyMalformed,
        text::replyCutOff,        text::replyEmpty,    text::replyTimedOut};
    static_assert(sentences.size() == wordsOf(ReplyOutcome{}).size());
    return sentences.at(static_cast<std::size_t>(outcome))();
}

ReplyJudgement judgementOf(const GateResults& gates)
{
    ReplyJudgement judgement;
    for (const GateResult& gate : gates) {
        for (const Violation& each : gate.violations()) {
            if (each.severity != Severity::Block)
                continue;
            judgement.outcome = each.code == "EMIT.BUILD_FAILED" ? ReplyOutcome::DoesNotCompile
                                                                 : ReplyOutcome::Blocked;
            judgement.reasons.push_back(
                text::replyViolation(each.code, each.message, each.fix.advice));
        }
    }
    return judgement;
}

} // namespace assay
