#include "backends/emitters/c/build_script.h"

#include "backends/emitters/c/script_words.h"
#include "backends/emitters/packing.h"
#include "backends/toolchain/flags.h"
#include "model/file/shell_words.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

using Flags = std::vector<std::string>;

std::string compileLines(const Target& target, const ScriptWords& spelled)
{
    std::string lines;
    for (std::size_t index = 0; index < target.sources.size(); ++index)
        lines += fmt::format("compile library{}{}\n", index + 1,
                             spelled.sourceWords(target.sources[index]));
    return lines + spelled.archiveLine();
}

// The checks that the gates ran with, so that the certificate describes these programs too.
Flags detectorFlags(const Knobs& knobs)
{
    Flags flags = scriptDetectorFlags(knobs);
    if (!knobs.sanitizers.empty())
        flags.emplace_back(stopAtFirstReport);
    return flags;
}

} // namespace

std::string writeBuildScript(const Plan& plan, const std::string& name,
                             const Relocation& relocation)
{
    const ScriptWords spelled(plan.target, relocation);
    return fmt::format(fmt::runtime(embeddedFile("runtime/build.sh.in")),
                       fmt::arg("name", shellQuoted(programStem(name))),
                       fmt::arg("source_root", rootLines(relocation.root)),
                       fmt::arg("detectors", shellLine(detectorFlags(plan.knobs))),
                       fmt::arg("flags", spelled.sharedFlags()),
                       fmt::arg("sources", compileLines(plan.target, spelled)),
                       fmt::arg("harness", harnessFileName(plan.target)),
                       fmt::arg("harness_flags", spelled.harnessFlags()),
                       fmt::arg("driver_flags", spelled.driverFlags()),
                       fmt::arg("libraries", spelled.libraries()),
                       fmt::arg("environment", environmentFor(plan.knobs)),
                       fmt::arg("options", fuzzerOptions(plan.knobs)));
}

std::string writeTinyInstScript(const Plan& plan)
{
    const Relocation none;
    const ScriptWords spelled(plan.target, none);
    const Knobs& knobs = plan.knobs;
    std::string limits =
        fmt::format("-t {}", std::max(1, knobs.timeoutSeconds) * std::int64_t{1000});
    if (knobs.maxLength > 0)
        limits += fmt::format(" -max_sample_size {}", knobs.maxLength);
    const bool holdsLibrary = !plan.target.sources.empty() || plan.target.linkLibs.empty();
    return fmt::format(
        fmt::runtime(embeddedFile("runtime/build_tinyinst.sh.in")),
        fmt::arg("name", shellQuoted(programStem(plan.name))),
        fmt::arg("flags", spelled.sharedFlags()),
        fmt::arg("sources", compileLines(plan.target, spelled)),
        fmt::arg("harness", harnessFileName(plan.target)),
        fmt::arg("harness_flags", spelled.harnessFlags()),
        fmt::arg("driver_flags", spelled.driverFlags()), fmt::arg("libraries", spelled.libraries()),
        fmt::arg("own_module", holdsLibrary ? "modules=\n" : ""), fmt::arg("limits", limits));
}

} // namespace assay::source
