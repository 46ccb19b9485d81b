// How a finding and its parts are stored.
#pragma once

#include "model/finding/finding.h"
#include "model/format/json/versioned.h"
#include "model/format/judgement_form.h"

namespace assay {

inline constexpr FileKind findingKind{"assay-finding", 1};

void mapFields(Fields& fields, Finding& finding);
void mapFields(Fields& fields, CrashRecord& crash);
void mapFields(Fields& fields, OwnedFrame& owned);
void mapFields(Fields& fields, MemoryAccess& access);
void mapFields(Fields& fields, FindingOrigin& origin);
void mapFields(Fields& fields, FindingInput& input);
void mapFields(Fields& fields, FindingNote& note);
void mapFields(Fields& fields, FindingOverride& overridden);
void mapFields(Fields& fields, FindingRecheck& recheck);
void mapFields(Fields& fields, FindingBisection& bisection);
void mapFields(Fields& fields, KnownBug& bug);

} // namespace assay
