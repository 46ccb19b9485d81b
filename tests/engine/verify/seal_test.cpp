#include "engine/verify/integrity.h"
#include "engine/verify/suite_issue.h"
#include "model/format/json/seal.h"
#include "tests/engine/verify/filed_certificate.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

Json anotherValue(const Json& value)
{
    if (value.is_string())
        return value.get<std::string>() + "x";
    if (value.is_boolean())
        return !value.get<bool>();
    if (value.is_number_unsigned())
        return value.get<std::uint64_t>() ^ 1U;
    return value.is_number() ? Json(value.get<double>() + 0.25) : Json(0);
}

// The first problem must be the place itself, or a part below the top that holds it.
void checkNamed(const Json& altered, const std::string& pointer)
{
    const auto problems = checkSeal(altered.dump(), "c.json").problems;
    INFO(pointer);
    REQUIRE(!problems.empty());
    const std::string& named = problems[0].subject;
    INFO(named);
    CHECK((named == pointer ||
           (pointer.starts_with(named + "/") && std::ranges::count(named, '/') >= 3)));
}

void checkEveryLeaf(const Json& sealed)
{
    REQUIRE(checkSeal(sealed.dump(), "c.json").problems.empty());
    const Json leaves = sealed.flatten();
    CHECK(leaves.size() > 50);
    for (const auto& leaf : leaves.items()) {
        const Json::json_pointer at(leaf.key());
        Json altered = sealed;
        altered[at] = anotherValue(sealed[at]);
        checkNamed(altered, leaf.key());
    }
}

TEST_CASE_FIXTURE(FiledCertificate, "a change to any value of a certificate is caught and named")
{
    checkEveryLeaf(json());
}

TEST_CASE("a change to any value of a suite's certificate is caught and named")
{
    const Certificate small{.plan = "p", .gates = {{Gate::S1, Checked{}}}};
    checkEveryLeaf(
        Json::parse(suiteToJson(issueSuiteCertificate({{small, {{"p/harness.c", "01"}}}}, 9))));
}

TEST_CASE_FIXTURE(FiledCertificate, "a key or item that is added or removed is named")
{
    const Json sealed = json();
    for (const auto& member : sealed.items()) {
        Json altered = sealed;
        altered.erase(member.key());
        checkNamed(altered, "/" + member.key());
    }
    for (const char* pointer : {"/note", "/$schema", "/gates/1/note", "/seal/note", "/faults/1"}) {
        Json altered = sealed;
        altered[Json::json_pointer(pointer)] = nullptr;
        checkNamed(altered, pointer);
    }
    Json altered = sealed;
    altered["gates"].erase(1);
    writeFile(file, altered.dump());
    CHECK(subjectsOf(verified()) == Subjects{"/gates/1"});
}

TEST_CASE_FIXTURE(FiledCertificate, "a changed gate is named by its id")
{
    Json altered = json();
    altered["gates"][2]["evidence"]["edges"] = 9000;
    writeFile(file, altered.dump());
    CHECK(wordsIn(verified()) == Mentioning("/gates/2/evidence/edges (D8) has been changed"));
}

TEST_CASE_FIXTURE(FiledCertificate,
                  "a damaged certificate is not valid, and another file is bad input")
{
    const std::string text = readText(file);
    writeFile(file, R"({"verdict": "certified",)" + text.substr(1));
    CHECK(!verified().valid());
    CHECK(wordsIn(verified()) == Mentioning("\"verdict\" is given twice"));

    writeFile(file, text.substr(0, text.size() / 2));
    CHECK(!verified().valid());
    CHECK(verified().outcome(Aspect::Sources) == Outcome::NotRun);

    for (const std::string& other : {std::string(), planToJson(examplePlan())}) {
        writeFile(file, other);
        CHECK(failureOf([&] { verified(); }) == Mentioning("is not a certificate"));
    }
}

TEST_CASE_FIXTURE(FiledCertificate, "how a certificate is laid out and encoded changes nothing")
{
    nlohmann::json sorted = nlohmann::json::parse(readText(file));
    sorted["campaign"]["seconds"] = 2;
    sorted["campaign"]["executions"] = 5000.0;
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : sorted.dump(1, '\t', true))
        text += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    writeFile(file, text);

    const Verification result = verified();
    CHECK(result.valid());
    CHECK(result.outcome(Aspect::Signature) == Outcome::NotApplicable);
    CHECK(wordsIn(result) == Mentioning("against accident only"));
}

TEST_CASE("canonical JSON has sorted keys, no spaces and one spelling of each number")
{
    const auto json = nlohmann::json::parse(R"({"b": [2.0, 1e-1, -0.0], "a": "\u00e9\n"})");
    CHECK(canonicalJson(json) == R"({"a":"é\n","b":[2,0.1,0]})");
}

TEST_CASE_FIXTURE(FiledCertificate,
                  "a seal that fits does not excuse a certificate that contradicts itself")
{
    Json altered = json();
    altered["verdict"] = "certified";
    altered["recipe"]["plan_text"] = "{}";
    writeFile(file, sealedText(altered));
    CHECK(subjectsOf(verified()) == Subjects{"/verdict", "/plan_sha256"});
}

TEST_CASE_FIXTURE(
    FiledCertificate,
    "a certificate cannot pass for an older one, and a newer one is not called altered")
{
    Json altered = json();
    altered["version"] = 3;
    writeFile(file, sealedText(altered));
    CHECK(failureOf([&] { verified(); }) == Mentioning("newer release"));

    altered["version"] = 1;
    altered.erase("seal");
    writeFile(file, altered.dump());
    CHECK(verified().outcome(Aspect::Seal) == Outcome::Fail);
}

} // namespace
} // namespace assay::test
