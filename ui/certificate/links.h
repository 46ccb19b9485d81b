// The ways from a certificate to what it speaks of. One that is empty is not offered.
#pragma once

#include "model/certificate/certificate.h"
#include "model/file/files.h"

#include <functional>

namespace assay::ui {

struct CertificateLinks {
    std::function<void(const Place&)> showPlace;
    std::function<void(const Path&)> tryInput;
    std::function<void(const SourceLocation&)> showSource;
    std::function<void(const Remedy&)> closeGap;
    std::function<void(const std::string& plan)> showHarness; // of a suite
};

} // namespace assay::ui
