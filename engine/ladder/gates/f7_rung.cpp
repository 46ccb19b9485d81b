// F7: the rung, which no tool may raise by agreeing with itself.
#include "engine/ladder/ceiling.h"
#include "engine/ladder/gates/finding_gates.h"
#include "engine/ladder/placement.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code circularOracle{"F7.CIRCULAR_ORACLE"};

} // namespace

Verdict checkRung(const Finding& finding, const Judgement& judgement)
{
    Checked found{.evidence = {{"rung", text::f7Rung(), std::int64_t{judgement.rung}},
                               {"ceiling", text::f7Ceiling(),
                                std::int64_t{ceilingOf(finding.origin.platform).rung}},
                               {"discovering_oracle", text::f7Discoverer(),
                                std::string(wordFor(finding.crash.reporter))}}};
    if (const SecondOpinion* second = confirmationOf(finding.crash, judgement))
        found.evidence.push_back(
            {"oracle", text::f7Oracle(), std::string(wordFor(second->oracle))});
    if (isConfirmedOnlyByDiscoverer(finding.crash, judgement))
        found.block(circularOracle, {}, text::f7Circular(wordFor(finding.crash.reporter)),
                    {text::f7CircularFix()});
    return found;
}

} // namespace assay
