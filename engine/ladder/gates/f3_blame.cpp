// F3: a fault that the harness caused is not reported as the library's.
#include "engine/ladder/gates/finding_gates.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code harnessOwned{"F3.HARNESS_OWNED"};

} // namespace

// Blame that could not be decided must not read as a pass.
Verdict checkBlame(const FindingBlame& blame)
{
    if (blame.party == Party::Unknown)
        return NotRun{blame.why};
    Checked found{
        .evidence = {{"attributed_to", text::f3Party(), std::string(wordFor(blame.party))}}};
    if (blame.party == Party::Harness)
        found.block(harnessOwned, {}, blame.why, {text::f3Fix()});
    return found;
}

} // namespace assay
