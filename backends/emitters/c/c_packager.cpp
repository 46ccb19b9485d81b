#include "backends/emitters/c/c_packager.h"

#include "backends/archives/zip.h"
#include "backends/emitters/c/build_script.h"
#include "backends/emitters/c/script_words.h"
#include "backends/toolchain/flags.h"
#include "model/file/shell_words.h"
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

std::string optionsFile(const HarnessKit& kit)
{
    std::string text = "[libfuzzer]\n";
    for (const auto& [name, value] : fuzzerLimits(kit.plan.knobs))
        text += fmt::format("{} = {}\n", name, value);
    if (!kit.dictionary.empty())
        text += fmt::format("dict = {}.dict\n", fuzzerName(kit));
    return kit.plan.knobs.detectLeaks ? text : text + "\n[asan]\ndetect_leaks = 0\n";
}

// What goes into $OUT beside the program.
std::vector<ExportedFile> companionsOf(const HarnessKit& kit)
{
    const std::string name = fuzzerName(kit);
    std::vector<ExportedFile> files{{name + ".options", optionsFile(kit)}};
    if (!kit.dictionary.empty())
        files.push_back({name + ".dict", kit.dictionary});
    if (!kit.corpus.empty())
        files.push_back({name + "_seed_corpus.zip", zipOf(kit.corpus)});
    return files;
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

std::string checkoutLines(const Path& root, const std::string& checkout)
{
    if (root.empty())
        return {};
    return fmt::format(fmt::runtime(embeddedFile("runtime/export/checkout.sh.in")),
                       fmt::arg("checkout", checkout),
                       fmt::arg("root", shellQuoted(root.string())));
}

} // namespace

std::vector<ExportedFile> CPackager::bundle(const HarnessKit& kit,
                                            const Relocation& relocation) const
{
    std::vector<ExportedFile> files{
        {kit.emitted.harness.name, kit.emitted.harness.text},
        {kit.emitted.replayDriver.name, kit.emitted.replayDriver.text},
        {"build.sh", writeBuildScript(kit.plan, kit.name, relocation), true},
        {"run.sh", writeRunScript(kit), true}};
    if (!kit.dictionary.empty())
        files.push_back({"harness.dict", kit.dictionary});
    for (const ExportedFile& input : kit.corpus)
        files.push_back({"corpus" / input.name, input.bytes});
    return files;
}

ExportedFile CPackager::suiteScript(std::span<const HarnessKit> kits) const
{
    std::string builds;
    for (const HarnessKit& kit : kits)
        builds += fmt::format("sh \"$here/harnesses/{}/build.sh\" \"$@\"\n", kit.name);
    return {"build.sh",
            fmt::format(fmt::runtime(embeddedFile("runtime/export/suite.sh.in")),
                        fmt::arg("builds", builds)),
            true};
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
        const std::vector<ExportedFile> companions = companionsOf(kit);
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
