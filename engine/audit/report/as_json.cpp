#include "engine/audit/report/formats.h"

namespace assay {
namespace {

Json noteJson(const SourceLocation& location, const Message& what)
{
    return {{"file", location.file}, {"line", location.line}, {"message", inWords(what)}};
}

Json notesJson(const std::vector<LineNote>& notes)
{
    Json array = Json::array();
    for (const auto& [location, what] : notes)
        array.push_back(noteJson(location, what));
    return array;
}

Json violationJson(const ScoredViolation& each)
{
    const Violation& violation = each.violation;
    Json json{{"code", violation.code},
              {"severity", wordFor(violation.severity)},
              {"file", each.location.file},
              {"line", each.location.line},
              {"message", inWords(violation.message)},
              {"fix", inWords(violation.fix.advice)},
              {"subject", each.subject},
              {"fingerprint", each.fingerprint},
              {"steps", Json::array()}};
    for (const Waypoint& waypoint : violation.path)
        json["steps"].push_back(noteJson(waypoint.location.value_or(each.location), waypoint.what));
    if (each.score == Score::Suppressed)
        json["justification"] = each.justification;
    return json;
}

void addCertification(const ScoredHarness& harness, Json& json)
{
    if (const auto* error = std::get_if<Error>(&harness.certification))
        json["not_certified"] = {{"reason", inWords(error->message())},
                                 {"diagnostic", error->transcript().output}};
    const auto* certified = std::get_if<CertifyResult>(&harness.certification);
    if (certified == nullptr)
        return;
    json["verdict"] = wordFor(certified->stored.certificate.verdict());
    json["certificate"] = absolutePath(certified->stored.file).string();
}

Json harnessJson(const ScoredHarness& harness)
{
    const HarnessAudit& audit = harness.audit;
    Json json{{"path", audit.file.string()},
              {"fidelity", wordFor(audit.fidelity)},
              {"encoding", wordFor(audit.encoding)},
              {"violations", Json::array()},
              {"suppressed", Json::array()},
              {"in_baseline", Json::array()},
              {"not_understood", notesJson(audit.notUnderstood)},
              {"guesses", notesJson(audit.guesses)},
              {"missing_headers", audit.missingHeaders},
              {"idle_comments", Json::array()},
              {"verdict", nullptr},
              {"certificate", nullptr},
              {"not_certified", nullptr}};
    for (const ScoredViolation& each : harness.violations) {
        const std::array lists{"violations", "violations", "suppressed", "in_baseline"};
        Json one = violationJson(each);
        one["verified"] = audit.isTrusted();
        json[lists.at(static_cast<std::size_t>(each.score))].push_back(std::move(one));
    }
    for (const SourceLocation& comment : harness.idleComments)
        json["idle_comments"].push_back(comment.line);
    addCertification(harness, json);
    return json;
}

} // namespace

Json auditAsJson(const AuditReport& report)
{
    Json json{{"harnesses", Json::array()}, {"not_graded", Json::array()}};
    int fixed = 0;
    for (const ScoredHarness& harness : report.files) {
        const HarnessAudit& audit = harness.audit;
        fixed += harness.fixed;
        if (audit.status == AuditStatus::Graded)
            json["harnesses"].push_back(harnessJson(harness));
        else
            json["not_graded"].push_back({{"path", audit.file.string()},
                                          {"status", wordFor(audit.status)},
                                          {"encoding", wordFor(audit.encoding)},
                                          {"reason", inWords(audit.reason)}});
    }
    json["baseline_fixed"] = report.hasBaseline ? Json(fixed) : Json();
    return json;
}

} // namespace assay
