// What checking one aspect of a certificate came to.
#pragma once

#include "engine/verify/verify.h"

namespace assay {

struct AspectReport {
    AspectCheck check;
    std::vector<VerifyProblem> problems;
    std::vector<Message> notes;

    explicit AspectReport(Aspect aspect) : check{aspect} {}

    // The harnesses of a suite share their sources, so the same thing is said once.
    void object(std::string subject, Message message);
    void note(Message message);

    AspectReport& conclude(Outcome outcome, Message account);
    AspectReport& passUnlessObjected(Message ifPassed, Message ifFailed);
};

} // namespace assay
