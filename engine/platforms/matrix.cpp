#include "engine/platforms/matrix.h"

#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/platforms/jvm_platforms.h"
#include "engine/platforms/platform_build.h"
#include "model/message/texts/platforms.def"

#include <fmt/ranges.h>
#include <sstream>

namespace assay {
namespace {

std::vector<std::string> packagesLacking(const std::vector<ToolStatus>& tools, bool requiredOnly)
{
    std::vector<std::string> packages;
    for (const ToolStatus& tool : tools) {
        if (tool.present || (requiredOnly && !tool.required))
            continue;
        std::istringstream names(tool.package);
        for (std::string name; names >> name;)
            packages.push_back(name);
    }
    return packages;
}

MatrixRow lacking(MatrixRow row, const std::vector<std::string>& packages)
{
    row.readiness = Readiness::LacksTools;
    row.here = text::matrixInstall(fmt::format("{}", fmt::join(packages, " ")));
    return row;
}

MatrixRow jvmRowOf(const Platform& platform, const Device& host, const Backends& backends,
                   const std::stop_token& stop)
{
    MatrixRow row{platform};
    if (!backends.jvm || platform.id != jvmPlatformOn(host.platform()))
        return row;
    row.tools = backends.jvm->toolchain->tools(stop);
    row.missingPackages = packagesLacking(row.tools, false);
    // The jars come from no package, and Maven is needed only to fetch them.
    const auto isMissingJar = [](const ToolStatus& tool) {
        return !tool.present && tool.package.empty();
    };
    std::vector<std::string> needed = row.missingPackages;
    if (std::ranges::none_of(row.tools, isMissingJar))
        std::erase(needed, "maven");
    if (!needed.empty())
        return lacking(std::move(row), needed);
    row.readiness = Readiness::Ready;
    row.here = text::matrixReady();
    return row;
}

MatrixRow matrixRowOf(const Platform& platform, const Backends& backends,
                      const std::stop_token& stop)
{
    MatrixRow row{platform};
    if (platform.support == PlatformSupport::Unsupported)
        return row;
    const CrossBuilder& builder = *backends.crossBuilder;
    const std::shared_ptr<Device> host = thisMachineOf(backends);
    if (platform.family == PlatformFamily::Jvm)
        return jvmRowOf(platform, *host, backends, stop);
    row.tools = builder.tools(platform, *host, stop);
    row.missingPackages = packagesLacking(row.tools, false);
    if (const auto needed = packagesLacking(row.tools, true); !needed.empty())
        return lacking(std::move(row), needed);
    try {
        const bool runsHere = builder.deviceFor(platform, host) != nullptr;
        const std::string runner = builder.settingOn(platform, *host, stop).runner;
        row.readiness = runsHere ? Readiness::Ready : Readiness::NeedsDevice;
        row.here = runner.empty() ? text::matrixReady() : text::matrixReadyUnder(runner);
        if (!runsHere)
            row.here = text::matrixNeedsDevice();
    } catch (const Error& error) {
        row.readiness = Readiness::LacksTools;
        row.here = error.message();
    }
    return row;
}

} // namespace

std::vector<MatrixRow> platformMatrix(const Backends& backends, const Job& job)
{
    std::vector<MatrixRow> rows(allPlatforms().size());
    inParallel(rows.size(), 0, job.stop, [&](std::size_t index, const std::stop_token& stop) {
        rows[index] = matrixRowOf(allPlatforms()[index], backends, stop);
    });
    return rows;
}

} // namespace assay
