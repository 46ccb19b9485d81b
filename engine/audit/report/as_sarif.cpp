#include "engine/audit/report/formats.h"
#include "engine/export/sarif_log.h"
#include "model/message/texts/auditing.def"

namespace assay {
namespace {

constexpr auto levels = words("note", "warning", "error"); // by severity

class AuditRun {
public:
    explicit AuditRun(const AuditReport& report)
        : m_report(report), m_run(sarif::runIn(report.root))
    {
    }

    std::string log() &&
    {
        Json notifications = Json::array();
        for (const ScoredHarness& harness : m_report.files) {
            for (const ScoredViolation& each : harness.violations)
                m_run["results"].push_back(resultOf(each));
            addDynamicResults(harness);
            for (const auto& [location, what] : remarksOn(harness, false))
                notifications.push_back({{"level", "note"},
                                         {"message", sarif::messageOf(what)},
                                         {"locations", Json::array({locationOf(location)})}});
        }
        for (const auto& [code, gate] : m_rules)
            m_run["tool"]["driver"]["rules"].push_back(
                {{"id", code},
                 {"shortDescription", sarif::messageOf(titleOf(gate))},
                 {"fullDescription", sarif::messageOf(purposeOf(gate))}});
        m_run["invocations"].push_back({{"executionSuccessful", true},
                                        {"toolExecutionNotifications", std::move(notifications)}});
        return sarif::logOf(std::move(m_run));
    }

private:
    Json locationOf(const SourceLocation& location) const
    {
        return {{"physicalLocation", sarif::physicalLocationOf(location, m_report.root)}};
    }

    Json flowOf(const LocatedViolation& located) const
    {
        Json steps = Json::array();
        const auto add = [&](const SourceLocation& at, const Message& what) {
            Json location = locationOf(at);
            location["message"] = sarif::messageOf(what);
            steps.push_back({{"location", std::move(location)}});
        };
        for (const Waypoint& waypoint : located.violation.path)
            add(waypoint.location.value_or(located.location), waypoint.what);
        add(located.location, located.violation.message);
        return {{"threadFlows", Json::array({Json{{"locations", std::move(steps)}}})}};
    }

    Json plainResultOf(const LocatedViolation& located)
    {
        const Violation& violation = located.violation;
        m_rules[violation.code] = located.gate;
        Json result{{"ruleId", violation.code},
                    {"level", levels.at(static_cast<std::size_t>(violation.severity))},
                    {"message",
                     sarif::messageOf(text::auditWithFix(violation.message, violation.fix.advice))},
                    {"locations", Json::array({locationOf(located.location)})}};
        if (!violation.path.empty())
            result["codeFlows"].push_back(flowOf(located));
        return result;
    }

    // Once one result has suppressions or a baseline state, SARIF wants them on all.
    void addStanding(Json& result, Score score, const std::string& justification) const
    {
        result["suppressions"] = Json::array();
        if (score == Score::Suppressed)
            result["suppressions"].push_back(
                {{"kind", "inSource"}, {"justification", justification}});
        if (score == Score::InBaseline)
            result["suppressions"].push_back({{"kind", "external"}});
        if (m_report.hasBaseline)
            result["baselineState"] = score == Score::InBaseline ? "unchanged" : "new";
        if (score == Score::Unverified) {
            result["kind"] = "review";
            result["level"] = "none";
        }
    }

    Json resultOf(const ScoredViolation& each)
    {
        Json result = plainResultOf(each);
        result["partialFingerprints"]["assayLine/v1"] = each.fingerprint;
        addStanding(result, each.score, each.justification);
        return result;
    }

    void addDynamicResults(const ScoredHarness& harness)
    {
        const auto* certified = std::get_if<CertifyResult>(&harness.certification);
        if (certified == nullptr)
            return;
        const SourceLocation entry{harness.audit.file, harness.audit.entryLine};
        for (const GateResult& gate : certified->stored.certificate.gates) {
            if (isStatic(gate.gate))
                continue;
            for (const Violation& violation : gate.violations()) {
                m_run["results"].push_back(plainResultOf({gate.gate, violation, entry}));
                addStanding(m_run["results"].back(), Score::Counts, {});
            }
        }
    }

    const AuditReport& m_report;
    Json m_run;
    std::map<std::string, Gate> m_rules;
};

} // namespace

std::string auditAsSarif(const AuditReport& report)
{
    return AuditRun(report).log();
}

} // namespace assay
