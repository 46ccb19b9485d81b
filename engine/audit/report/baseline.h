// The violations that a project knows of, so that only new ones fail its CI. An entry has no line,
// and so outlives code that is moved, added or reformatted.
#pragma once

#include "engine/audit/report/audit_report.h"

namespace assay {

struct BaselineEntry {
    std::string file; // from the baseline's root
    std::string code;
    std::string subject;
    std::string fingerprint;

    auto operator<=>(const BaselineEntry&) const = default;
};

class Baseline {
public:
    Baseline() = default;

    // `root` stands in for the one that the file names, for a harness outside that. Throws Error.
    Baseline(const Path& file, Path root);

    // Each entry excuses one violation.
    void excuse(ScoredHarness& harness) const;

private:
    Path m_recordedRoot;
    Path m_presentRoot;
    std::vector<BaselineEntry> m_entries;
};

// The blocks and warnings that count or are in a baseline. It replaces no other kind of file.
void writeBaseline(const AuditReport& report, const Path& file);

} // namespace assay
