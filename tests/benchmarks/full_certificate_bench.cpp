// What it costs to take one plan through every gate, and to ask again when nothing has changed.
//   bench_full_certificate [FOLDER [SEEDS]]
// FOLDER holds cJSON.h and cJSON.c. With none, it measures the example library.
#include "app/wiring/wiring.h"
#include "engine/certify/certify.h"
#include "engine/propose/propose.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"

#include <fmt/format.h>

namespace {

using namespace assay;

Plan bestPlanFor(const std::vector<std::string>& arguments, const Backends& backends)
{
    if (arguments.empty())
        return test::examplePlan(test::Defect::Repaired);
    const Path library = absolutePath(arguments[0]);
    const ScratchFolder project;
    const TargetRequest target{.headers = {library / "cJSON.h"},
                               .sources = {library / "cJSON.c"},
                               .linkLibs = {"m"},
                               .seedDirs = {arguments.begin() + 1, arguments.end()}};
    const Proposal proposal = propose({target, {project.path()}}, backends, {});
    return std::ranges::find(proposal.plans, proposal.ranking.rows.at(0).id, &StoredPlan::id)->plan;
}

} // namespace

int main(int count, char** words)
try {
    constexpr int cores = 2;
    const Plan plan = bestPlanFor({words + 1, words + count}, wireBackends());
    const ScratchFolder project;
    const CertifyRequest request{.plan = plan, .options = {project.path(), cores}};
    CertifyResult result;
    // Each run finds the tools anew, as the command does.
    const auto run = [&] { result = certify(request, wireBackends(), {}); };

    const double first = bench::timeRuns(1, run).front() / 1000;
    fmt::print("{}: {}\n", plan.name, wordFor(result.stored.certificate.verdict()));
    bench::printFigure("certify from an empty cache, less the campaign",
                       {first - request.campaignSeconds}, {30, "s"});
    bench::printFigure("certify with nothing changed", bench::timeRuns(5, run), {1000, "ms"});
    return result.reused ? 0 : 1;
} catch (const Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
