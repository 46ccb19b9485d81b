// The words for evidence that the terminal and the reports share.
#pragma once

#include "model/certificate/certificate.h"

namespace assay::wording {

Message of(Outcome outcome); // "pass", "not run"
Message of(const Place& place);
Message of(const SourceLocation& location);
Message of(const Fault& fault); // "heap-buffer-overflow in parse_value"
Message of(Detector detector);  // "AddressSanitizer"
Message yesOrNo(bool yes);
Message valueOf(const Measurement& measurement);
Message meaningOf(CertificateVerdict verdict);

// What failed, then what did not run, then what does not apply, then what passed.
std::vector<const Exhibit*> worstFirst(const std::vector<Exhibit>& exhibits);

} // namespace assay::wording
