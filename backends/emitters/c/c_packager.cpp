#include "backends/emitters/c/c_packager.h"

#include "backends/emitters/c/build_script.h"
#include "backends/emitters/c/script_words.h"
#include "backends/emitters/packing.h"
#include "backends/toolchain/flags.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

std::string fuzzerName(const HarnessKit& kit)
{
    return kit.name + "_fuzzer";
}

std::string sourceName(const HarnessKit& kit)
{
    return fuzzerName(kit) + Path(kit.emitted.harness.name).extension().string();
}

std::string_view compilerFor(const Path& source)
{
    return isCxxSource(source) ? "compile_cxx" : "compile_c";
}

std::string libraryLines(const Target& target, const ScriptWords& spelled)
{
    std::string lines =
        fmt::format("\nflags=({} )\nrm -f \"$objects\"/library*\n", spelled.sharedFlags());
    for (std::size_t index = 0; index < target.sources.size(); ++index) {
        const std::string& source = target.sources[index];
        lines += fmt::format("{} library{}{}\n", compilerFor(source), index + 1,
                             spelled.sourceWords(source));
    }
    return lines + spelled.archiveLine();
}

std::string fuzzerLines(const HarnessKit& kit, const ScriptWords& spelled,
                        const std::vector<ExportedFile>& companions)
{
    std::string lines =
        fmt::format("\n{} harness{} \"$here/{}\"\nlink_fuzzer {}{}\n", compilerFor(sourceName(kit)),
                    spelled.harnessFlags(), sourceName(kit), fuzzerName(kit), spelled.libraries());
    for (const ExportedFile& file : companions)
        lines += fmt::format("cp \"$here/{}\" \"$OUT/\"\n", file.name.string());
    return lines;
}

} // namespace

std::vector<ExportedFile> CPackager::bundle(const HarnessKit& kit,
                                            const Relocation& relocation) const
{
    std::vector<ExportedFile> files{
        {kit.emitted.harness.name, kit.emitted.harness.text},
        {kit.emitted.replayDriver.name, kit.emitted.replayDriver.text},
        {"build.sh", writeBuildScript(kit.plan, kit.name, relocation), true}};
    std::ranges::move(runFilesOf(kit), std::back_inserter(files));
    return files;
}

ExportedFile CPackager::suiteScript(std::span<const HarnessKit> kits) const
{
    return suiteScriptOf(kits);
}

std::vector<ExportedFile> CPackager::ossFuzzFolder(std::span<const HarnessKit> kits,
                                                   const Relocation& relocation,
                                                   const std::string& checkout) const
{
    std::vector<ExportedFile> files;
    std::string builds;
    const Target* built = nullptr;
    for (const HarnessKit& kit : kits) {
        const Target& target = kit.plan.target;
        const ScriptWords spelled(target, relocation);
        if (!built || *built != target)
            builds += libraryLines(target, spelled);
        built = &target;
        const std::vector<ExportedFile> companions = ossFuzzCompanionsOf(kit, fuzzerName(kit));
        builds += fuzzerLines(kit, spelled, companions);
        files.push_back({sourceName(kit), kit.emitted.harness.text});
        files.insert(files.end(), companions.begin(), companions.end());
    }
    files.push_back({"build.sh",
                     fmt::format(fmt::runtime(embeddedFile("runtime/export/oss_fuzz.sh.in")),
                                 fmt::arg("source_root", checkoutLines(relocation.root, checkout)),
                                 fmt::arg("builds", builds)),
                     true});
    return files;
}

} // namespace assay::source
