#include "engine/batch/shipping.h"

#include "engine/emit/emitter.h"
#include "engine/project/file_name.h"
#include "engine/rank/ranking_text.h"
#include "model/file/digest.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "model/message/texts/batch.def"

#include <sstream>

namespace assay {
namespace {

namespace fs = std::filesystem;

// In the form of sha256sum's output. It tells Assay's files from those that a user changed or
// added.
constexpr std::string_view manifestName = "SHA256SUMS";
constexpr std::size_t digestLength = 64;

void writeManifest(const Path& folder, const std::vector<Path>& files)
{
    std::string manifest;
    for (const Path& file : files)
        manifest +=
            sha256(readBytes(file)) + "  " + file.lexically_relative(folder).string() + "\n";
    writeFile(folder / manifestName, manifest);
}

// A file that the user changed is set aside, since the next suite may take its name.
void withdrawFolder(const Path& folder)
{
    std::error_code ignored;
    if (!fs::exists(folder / manifestName, ignored))
        return;
    std::istringstream lines(readText(folder / manifestName));
    for (std::string line; std::getline(lines, line) && line.size() > digestLength + 2;) {
        const Path file = (folder / line.substr(digestLength + 2)).lexically_normal();
        if (*file.lexically_relative(folder).begin() == ".." || !fs::is_regular_file(file, ignored))
            continue;
        const std::string digest = sha256(readBytes(file));
        if (line.starts_with(digest))
            fs::remove(file, ignored);
        else
            fs::rename(file, file.string() + ".edited-" + digest.substr(0, 8), ignored);
    }
    for (const Path& emptied : {folder / manifestName, folder / "corpus", folder})
        fs::remove(emptied, ignored);
}

void addHeldBack(Page& page, const Message& heading, const std::vector<HeldBack>& plans)
{
    if (plans.empty())
        return;
    std::vector<Row> rows;
    for (const HeldBack& held : plans)
        rows.push_back({Span(held.name), held.reason});
    page.heading(heading);
    page.table({{}, {}}, std::move(rows), 2);
}

} // namespace

Path shippedFolder(const Path& project, std::string_view target, std::string_view plan)
{
    return project / "suite" / safeFileName(target) / safeFileName(plan);
}

ShippedHarness ship(const Trial& trial, const std::string& dictionary, const Backends& backends,
                    Project& project)
{
    const Plan& plan = trial.plan();
    const Certificate& certificate = trial.measured->certificate;
    const Path folder = shippedFolder(project.folder(), plan.target.name, plan.name);
    std::vector<Path> files = writeEmitted(emitPlan(plan, backends), folder);
    const auto add = [&](const Path& file, std::string_view bytes) {
        writeFile(file, bytes);
        return files.emplace_back(file);
    };

    ShippedHarness shipped{.name = plan.name,
                           .harness = files.front(),
                           .verdict = certificate.verdict(),
                           .faults = certificate.faults};
    shipped.plan = add(folder / "plan.json", planToJson(plan));
    shipped.certificate = add(folder / "certificate.json", certificateToJson(certificate));
    if (!dictionary.empty())
        shipped.dictionary = add(Path(shipped.harness).replace_extension(".dict"), dictionary);
    for (const std::string& input : trial.measured->corpus)
        add(folder / "corpus" / sha256(input).substr(0, 16), input);
    writeManifest(folder, files);
    project.setShipped(trial.stored.id, true);
    return shipped;
}

void withdrawSuite(TargetId id, const Target& target, Project& project)
{
    for (const Standing& row : project.standings(id)) {
        if (row.shipped)
            project.setShipped(row.id, false);
    }
    std::error_code ignored;
    const Path suite = shippedFolder(project.folder(), target.name, "any").parent_path();
    for (const Path& folder : std::vector<Path>(fs::directory_iterator(suite, ignored), {}))
        withdrawFolder(folder);
}

std::string reportOf(const BatchResult& result)
{
    Page page;
    page.heading(text::reportShipped(result.shipped.size()));
    for (const ShippedHarness& shipped : result.shipped) {
        page.line({Span(shipped.name), Span(wordFor(shipped.verdict)),
                   Span(shipped.harness.lexically_relative(result.project).string())},
                  2);
        for (const Fault& fault : shipped.faults)
            page.paragraph(text::reportFault(fault.kind, fault.topFrame, fault.input), 4);
    }
    addHeldBack(page, text::reportRefused(result.refused.size()), result.refused);
    addHeldBack(page, text::reportRedundant(result.redundant.size()), result.redundant);
    addHeldBack(page, text::reportUnmeasured(result.unmeasured.size()), result.unmeasured);
    page.gap();
    addRanking(page, result.ranking, result.ranking.rows.size());
    return page.text();
}

} // namespace assay
