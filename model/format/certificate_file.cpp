#include "model/format/certificate_file.h"

#include "model/format/evidence_form.h"
#include "model/format/json/versioned.h"
#include "model/format/plan_form.h"

namespace assay {

constexpr FileKind certificateKind{"assay-certificate", 1};
constexpr FileKind gateResultsKind{"assay-gate-results", 1};

static void mapFields(Fields& fields, FileDigest& file)
{
    fields.required("path", file.path);
    fields.required("sha256", file.sha256);
}

static void mapFields(Fields& fields, BuildRecord& build)
{
    fields.required("compiler", build.compiler);
    fields.required("flags", build.flags);
    fields.required("device", build.device);
    fields.required("sandboxed", build.sandboxed);
    fields.required("harness_sha256", build.harnessSha256);
    fields.required("inputs", build.inputs);
}

static void mapFields(Fields& fields, GuessedFact& guess)
{
    fields.required("function", guess.function);
    mapMessage(fields, "claim", "claim_parts", guess.claim);
}

static void mapFields(Fields& fields, GateResults& results)
{
    fields.required("gates", results);
}

static void mapFields(Fields& fields, Certificate& certificate)
{
    fields.derived("verdict", toJson(certificate.verdict()));
    fields.required("plan", certificate.plan);
    fields.required("plan_sha256", certificate.planSha256);
    fields.required("producer", certificate.producer);
    fields.required("target", certificate.target);
    fields.required("evidence_key", certificate.evidenceKey);
    fields.required("assay_version", certificate.assayVersion);
    fields.required("issued_at", certificate.issuedAt);
    fields.required("seed", certificate.seed);
    fields.required("cannot_find", certificate.cannotFind);
    fields.required("guesses", certificate.guesses);
    fields.required("platforms", certificate.platforms);
    fields.shown("campaign", certificate.campaign);
    fields.required("faults", certificate.faults);
    mapFields(fields, certificate.gates);
    fields.required("knobs", certificate.knobs);
    fields.shown("build", certificate.build);
}

std::string certificateToJson(const Certificate& certificate)
{
    return writeVersioned(certificateKind, certificate);
}

Certificate parseCertificate(std::string_view json, const std::string& origin)
{
    return readVersioned<Certificate>(certificateKind, JsonDocument(json, origin));
}

std::string gateResultsToJson(const GateResults& results)
{
    return writeVersioned(gateResultsKind, results);
}

GateResults parseGateResults(std::string_view json, const std::string& origin)
{
    return readVersioned<GateResults>(gateResultsKind, JsonDocument(json, origin));
}

} // namespace assay
