// An audit's report for a person or an editor, for a script, and for a code host.
#pragma once

#include "engine/audit/report/audit_report.h"
#include "model/format/json/json_text.h"
#include "model/text/page.h"

namespace assay {

// As a compiler's diagnostics: `file:line: error: message [code]`.
Page auditAsPage(const AuditReport& report, bool verbose);

Json auditAsJson(const AuditReport& report);

// Paths inside the report's root are relative to the base SRCROOT.
std::string auditAsSarif(const AuditReport& report);

// What is to be said of a file beside its violations. The verbose form has the guesses too.
std::vector<LineNote> remarksOn(const ScoredHarness& harness, bool verbose);

} // namespace assay
