#include "engine/doctor/doctor.h"

#include "engine/api/api_reader.h"
#include "engine/desktop/desktop.h"
#include "engine/devices/device_finder.h"
#include "engine/doctor/runtime_probe.h"
#include "engine/draw/graph_layout.h"
#include "engine/fuzzers/catalogue.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/platforms/matrix.h"
#include "engine/run/fuzzer.h"
#include "model/message/texts/doctor.def"
#include "model/version.h"

#include <algorithm>

namespace assay {
namespace {

bool parserWorks(const Backends& backends, const std::stop_token& stop)
{
    const ScratchFolder folder;
    writeFile(folder / "probe.h",
              "#include <stddef.h>\nint probe(const char *text, size_t size);\n");
    const Target target{.name = "probe", .publicHeaders = {folder / "probe.h"}};
    return backends.apiReader->readHeaders(target, {}, stop).api.function("probe") != nullptr;
}

bool layoutWorks(const Backends& backends, const std::stop_token& stop)
{
    return backends.graphLayout->place({.boxes = {{10, 10}}, .columns = {{0}}}, stop).size() == 1;
}

// One of Assay's own programs, which is only as good as the library that it loads.
ToolStatus companionStatus(ToolStatus status, const std::function<bool()>& works)
{
    try {
        status.present = works();
    } catch (const Error&) {
        status.present = false;
    }
    if (status.present)
        status.version = assayVersion();
    return status;
}

// A platform needs them, and Assay does not.
void addPlatformTools(std::vector<ToolStatus>& tools, const Backends& backends, const Job& job)
{
    for (MatrixRow& row : platformMatrix(backends, job)) {
        for (ToolStatus& tool : row.tools) {
            tool.required = false;
            if (std::ranges::count(tools, tool.name, &ToolStatus::name) == 0)
                tools.push_back(std::move(tool));
        }
    }
}

} // namespace

bool Diagnosis::canCertify() const
{
    return std::ranges::all_of(
        tools, [](const ToolStatus& tool) { return tool.present || !tool.required; });
}

Diagnosis doctor(const Backends& backends, const Job& job)
{
    job.stage(text::checkingTools());
    Diagnosis diagnosis{backends.device->platform(), backends.toolchain->tools(job.stop)};
    std::vector<ToolStatus>& tools = diagnosis.tools;
    std::ranges::move(probeRuntimes(backends, job), std::back_inserter(tools));
    std::ranges::move(backends.device->tools(job.stop), std::back_inserter(tools));
    std::ranges::move(backends.fuzzerCatalogue->tools(job.stop), std::back_inserter(tools));
    std::ranges::move(backends.deviceFinder->tools(job.stop), std::back_inserter(tools));
    std::ranges::move(backends.desktop->tools(), std::back_inserter(tools));
    if (backends.jvm)
        std::ranges::move(backends.jvm->toolchain->tools(job.stop), std::back_inserter(tools));
    tools.push_back(companionStatus({.name = "assay-parse",
                                     .required = true,
                                     .package = "libclang1-19",
                                     .costIfAbsent = text::withoutParser()},
                                    [&] { return parserWorks(backends, job.stop); }));
    tools.push_back(companionStatus(
        {.name = "assay-layout", .package = "libgvc6", .costIfAbsent = text::withoutLayout()},
        [&] { return layoutWorks(backends, job.stop); }));
    addPlatformTools(tools, backends, job);
    return diagnosis;
}

} // namespace assay
