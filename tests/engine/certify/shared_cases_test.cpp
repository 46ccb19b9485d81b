#include "app/wiring/wiring.h"
#include "engine/certify/certify.h"
#include "model/format/plan_file.h"
#include "tests/support/checkout.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("a Harness Forge plan for an installed library runs with no sources")
{
    const std::optional<Path> file = sharedMaterial("cases/plans/good.hir.json");
    if (!file)
        return;
    const ScratchFolder folder;
    const CertifyRequest request{
        .plan = readPlanFile(*file), .options = {.project = folder.path()}, .campaignSeconds = 0.3};
    const Certificate certificate = certify(request, wireBackends(), {}).stored.certificate;

    CHECK(certificate.verdict() == CertificateVerdict::Provisional);
    CHECK(resultOf(certificate.gates, Gate::D1)->outcome() == Outcome::Pass);
    REQUIRE(certificate.campaign);
    CHECK(certificate.campaign->executions > 0);
    CHECK(certificate.build->inputs.at(0).path.ends_with("cjson/cJSON.h"));
}

} // namespace
} // namespace assay::test
