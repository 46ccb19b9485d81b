// What this machine can do, and what each missing tool costs.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"

namespace assay {

struct ToolStatus {
    std::string name;
    bool present = false; // found, and shown to work
    bool required = false;
    std::string path;
    std::string version;
    std::string package; // Debian's
    Message costIfAbsent;
};

struct Diagnosis {
    std::string platform;
    std::vector<ToolStatus> tools;

    bool canCertify() const; // every required tool is present
};

Diagnosis doctor(const Backends& backends, const Job& job);

} // namespace assay
