#include "app/cli/output/evidence_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/cli.def"

namespace assay::cli {

Answer runValidate(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    Path file;
    invocation.parse({{planOperand(file)}});
    const Plan plan = readPlanOperand(invocation, file);
    const GateResults gates = validate(plan);
    const bool blocked = isBlocked(gates);

    Page page;
    page.heading(text::cliStaticGatesHeading(plan.name));
    addGates(page, gates, invocation.isVerbose());
    page.gap();
    page.line({blocked ? Span(text::cliBlocked(), Tone::Bad) : Span(text::cliPass(), Tone::Good),
               text::cliViolationCounts(countViolations(gates, Severity::Block),
                                        countViolations(gates, Severity::Warn))});

    return {yesIf(!blocked),
            {{"name", plan.name},
             {"path", pathJson(file)},
             {"blocked", blocked},
             {"gates", gatesJson(gates)}},
            page};
}

} // namespace assay::cli
