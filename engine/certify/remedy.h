// Closes a gap of the cannot-find list, by changing what a plan is certified with.
#pragma once

#include "engine/certify/certify.h"

namespace assay {

// `remedy` is of an entry of `certificate`, whose profiles the request keeps, so that closing one
// gap opens no other. Of the plan's knobs only those change that the remedy changes.
CertifyRequest withRemedy(CertifyRequest request, const Certificate& certificate,
                          const Remedy& remedy);

// With the remedies of these entries of the plan's certificate, which is issued first if the
// project has none that is current. Throws Error(BadInput) for an entry that has no remedy.
CertifyRequest withGapsClosed(CertifyRequest request, const std::vector<std::string>& ids,
                              const Backends& backends, const Job& job);

} // namespace assay
