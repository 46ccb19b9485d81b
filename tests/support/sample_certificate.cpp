#include "tests/support/sample_certificate.h"

#include "model/format/plan_file.h"

namespace assay::test {
namespace {

Exhibit sampleExhibit()
{
    return {purposeOf(Gate::D4),
            Outcome::Fail,
            "unescaped",
            SourceLocation{"sample.c", 12},
            {PlaceKind::Stub, "on_item"}};
}

GateResults sampleGates()
{
    Checked campaign{.evidence = {{"edges", titleOf(Gate::D8), std::int64_t{120}},
                                  {"seconds", verbatim("Seconds"), 2.0},
                                  {"crashed", verbatim("Crashed"), true},
                                  {"fuzzer", verbatim("Fuzzer"), std::string("libFuzzer")}}};
    campaign.warn({"D8.COVERAGE_PLATEAU"}, {PlaceKind::Step, "parse", "text"},
                  describe(claim::Range{"level", 0, 9}), {purposeOf(Gate::D8)});
    campaign.lists = {{"inputs", titleOf(Gate::D8), {sampleExhibit()}, 3}};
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
    build.detectors = {{Detector::Address, Outcome::Pass, purposeOf(Gate::D1), true, 5000}};
    const Remedy remedy{titleOf(Gate::D2), Knobs(), {Detector::Memory}, 30};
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
            .campaign = CampaignFigures{2, 5000, edges, true, Rarity{5000, 2}},
            .faults = {sampleFault()},
            .guesses = {{"parse", describe(claim::ReturnsOwned{})}},
            .cannotFind = {{"gate_not_run.D2", purposeOf(Gate::D2), {sampleExhibit()}, 1, remedy}},
            .platforms = {{"linux-x86_64-glibc", Outcome::Pass, 5000}, {"linux-s390x-glibc"}},
            .recipe = Recipe{.planText = planToJson(plan),
                             .campaignSeconds = 2.5,
                             .profiles = {Detector::Valgrind},
                             .validInputFolders = {"samples"},
                             .seeds = {2, 20, "89ab"},
                             .corpus = {9, 90, "cdef"},
                             .dictionarySha256 = "0246"}};
}

} // namespace assay::test
