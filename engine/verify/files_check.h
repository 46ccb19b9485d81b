// Whether the files that a certificate speaks of still have the bytes that it recorded.
#pragma once

#include "engine/verify/aspect_report.h"

namespace assay {

// The request's paths are absolute.
AspectReport checkSources(const AnyCertificate& any, const VerifyRequest& request, const Job& job);

// A suite's files, or the harness and plan that were shipped beside one certificate.
AspectReport checkShipped(const AnyCertificate& any, const Path& certificateFile);

} // namespace assay
