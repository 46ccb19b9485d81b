// The static gates one by one, and what they share.
#pragma once

#include "engine/static_gates/lifetimes.h"
#include "engine/static_gates/plan_index.h"
#include "model/verdict/verdict.h"

namespace assay {

struct Subject {
    const Plan& plan;
    const PlanIndex& index;
    const Lifetimes& lifetimes;
};

Verdict checkRawCode(const Subject& subject);
Verdict checkLifetime(const Subject& subject);
Verdict checkContract(const Subject& subject);
Verdict checkOrdering(const Subject& subject);
Verdict checkBoundary(const Subject& subject);
Verdict checkInputFlow(const Subject& subject);
Verdict checkErrorHandling(const Subject& subject);

// Parts of S1.
void checkBindings(const Subject& subject, Checked& found);

// Parts of S2.
void checkReferences(const Subject& subject, Checked& found);
void checkTypes(const Subject& subject, const CallSite& site, Checked& found);
void checkBuffers(const Subject& subject, const CallSite& site, Checked& found);
void checkValues(const Subject& subject, const CallSite& site, Checked& found);
void checkChoices(const PlanIndex& index, const CallSite& site, Checked& found);
void checkTerminator(const PlanIndex& index, const CallSite& site, const Fact& fact,
                     Checked& found);
void checkCallbacks(const PlanIndex& index, const CallSite& site, Checked& found);
void checkStubs(const PlanIndex& index, Checked& found);
void checkFiles(const PlanIndex& index, Checked& found);

// Parts of S3, S5 and S6.
void checkShape(const PlanIndex& index, const Step& step, Checked& found);
void checkOrigins(const PlanIndex& index, Checked& found);
void checkJumps(const PlanIndex& index, Checked& found);

// What S1, S2 and S6 mean on the JVM, in jvm/.
bool judgeJavaEvent(const Subject& subject, const Lifetime& lifetime, const LifeEvent& event,
                    Checked& found); // false: it means there what it does in C
void checkJavaResult(const PlanIndex& index, const CallSite& site, Checked& found);
void checkJavaArguments(const Subject& subject, const CallSite& site, Checked& found);
void checkJavaExceptions(const PlanIndex& index, Checked& found);

// C++ ends a result by value that nothing is bound to, and Java collects any.
inline bool dropsItsResult(const PlanIndex& index, const CallSite& site)
{
    if (index.isOnJvm())
        return true;
    const Type& returns = site.function.returns;
    return returns.base == BaseType::Record && !returns.isPointer() &&
           (index.plan().target.language != Language::C || !site.ownership());
}

// A guess can warn; it cannot block.
inline Severity blockUnless(bool restsOnGuess)
{
    return restsOnGuess ? Severity::Warn : Severity::Block;
}

inline Severity severityOf(const Fact& fact)
{
    return blockUnless(fact.isGuess());
}

inline Measurement counted(std::string key, Message label, std::integral auto count)
{
    return {std::move(key), std::move(label), static_cast<std::int64_t>(count)};
}

inline Place placeOf(const LifeEvent& event)
{
    return {PlaceKind::Step, event.step, event.parameter};
}

} // namespace assay
