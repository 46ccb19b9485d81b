#include "backends/jvm/emitter/scripts.h"

#include "backends/emitters/c/script_words.h"
#include "backends/emitters/packing.h"
#include "backends/jvm/pinned_jars.h"
#include "engine/jvm/jvm_limits.h"
#include "model/file/shell_words.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::java {
namespace {

// Assay itself never runs it. It is of the version that Jazzer is.
constexpr std::string_view jazzerJUnitSha256 =
    "1b1ae8658216031c50e989e6008193c04c2ad63c4c9b9876d4c66e23ecb75312";

std::vector<std::string> limitFlags(const Knobs& knobs)
{
    std::vector<std::string> flags;
    for (const auto& [name, value] : source::fuzzerLimits(knobs))
        flags.push_back(fmt::format("-{}={}", name, value));
    return flags;
}

// The plan's limits, and assertions on, as they are under Jazzer.
std::vector<std::string> jvmOptions(const Knobs& knobs)
{
    return {fmt::format("-Xmx{}m", jvmHeapMb(knobs)), fmt::format("-Xss{}k", jvmStackKb), "-ea",
            "-XX:-OmitStackTraceInFastThrow"};
}

std::string xmlElements(std::string_view tag, const std::vector<std::string>& texts)
{
    std::string lines;
    for (const std::string& text : texts)
        lines += fmt::format("                <{0}>{1}</{0}>\n", tag, text);
    return lines;
}

} // namespace

std::string classPathLines(const Target& target, const Relocation& relocation)
{
    const source::ScriptWords spelled(target, relocation);
    std::string lines;
    for (const auto* entries : {&target.sources, &target.linkLibs}) {
        for (const std::string& entry : *entries)
            lines += "add_entry" + spelled.sourceWords(entry) + "\n";
    }
    return lines;
}

std::string buildScriptFor(const Plan& plan, const HarnessClass& harness, const std::string& name,
                           const Relocation& relocation)
{
    const std::string annotations =
        fmt::format("api=$api:$(pinned jazzer-junit {})\n", jazzerJUnitSha256);
    return fmt::format(fmt::runtime(embeddedFile("jvm/harness/build.sh.in")),
                       fmt::arg("name", shellQuoted(source::programStem(name))),
                       fmt::arg("source_root", source::rootLines(relocation.root)),
                       fmt::arg("version", pinOf(Jar::Jazzer).version),
                       fmt::arg("jazzer_sha256", pinOf(Jar::Jazzer).sha256),
                       fmt::arg("api_sha256", pinOf(Jar::JazzerApi).sha256),
                       fmt::arg("annotations", harness.isJUnit ? annotations : ""),
                       fmt::arg("entries", classPathLines(plan.target, relocation)),
                       fmt::arg("harness", harness.file), fmt::arg("class", harness.name),
                       fmt::arg("jvm_options", shellLine(jvmOptions(plan.knobs))),
                       fmt::arg("options", source::fuzzerOptions(plan.knobs)));
}

SourceFile mavenSnippetFor(const Plan& plan, const HarnessClass& harness)
{
    const char* form = harness.isJUnit ? "jvm/harness/junit.xml.in" : "jvm/harness/jazzer.xml.in";
    return {"pom-snippet.xml",
            fmt::format(fmt::runtime(embeddedFile(form)), fmt::arg("class", harness.name),
                        fmt::arg("version", pinOf(Jar::Jazzer).version),
                        fmt::arg("jvm_options", xmlElements("argument", jvmOptions(plan.knobs))),
                        fmt::arg("options", xmlElements("argument", limitFlags(plan.knobs))))};
}

} // namespace assay::java
