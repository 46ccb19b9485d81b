#include "engine/export/folders.h"

#include "engine/export/certificate_report.h"
#include "engine/export/kit.h"
#include "engine/export/report_writer.h"
#include "engine/jvm/jvm_backends.h"
#include "model/format/plan_file.h"
#include "model/message/texts/export.def"
#include "model/message/texts/java_emit.def"

#include <fmt/format.h>

namespace assay {
namespace {

using namespace doc;

const Packager& packagerFor(const Plan& plan, const Backends& backends)
{
    const Emitter& emitter = emitterFor(plan, backends);
    if (const Packager* packager = emitter.packager())
        return *packager;
    throw Error(ErrorKind::CannotRun, text::exportCannotPack(emitter.name()));
}

void add(PackedFolder& packed, const Path& folder, std::vector<ExportedFile> files)
{
    for (ExportedFile& file : files) {
        file.name = folder / file.name;
        packed.files.push_back(std::move(file));
    }
}

std::string planText(const HarnessEvidence& harness)
{
    const std::optional<Recipe>& recipe = harness.certificate.recipe;
    return recipe ? recipe->planText : planToJson(*harness.plan);
}

Table contents(std::initializer_list<std::pair<std::string_view, Message>> files)
{
    Table table{.columns = {{text::readmeFile()}, {text::readmePurpose()}}};
    for (const auto& [name, purpose] : files)
        table.rows.push_back({code(name), purpose});
    return table;
}

Document bundleReadme(const ExportSubject& subject, const Kits& all)
{
    const std::string& name = all.kits.front().name;
    const std::string folder = subject.suite ? "harnesses/" + name + "/" : "./";
    const std::string commands =
        fmt::format("./build.sh{0}\n{1}run.sh -max_total_time=60\n{1}{2}_replay FILE...",
                    all.relocation.root.empty() ? "" : " /path/to/the/library", folder, name);
    const bool isJava = isJvm(all.kits.front().plan.target);
    Document readme{text::readmeBundleTitle(all.kits.front().plan.target.name),
                    isJava ? text::readmeJavaBundleNeeds() : text::readmeBundleNeeds(),
                    {Listing{commands, "sh"}}};
    if (!all.relocation.root.empty())
        readme.blocks.emplace_back(Paragraph{{isJava ? text::readmeJavaRoot() : text::readmeRoot(),
                                              code(all.relocation.root.string())}});
    if (subject.suite)
        readme.blocks.emplace_back(Paragraph{{text::readmeFolderEach()}});
    readme.blocks.emplace_back(
        contents({{all.kits.front().emitted.harness.name,
                   isJava ? text::readmeJavaHarness() : text::readmeHarness()},
                  {all.kits.front().emitted.replayDriver.name, text::readmeDriver()},
                  {"run.sh", text::readmeRun()},
                  {"harness.dict, corpus/", text::readmeInputs()},
                  {"plan.json", text::readmePlan()},
                  {"certificate.json", text::readmeCertificate()}}));
    return readme;
}

Document ossFuzzReadme(const Kits& all, const std::string& checkout)
{
    const std::string docker =
        fmt::format("FROM gcr.io/oss-fuzz-base/base-builder{1}\n"
                    "RUN git clone --depth 1 URL_OF_THE_LIBRARY $SRC/{0}\nCOPY . $SRC/\n"
                    "WORKDIR $SRC/{0}",
                    checkout, isJvm(all.kits.front().plan.target) ? "-jvm" : "");
    return {text::readmeOssFuzzTitle(all.kits.front().plan.target.name),
            text::readmeOssFuzzNeeds(),
            {Listing{docker, "dockerfile"}, Paragraph{{text::readmeOssFuzzLimits()}}}};
}

// A file by which the reader can tell which folder of a checkout is meant.
std::optional<Path> landmarkOf(const Kits& all)
{
    for (const Path source : all.kits.front().plan.target.sources) {
        const Path inside = source.lexically_relative(all.relocation.root);
        if (!inside.empty() && *inside.begin() != "..")
            return inside;
    }
    return std::nullopt;
}

void addReports(PackedFolder& packed, Document readme, const ExportSubject& subject,
                const Kits& all, const Backends& backends)
{
    if (const auto landmark = landmarkOf(all))
        readme.blocks.emplace_back(Paragraph{{text::readmeLandmark(), code(landmark->string())}});
    if (!all.carried.empty())
        readme.blocks.emplace_back(Paragraph{{code("support/"), text::readmeSupport()}});
    for (const Message& warning : all.warnings)
        readme.blocks.emplace_back(Paragraph{{{warning, Style::Strong}}});
    readme.blocks.emplace_back(Paragraph{{text::readmeEvidence()}});
    std::ranges::move(summaryOf(subject), std::back_inserter(readme.blocks));
    packed.files.push_back({"README.md", writeReport(readme, ReportFormat::Markdown, backends)});
    packed.files.push_back(
        {"report.html", writeReport(reportOn(subject), ReportFormat::Html, backends)});
    packed.warnings = all.warnings;
}

} // namespace

PackedFolder bundleOf(const ExportSubject& subject, const Backends& backends)
{
    const Kits all = kitsFor(subject, backends);
    const Packager& packager = packagerFor(all.kits.front().plan, backends);
    PackedFolder packed;
    for (std::size_t index = 0; index < all.kits.size(); ++index) {
        const HarnessEvidence& harness = subject.harnesses[index];
        const Path folder = subject.suite ? Path("harnesses") / all.kits[index].name : Path();
        add(packed, folder, packager.bundle(all.kits[index], all.relocation));
        add(packed, folder, all.carried);
        add(packed, folder, {{"plan.json", planText(harness)}});
        add(packed, folder, certificateFiles(harness.record, "certificate.json"));
    }
    if (subject.suite) {
        packed.files.push_back(packager.suiteScript(all.kits));
        add(packed, {}, certificateFiles(subject.record, "certificate.json"));
    }
    addReports(packed, bundleReadme(subject, all), subject, all, backends);
    return packed;
}

PackedFolder ossFuzzFolderOf(const ExportSubject& subject, const Backends& backends)
{
    const Kits all = kitsFor(subject, backends);
    const Plan& first = all.kits.front().plan;
    const std::string checkout = programName(first.target.name);
    PackedFolder packed{
        packagerFor(first, backends).ossFuzzFolder(all.kits, all.relocation, checkout)};
    add(packed, {}, all.carried);
    add(packed, {}, certificateFiles(subject.record, "certificate.json"));
    addReports(packed, ossFuzzReadme(all, checkout), subject, all, backends);
    return packed;
}

} // namespace assay
