#include "tests/support/sample_certificate.h"

#include "model/format/plan_file.h"

namespace assay::test {
namespace {

GateResults sampleGates()
{
    Checked campaign{.evidence = {{"edges", titleOf(Gate::D8), std::int64_t{120}},
                                  {"seconds", verbatim("Seconds"), 2.0},
                                  {"crashed", verbatim("Crashed"), true},
                                  {"fuzzer", verbatim("Fuzzer"), std::string("libFuzzer")}}};
    campaign.warn({"D8.COVERAGE_PLATEAU"}, {PlaceKind::Step, "parse", "text"},
                  describe(claim::Range{"level", 0, 9}), {purposeOf(Gate::D8)});
    return {{Gate::S1, Checked{}},
            {Gate::D2, NotRun{purposeOf(Gate::D2)}},
            {Gate::D8, campaign},
            {Gate::D9, NotApplicable{verbatim("nothing overflowed")}}};
}

Fault sampleFault()
{
    return {.kind = "heap-buffer-overflow",
            .topFrame = "unescaped",
            .stack = {{"unescaped", SourceLocation{"sample.c", 12}}, {"main"}},
            .step = "parse",
            .input = "files/0123",
            .report = "==1==ERROR: \x1b[1m\xFF\n",
            .harnessAtFault = describeSource({.seenAt = SourceLocation{"sample.c", 3}})};
}

} // namespace

Certificate sampleCertificate(const Plan& plan, std::int64_t edges)
{
    BuildRecord build{
        .compiler = "clang 19", .flags = compileFlags(plan.target), .device = "local"};
    for (const std::string& source : plan.target.sources)
        build.inputs.push_back({source, "0123"});
    return {.plan = plan.name,
            .planSha256 = planDigest(plan),
            .producer = plan.producer,
            .target = plan.target.name,
            .evidenceKey = "4567",
            .assayVersion = "0.1.0",
            .issuedAt = "2024-01-02T03:04:05Z",
            .seed = UINT64_MAX,
            .knobs = plan.knobs,
            .build = build,
            .gates = sampleGates(),
            .campaign = CampaignFigures{2, 5000, edges, true},
            .faults = {sampleFault()},
            .guesses = {{"parse", describe(claim::ReturnsOwned{})}},
            .cannotFind = {{"gate_not_run.D2", purposeOf(Gate::D2)}},
            .platforms = {{"linux-x86_64-glibc", Outcome::Pass, 5000}, {"linux-s390x-glibc"}}};
}

} // namespace assay::test
