// A2: if a harness that calls nothing faults on the same inputs, the findings say little about the
// library.
#include "engine/jvm/jvm_backends.h"
#include "engine/ladder/audit/audit_checks.h"
#include "model/message/texts/closed.def"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code comparable{"A2.BASELINE_COMPARABLE"};

constexpr std::string_view callsNothing = R"(#include <stddef.h>

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  (void)data;
  (void)size;
  return 0;
}
)";

constexpr std::string_view javaCallsNothing = R"(public final class Nothing {
    public static void fuzzerTestOneInput(byte[] data) {}
}
)";

SourceFile harnessCallingNothing(const Target& target)
{
    return isJvm(target) ? SourceFile{"Nothing.java", std::string(javaCallsNothing)}
                         : SourceFile{"nothing.c", std::string(callsNothing)};
}

} // namespace

// One input stands for each finding, so that the two counts can be compared.
Verdict auditBaseline(const AuditedSet& set)
{
    if (set.rig.subject().origin().target.program)
        return NotApplicable{text::programHasNoHarnessToBlame()};
    const LadderBuild build =
        set.rig.build(set.rig.subject().flavour(), set.job, std::nullopt,
                      harnessCallingNothing(set.rig.subject().origin().target));
    const auto session = set.rig.backends().replayer->open(build.target);
    std::int64_t runs = 0;
    std::int64_t faults = 0;
    for (const Finding& finding : set.findings) {
        const auto input = std::ranges::find(finding.inputs, false, &FindingInput::isLog);
        if (input == finding.inputs.end())
            continue;
        const Replayed run = session->run(readBytes(set.project / input->kept), {}, set.job.stop);
        ++runs;
        faults += run.reports.empty() ? 0 : 1;
    }
    if (runs == 0)
        return NotRun{text::ladderOnlyLog()};

    Checked found{.evidence = {{"inputs", text::a2Inputs(), runs},
                               {"null_harness_faults", text::a2Faults(), faults}}};
    if (faults >= std::max<std::int64_t>(1, runs / 2))
        found.block(comparable, {}, text::a2Comparable(faults, runs), {text::a2Fix()});
    return found;
}

} // namespace assay
