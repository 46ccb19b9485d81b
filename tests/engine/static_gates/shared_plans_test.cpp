#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"
#include "tests/support/checkout.h"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace assay;

TEST_CASE("each shared plan gets exactly its expected blocks and warnings")
{
    const auto folder = test::sharedMaterial("cases/plans");
    if (!folder)
        return;
    const auto expected = nlohmann::json::parse(readText(*folder / "expected.json"));
    for (const auto& [name, wanted] : expected.items()) {
        if (!wanted.is_array())
            continue;
        nlohmann::json codes = nlohmann::json::array();
        for (const GateResult& result : validate(readPlanFile(*folder / name))) {
            for (const Violation& violation : result.violations()) {
                if (violation.severity != Severity::Info)
                    codes.push_back(violation.code);
            }
        }
        CHECK(name + codes.dump() == name + wanted.dump());
    }
}
