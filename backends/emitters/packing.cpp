#include "backends/emitters/packing.h"

#include "backends/archives/zip.h"
#include "backends/emitters/c/script_words.h"
#include "model/file/shell_words.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

std::string optionsFile(const HarnessKit& kit, const std::string& name)
{
    std::string text = "[libfuzzer]\n";
    for (const auto& [name, value] : fuzzerLimits(kit.plan.knobs))
        text += fmt::format("{} = {}\n", name, value);
    if (!kit.dictionary.empty())
        text += fmt::format("dict = {}.dict\n", name);
    return kit.plan.knobs.detectLeaks ? text : text + "\n[asan]\ndetect_leaks = 0\n";
}

std::string runScriptOf(const HarnessKit& kit)
{
    return fmt::format(fmt::runtime(embeddedFile("runtime/export/run.sh.in")),
                       fmt::arg("name", kit.name),
                       fmt::arg("environment", environmentFor(kit.plan.knobs)),
                       fmt::arg("options", fuzzerOptions(kit.plan.knobs)),
                       fmt::arg("dictionary", kit.dictionary.empty() ? "" : " -dict=harness.dict"));
}

} // namespace

std::string programStem(std::string name)
{
    std::ranges::replace_if(
        name, [](unsigned char byte) { return byte < ' ' || byte == '/'; }, '_');
    return name;
}

std::string rootLines(const Path& root)
{
    if (root.empty())
        return {};
    return fmt::format(fmt::runtime(embeddedFile("runtime/export/source_root.sh.in")),
                       fmt::arg("root", shellQuoted(root.string())));
}

std::string checkoutLines(const Path& root, const std::string& checkout)
{
    if (root.empty())
        return {};
    return fmt::format(fmt::runtime(embeddedFile("runtime/export/checkout.sh.in")),
                       fmt::arg("checkout", checkout),
                       fmt::arg("root", shellQuoted(root.string())));
}

std::string fuzzerOptions(const Knobs& knobs)
{
    std::vector<std::string> options;
    for (const auto& [name, value] : fuzzerLimits(knobs))
        options.push_back(fmt::format("-{}={}", name, value));
    return shellLine(options);
}

std::string_view environmentFor(const Knobs& knobs)
{
    return knobs.detectLeaks ? "" : "ASAN_OPTIONS=detect_leaks=0 ";
}

std::vector<ExportedFile> runFilesOf(const HarnessKit& kit)
{
    std::vector<ExportedFile> files{{"run.sh", runScriptOf(kit), true}};
    if (!kit.dictionary.empty())
        files.push_back({"harness.dict", kit.dictionary});
    for (const ExportedFile& input : kit.corpus)
        files.push_back({"corpus" / input.name, input.bytes});
    return files;
}

ExportedFile suiteScriptOf(std::span<const HarnessKit> kits)
{
    std::string builds;
    for (const HarnessKit& kit : kits)
        builds += fmt::format("sh \"$here/harnesses/{}/build.sh\" \"$@\"\n", kit.name);
    return {"build.sh",
            fmt::format(fmt::runtime(embeddedFile("runtime/export/suite.sh.in")),
                        fmt::arg("builds", builds)),
            true};
}

std::vector<ExportedFile> ossFuzzCompanionsOf(const HarnessKit& kit, const std::string& name)
{
    std::vector<ExportedFile> files{{name + ".options", optionsFile(kit, name)}};
    if (!kit.dictionary.empty())
        files.push_back({name + ".dict", kit.dictionary});
    if (!kit.corpus.empty())
        files.push_back({name + "_seed_corpus.zip", zipOf(kit.corpus)});
    return files;
}

} // namespace assay::source
