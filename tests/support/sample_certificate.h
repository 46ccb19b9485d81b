// A certificate with every part filled in, for tests of what stores, ranks or shows one.
#pragma once

#include "model/certificate/certificate.h"

namespace assay::test {

// Provisional, for this very plan: a campaign of two seconds that reached `edges` and one fault.
Certificate sampleCertificate(const Plan& plan, std::int64_t edges = 120);

} // namespace assay::test
