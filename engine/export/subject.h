// Finds the certificates that the user means by a file or folder, and whether they still hold.
#pragma once

#include "engine/export/destination.h"
#include "engine/export/export.h"
#include "model/certificate/suite.h"

namespace assay {

// A certificate as it was sealed.
struct SealedText {
    std::string text;
    std::optional<std::string> envelope; // its signature
};

struct HarnessEvidence {
    Certificate certificate; // with its paths as they are now, if its project has moved
    SealedText record;
    std::optional<Plan> plan; // as it was certified; format 1 does not hold its own
    std::optional<Message> whyStale;
    Path project;       // empty if it lies in none
    Path shippedFolder; // with its corpus and dictionary; empty if no batch shipped it
};

struct ExportSubject {
    std::optional<SuiteCertificate> suite;
    std::vector<HarnessEvidence> harnesses; // just one, unless it is a suite
    SealedText record;
    std::optional<Message> whyAltered;
    std::optional<Message> whyUnsealed; // it is of format 1
    std::vector<Path> madeFrom;         // the files that no export may replace

    std::optional<Message> whyStale() const;
};

ExportSubject findExportSubject(const ExportRequest& request, const Backends& backends,
                                const Job& job);

// That it is stale, was changed after it was issued, or has no seal.
std::vector<Message> warningsOn(const ExportSubject& subject);

// The certificate under a new name, and its signature if it has one.
std::vector<ExportedFile> certificateFiles(const SealedText& record, const Path& name);

} // namespace assay
