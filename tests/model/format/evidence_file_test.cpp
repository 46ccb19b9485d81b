#include "model/format/api_file.h"
#include "model/format/certificate_file.h"
#include "model/format/evidence_form.h"

#include "tests/support/example_library.h"
#include "tests/support/failure.h"
#include "tests/support/sample_certificate.h"

#include <cmath>
#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("a certificate comes back as it was saved, full or empty")
{
    for (const Certificate& saved : {test::sampleCertificate(test::examplePlan()), Certificate()})
        CHECK(parseCertificate(certificateToJson(saved), "c.json") == saved);
}

TEST_CASE("a certificate speaks English to other readers, and gives null for what was not measured")
{
    const Json json = Json::parse(certificateToJson(test::sampleCertificate(test::examplePlan())));
    CHECK(json["verdict"] == "provisional");
    CHECK(json["gates"][1]["verdict"] == "not_run");
    CHECK(json["gates"][2]["evidence"]["edges"] == 120);
    CHECK(json["gates"][2]["violations"][0]["message"] == "level is from 0 to 9");
    CHECK(json["gates"][2]["violations"][0]["message_parts"]["id"] == "claimRange");
    CHECK(json["cannot_find"][0]["text"] == inWords(purposeOf(Gate::D2)));
    CHECK(json["platforms"][1]["inputs_run"].is_null());
}

TEST_CASE("a gate whose verdict was changed against its violations is refused")
{
    Json json = Json::parse(certificateToJson(test::sampleCertificate(test::examplePlan())));
    json["gates"][2]["violations"][0]["severity"] = "block";
    CHECK(test::failureOf([&] { parseCertificate(json.dump(), "c.json"); }) ==
          test::Mentioning("/gates/2/verdict, the verdict does not follow"));
}

TEST_CASE("a measurement that is not a number does not make its file unreadable")
{
    const GateResults saved{{Gate::D5, Checked{.evidence = {{"rate", {}, std::nan("")}}}}};
    const GateResults read = parseGateResults(gateResultsToJson(saved), "g.json");
    CHECK(std::isnan(std::get<double>(read.at(0).evidence().at(0).value)));
}

TEST_CASE("an API model, a target and a request come back as they were saved")
{
    Api api{.enumerations = {{"enum mode", {{"FAST", -1}}}},
            .records = {{"struct point", {{"x", typeFromSpelling("int")}}}},
            .macros = {{"LEAST", INT64_MIN}}};
    for (const auto& [symbol, function] : test::examplePlan().functions)
        api.functions.push_back({function});
    api.functions.push_back({{"hidden", "a.h"},
                             {"a.h", 3},
                             SourceLocation{"a.c", 9},
                             "caf\xE9",
                             true,
                             0,
                             describe(claim::Internal{})});
    CHECK(parseApi(apiToJson(api), "a.json") == api);

    Target target = test::exampleTarget();
    target.version = "1.2";
    CHECK(parseTarget(targetToJson(target), "t.json") == target);

    const TargetRequest request{"n",    {"h"}, {"s"}, {"i"}, {"D"},
                                {"-w"}, {"m"}, {"e"}, "c",   Language::C};
    CHECK(parseTargetRequest(targetRequestToJson(request), "r.json") == request);
}
