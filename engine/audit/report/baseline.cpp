#include "engine/audit/report/baseline.h"

#include "engine/run/lines.h"
#include "model/format/json/versioned.h"
#include "model/message/texts/auditing.def"

#include <algorithm>

namespace assay {

static void mapFields(Fields& fields, BaselineEntry& entry)
{
    fields.required("file", entry.file);
    fields.required("code", entry.code);
    fields.required("subject", entry.subject);
    fields.required("fingerprint", entry.fingerprint);
}

namespace {

constexpr FileKind baselineKind{"assay-audit-baseline", 1};

struct BaselineFile {
    std::string root; // from the folder of the file itself
    std::vector<BaselineEntry> violations;
};

void mapFields(Fields& fields, BaselineFile& baseline)
{
    fields.required("root", baseline.root);
    fields.required("violations", baseline.violations);
}

bool belongsInBaseline(const ScoredViolation& each)
{
    return each.violation.severity != Severity::Info &&
           (each.score == Score::Counts || each.score == Score::InBaseline);
}

} // namespace

Baseline::Baseline(const Path& file, Path root) : m_presentRoot(std::move(root))
{
    const std::string text = readText(file);
    auto read = readVersioned<BaselineFile>(baselineKind, JsonDocument(text, file));
    m_recordedRoot = absolutePath(absolutePath(file).parent_path() / read.root);
    m_entries = std::move(read.violations);
}

void Baseline::excuse(ScoredHarness& harness) const
{
    const Path& file = harness.audit.file;
    if (m_entries.empty() || !harness.audit.isTrusted())
        return;
    const bool isInside = std::ranges::mismatch(m_recordedRoot, file).in1 == m_recordedRoot.end();
    const std::string name = file.lexically_relative(isInside ? m_recordedRoot : m_presentRoot);
    std::vector<BaselineEntry> left;
    std::ranges::copy_if(m_entries, std::back_inserter(left),
                         [&](const BaselineEntry& entry) { return entry.file == name; });

    // Those whose line is as it was come first, so that a new one is the one that is reported.
    for (const bool needsSameLine : {true, false}) {
        for (ScoredViolation& each : harness.violations) {
            const auto entry = std::ranges::find_if(left, [&](const BaselineEntry& known) {
                return known.code == each.violation.code && known.subject == each.subject &&
                       (!needsSameLine || known.fingerprint == each.fingerprint);
            });
            if (entry == left.end() || !belongsInBaseline(each) ||
                (!needsSameLine && each.score == Score::InBaseline))
                continue;
            each.score = Score::InBaseline;
            left.erase(entry);
        }
    }
    harness.fixed = static_cast<int>(left.size());
}

void writeBaseline(const AuditReport& report, const Path& file)
{
    if (isThere(file) && !contains(readText(file), jsonQuoted(baselineKind.format)))
        throw Error(ErrorKind::BadInput, text::auditNotABaseline(file));
    BaselineFile baseline{report.root.lexically_relative(absolutePath(file).parent_path())};
    for (const ScoredHarness& harness : report.files) {
        for (const ScoredViolation& each : harness.violations) {
            if (belongsInBaseline(each))
                baseline.violations.push_back({harness.audit.file.lexically_relative(report.root),
                                               each.violation.code, each.subject,
                                               each.fingerprint});
        }
    }
    std::ranges::sort(baseline.violations);
    writeFile(file, writeVersioned(baselineKind, baseline));
}

} // namespace assay
