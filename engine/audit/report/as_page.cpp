#include "engine/audit/report/formats.h"
#include "model/message/texts/auditing.def"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t diagnosticLines = 8;

class Diagnostics {
public:
    explicit Diagnostics(bool verbose) : m_verbose(verbose) {}

    Page page;

    void add(const ScoredHarness& harness)
    {
        for (const auto& [location, what] : remarksOn(harness, m_verbose))
            say(location, Severity::Info, inWords(what));
        for (const ScoredViolation& each : harness.violations) {
            const bool isQuiet = each.violation.severity == Severity::Info ||
                                 each.score == Score::Suppressed || each.score == Score::InBaseline;
            if (m_verbose || !isQuiet)
                add(each);
        }
        const SourceLocation entry{harness.audit.file, harness.audit.entryLine};
        if (const auto* certified = std::get_if<CertifyResult>(&harness.certification))
            add(entry, certified->stored);
        if (const auto* error = std::get_if<Error>(&harness.certification)) {
            say(entry, Severity::Warn, inWords(text::auditNotCertified(error->message())));
            page.quote(error->transcript().output, 2, m_verbose ? SIZE_MAX : diagnosticLines);
        }
    }

private:
    void say(const SourceLocation& location, Severity severity, const std::string& words)
    {
        const Path near = Path(location.file).lexically_relative(m_here);
        std::string where = near.empty() || *near.begin() == ".." ? location.file : near.string();
        if (location.line > 0)
            where += fmt::format(":{}", location.line);
        const std::array labels{text::auditNote(), text::auditWarning(), text::auditError()};
        const std::array tones{Tone::Plain, Tone::Caution, Tone::Bad};
        const auto index = static_cast<std::size_t>(severity);
        page.paragraph(
            {fmt::format("{}: {}: {}", where, inWords(labels.at(index)), words), tones.at(index)});
    }

    void add(const ScoredViolation& each)
    {
        const Violation& violation = each.violation;
        const std::array forms{violation.message, text::auditUnverified(violation.message),
                               text::auditSuppressed(violation.message),
                               text::auditInBaseline(violation.message)};
        const bool counts = each.score == Score::Counts;
        say(each.location, counts ? violation.severity : Severity::Info,
            fmt::format("{} [{}]", inWords(forms.at(static_cast<std::size_t>(each.score))),
                        violation.code));
        if (!counts && !m_verbose)
            return;
        for (const Waypoint& waypoint : violation.path)
            say(waypoint.location.value_or(each.location), Severity::Info, inWords(waypoint.what));
        if (!violation.fix.advice.empty())
            say(each.location, Severity::Info, inWords(text::auditFix(violation.fix.advice)));
    }

    void add(const SourceLocation& entry, const StoredCertificate& stored)
    {
        for (const GateResult& result : stored.certificate.gates) {
            for (const Violation& violation : result.violations()) {
                if (!isStatic(result.gate) && violation.severity != Severity::Info)
                    say(entry, violation.severity,
                        fmt::format("{} [{}]", inWords(violation.message), violation.code));
            }
        }
        say(entry, Severity::Info,
            inWords(text::auditCertificate(wordFor(stored.certificate.verdict()), stored.file)));
    }

    bool m_verbose;
    Path m_here = absolutePath(".");
};

void addSummary(const AuditReport& report, Page& page)
{
    const auto total = [&](auto of) {
        int sum = 0;
        for (const ScoredHarness& harness : report.files)
            sum += static_cast<int>(of(harness));
        return sum;
    };
    const auto count = [&](auto kind) {
        return total([&](const ScoredHarness& each) { return each.count(kind); });
    };
    const int graded =
        total([](const ScoredHarness& each) { return each.audit.status == AuditStatus::Graded; });
    page.gap();
    if (graded == 0)
        return page.paragraph({text::auditNothingGraded(), Tone::Bad});
    page.paragraph(text::auditSummary(
        graded, total([](const ScoredHarness& each) { return each.audit.isTrusted(); }),
        std::ssize(report.files) - graded));
    page.paragraph(text::auditTally(count(Severity::Block), count(Severity::Warn),
                                    count(Score::Unverified), count(Score::Suppressed),
                                    count(Score::InBaseline)));
    const int refused = total([](const ScoredHarness& each) { return each.isRefused(); });
    const int issued = total([](const ScoredHarness& each) {
        return std::holds_alternative<CertifyResult>(each.certification);
    });
    if (issued > 0)
        page.paragraph(text::auditCertificates(issued, refused));
    if (const int fixed = total([](const ScoredHarness& each) { return each.fixed; }); fixed > 0)
        page.paragraph(text::auditBaselineFixed(fixed));
}

} // namespace

std::vector<LineNote> remarksOn(const ScoredHarness& harness, bool verbose)
{
    const HarnessAudit& audit = harness.audit;
    const SourceLocation whole{audit.file};
    std::vector<LineNote> remarks;
    if (audit.encoding != SourceEncoding::Utf8)
        remarks.push_back({whole, text::auditEncoding(wordFor(audit.encoding))});
    if (audit.status != AuditStatus::Graded) {
        remarks.push_back({whole, text::auditNotGraded(audit.reason)});
        return remarks;
    }
    if (!audit.isTrusted())
        remarks.push_back({{audit.file, audit.entryLine}, text::auditLowFidelity()});
    for (const auto& [location, what] : audit.notUnderstood)
        remarks.push_back({location, text::auditNotUnderstood(what)});
    for (const SourceLocation& comment : harness.idleComments)
        remarks.push_back({comment, text::auditIdleComment()});
    if (!verbose)
        return remarks;
    for (const std::string& header : audit.missingHeaders)
        remarks.push_back({whole, text::auditMissingHeader(header)});
    for (const auto& [location, what] : audit.guesses)
        remarks.push_back({location, text::auditGuessed(what)});
    return remarks;
}

Page auditAsPage(const AuditReport& report, bool verbose)
{
    Diagnostics diagnostics(verbose);
    for (const ScoredHarness& harness : report.files)
        diagnostics.add(harness);
    addSummary(report, diagnostics.page);
    return std::move(diagnostics.page);
}

} // namespace assay
