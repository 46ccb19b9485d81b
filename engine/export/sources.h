// Which certificates a user means by a file or a folder.
#pragma once

#include "engine/export/export.h"
#include "engine/project/project.h"

namespace assay {

struct ExportSources {
    std::vector<Path> certificates;   // several when a project has no suite's certificate
    std::optional<Plan> plan;         // if that is what was named
    std::shared_ptr<Project> project; // null if they lie in none
};

// Throws Error if there is no certificate.
ExportSources findExportSources(const ExportRequest& request, const Backends& backends);

std::optional<StoredPlan> planNamed(Project& project, const std::string& target,
                                    const std::string& name);

} // namespace assay
