#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "resources/embedded.h"
#include "tests/support/arbitrary_plan.h"
#include "tests/support/checkout.h"
#include "tests/support/example_library.h"
#include "tests/support/sample_certificate.h"

#include <doctest/doctest.h>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

using namespace assay;
using nlohmann::json;
using valijson::adapters::NlohmannJsonAdapter;

namespace {

// Valijson reads every integer as signed, and would take the largest for negative ones.
json parsed(const std::string& text)
{
    return json::parse(text, [](int /*depth*/, json::parse_event_t /*event*/, json& value) {
        if (value.is_number_unsigned())
            value = std::min<std::uint64_t>(value.get<std::uint64_t>(), INT64_MAX);
        return true;
    });
}

class Schema {
public:
    explicit Schema(std::string_view name)
    {
        const json text = json::parse(embeddedFile(name));
        valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(text), m_schema);
    }

    bool accepts(const json& document) const
    {
        return valijson::Validator().validate(m_schema, NlohmannJsonAdapter(document), nullptr);
    }

    bool acceptsWith(json document, const char* pointer, const json& value) const
    {
        document[json::json_pointer(pointer)] = value;
        return accepts(document);
    }

private:
    valijson::Schema m_schema;
};

} // namespace

TEST_CASE("every plan that Assay writes fits the plan schema")
{
    const Schema schema("schemas/plan.schema.json");
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const Plan plan = test::arbitraryPlan()(rc::Random(seed), rc::kNominalSize).value();
        REQUIRE(schema.accepts(parsed(planToJson(plan))));
    }
}

TEST_CASE("the plan schema refuses what the reader refuses")
{
    const Schema schema("schemas/plan.schema.json");
    const json plan = parsed(planToJson(test::examplePlan()));
    CHECK(schema.accepts(plan));
    CHECK(!schema.acceptsWith(plan, "/version", 2));
    CHECK(!schema.acceptsWith(plan, "/body/0/bind", "conf"));
    CHECK(!schema.acceptsWith(plan, "/body/0/arguments/0/out", true));
    CHECK(!schema.acceptsWith(plan, "/knobs/max_len", -1));
}

TEST_CASE("certificates fit their schema, and an unknown verdict does not")
{
    const Schema schema("schemas/certificate.schema.json");
    Certificate certificate = test::sampleCertificate(test::examplePlan());
    certificate.trials = {{.stopping = StoppingRecord{"benford"}}, {.branches = 3}};
    const json full = parsed(certificateToJson(certificate));
    CHECK(schema.accepts(full));
    CHECK(schema.accepts(parsed(certificateToJson({}))));
    CHECK(!schema.acceptsWith(full, "/gates/0/verdict", "fine"));
}

TEST_CASE("the schema takes suites and format 1, and wants a seal on format 2")
{
    const Schema schema("schemas/certificate.schema.json");
    const Certificate one = test::sampleCertificate(test::examplePlan());
    const json suite = parsed(suiteToJson({.harnesses = {{one, {{"p/harness.c", "01"}}}}}));
    CHECK(schema.accepts(suite));
    CHECK(!schema.acceptsWith(suite, "/harnesses/0/certificate/verdict", "fine"));

    const Path folder = test::checkout() / "tests/engine/verify/format_1/certificates";
    const json old = parsed(readText(*std::filesystem::directory_iterator(folder)));
    CHECK(schema.accepts(old));
    CHECK(!schema.acceptsWith(old, "/version", 2));
}
