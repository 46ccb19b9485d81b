// Repeats a certificate's gates in a scratch project, and compares the outcomes.
#pragma once

#include "engine/verify/aspect_report.h"

namespace assay {

// The request's paths are absolute. Throws Error (CannotRun) if the compiler is missing.
AspectReport rerunGates(const AnyCertificate& any, const VerifyRequest& request,
                        const Backends& backends, const Job& job);

} // namespace assay
