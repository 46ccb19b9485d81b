#include "engine/project/import_plan.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/static_gates/static_gates.h"

namespace assay {
namespace {

std::string locatedHeader(const std::string& header, const Target& target)
{
    std::vector<std::string> folders = target.includeDirs;
    folders.insert(folders.end(), {"/usr/local/include", "/usr/include"});
    for (const std::string& folder : folders) {
        std::error_code unreadable;
        if (std::filesystem::exists(Path(folder) / header, unreadable))
            return Path(folder) / header;
    }
    return header;
}

TargetId targetFor(Project& project, const Target& target)
{
    for (const StoredTarget& stored : project.targets()) {
        if (stored.target.name == target.name)
            return stored.id;
    }
    return project.saveTarget(requestFor(target), target);
}

} // namespace

TargetRequest requestFor(const Target& target)
{
    TargetRequest request{.name = target.name,
                          .sources = target.sources,
                          .includeDirs = target.includeDirs,
                          .cflags = target.cflags,
                          .linkLibs = target.linkLibs,
                          .seedDirs = target.seedDirs,
                          .language = target.language.known(),
                          .program = target.program};
    if (isJvm(target)) {
        request.javaClasses = target.publicHeaders;
        return request;
    }
    for (const std::string& header : target.publicHeaders)
        request.headers.push_back(locatedHeader(header, target));
    return request;
}

StoredPlan importPlan(Project& project, const Plan& plan)
{
    const std::array gated{GatedPlan{plan, validate(plan)}};
    return project.addPlans(targetFor(project, plan.target), gated).front();
}

} // namespace assay
