#include "engine/verify/aspect_report.h"

namespace assay {

void AspectReport::object(std::string subject, Message message)
{
    const bool isKnown = std::ranges::any_of(problems, [&](const VerifyProblem& problem) {
        return problem.subject == subject && problem.message == message;
    });
    if (!isKnown)
        problems.push_back({check.aspect, std::move(subject), std::move(message)});
}

void AspectReport::note(Message message)
{
    if (std::ranges::count(notes, message) == 0)
        notes.push_back(std::move(message));
}

AspectReport& AspectReport::conclude(Outcome outcome, Message account)
{
    check.outcome = outcome;
    check.account = std::move(account);
    return *this;
}

AspectReport& AspectReport::passUnlessObjected(Message ifPassed, Message ifFailed)
{
    return problems.empty() ? conclude(Outcome::Pass, std::move(ifPassed))
                            : conclude(Outcome::Fail, std::move(ifFailed));
}

} // namespace assay
