#include "backends/jvm/emitter/java_packager.h"

#include "backends/emitters/packing.h"
#include "backends/emitters/source/tokens.h"
#include "backends/jvm/emitter/scripts.h"
#include "backends/jvm/emitter/spelling.h"
#include "engine/jvm/jvm_limits.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::java {
namespace {

// A harness that a person wrote has its own name and package.
HarnessClass classIn(const SourceFile& harness)
{
    const std::vector<source::Token> tokens = source::tokensOf(harness.text);
    std::string package;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at].text == "package") {
            while (++at + 1 < tokens.size() && tokens[at].kind == source::TokenKind::Word)
                package.append(tokens[at++].text) += '.';
            at -= 1;
        } else if (tokens[at].text == "class" && (at == 0 || tokens[at - 1].text != ".") &&
                   tokens[at + 1].kind == source::TokenKind::Word) {
            const std::string name(tokens[at + 1].text);
            return {package + name, name + ".java"};
        }
    }
    return {"Harness", "Harness.java"};
}

// OSS-Fuzz has all of a project's classes in one folder.
SourceFile renamedFor(const HarnessKit& kit, std::set<std::string>& taken)
{
    constexpr std::string_view declaration = "\npublic final class Harness ";
    SourceFile harness = kit.emitted.harness;
    std::string name = upperCamelCase(kit.name) + "Fuzzer";
    while (!taken.insert(name).second)
        name += "_";
    if (const std::size_t at = harness.text.find(declaration); at != std::string::npos)
        harness.text.replace(at, declaration.size(), "\npublic final class " + name + " ");
    harness.name = classIn(harness).file;
    return harness;
}

} // namespace

std::vector<ExportedFile> JavaPackager::bundle(const HarnessKit& kit,
                                               const Relocation& relocation) const
{
    const HarnessClass harness = classIn(kit.emitted.harness);
    const SourceFile snippet = mavenSnippetFor(kit.plan, harness);
    std::vector<ExportedFile> files{
        {harness.file, kit.emitted.harness.text},
        {kit.emitted.replayDriver.name, kit.emitted.replayDriver.text},
        {snippet.name, snippet.text},
        {"build.sh", buildScriptFor(kit.plan, harness, kit.name, relocation), true}};
    std::ranges::move(source::runFilesOf(kit), std::back_inserter(files));
    return files;
}

ExportedFile JavaPackager::suiteScript(std::span<const HarnessKit> kits) const
{
    return source::suiteScriptOf(kits);
}

std::vector<ExportedFile> JavaPackager::ossFuzzFolder(std::span<const HarnessKit> kits,
                                                      const Relocation& relocation,
                                                      const std::string& checkout) const
{
    std::vector<ExportedFile> files;
    std::string builds;
    std::set<std::string> taken;
    for (const HarnessKit& kit : kits) {
        const SourceFile harness = renamedFor(kit, taken);
        const std::string name = Path(harness.name).stem();
        builds += fmt::format("build_fuzzer {} {} -Xmx{}m:-Xss{}k\n", name, classIn(harness).name,
                              jvmHeapMb(kit.plan.knobs), jvmStackKb);
        files.push_back({harness.name, harness.text});
        for (ExportedFile& file : source::ossFuzzCompanionsOf(kit, name)) {
            builds += fmt::format("cp \"$here/{}\" \"$OUT/\"\n", file.name.string());
            files.push_back(std::move(file));
        }
    }
    files.push_back(
        {"build.sh",
         fmt::format(fmt::runtime(embeddedFile("jvm/harness/oss_fuzz.sh.in")),
                     fmt::arg("source_root", source::checkoutLines(relocation.root, checkout)),
                     fmt::arg("entries", classPathLines(kits.front().plan.target, relocation)),
                     fmt::arg("builds", builds)),
         true});
    return files;
}

} // namespace assay::java
