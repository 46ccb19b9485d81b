// What the Certificate view reads from the disk, off the UI thread.
#pragma once

#include "model/certificate/suite.h"
#include "ui/session/session.h"

namespace assay::ui {

struct SuiteReading {
    SuiteCertificate certificate;
    Path file;
    std::optional<Message> whyStale;
    bool isSigned = false;
    std::map<std::string, PlanId> plans; // of its harnesses, if they are still in the project
};

struct CertificateReading {
    std::optional<StoredCertificate> stored;
    std::optional<Message> whyStale;
    bool isSigned = false;
    std::optional<Path> shippedFolder;
    std::optional<Path> suiteFile;     // of the plan's target
    std::optional<SuiteReading> suite; // only if it was asked for
};

CertificateReading readCertificates(Project& project, const CurrentPlan& current, bool withSuite,
                                    const Backends& backends);

} // namespace assay::ui
