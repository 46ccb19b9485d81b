#include "engine/batch/shipping.h"

#include "engine/emit/emitter.h"
#include "engine/project/file_name.h"
#include "engine/verify/signing.h"
#include "engine/verify/suite_issue.h"
#include "model/file/digest.h"
#include "model/file/digest_list.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"

#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifestName = "SHA256SUMS";

// Thousands of small files can take a file system longer than the campaign that found them.
constexpr std::size_t mostCorpusFiles = 256;

void writeManifest(const Path& folder, const std::vector<Path>& files)
{
    std::vector<FileDigest> listed;
    for (const Path& file : files)
        listed.push_back({file.lexically_relative(folder), sha256(readBytes(file))});
    writeFile(folder / manifestName, digestListOf(listed));
}

// A file that the user changed is set aside, since the next suite may take its name.
void withdrawFolder(const Path& folder)
{
    std::error_code ignored;
    if (!fs::exists(folder / manifestName, ignored))
        return;
    for (const FileDigest& listed : readDigestList(folder / manifestName)) {
        const Path file = folder / listed.path;
        if (!fs::is_regular_file(file, ignored))
            continue;
        const std::string digest = sha256(readBytes(file));
        if (digest == listed.sha256)
            fs::remove(file, ignored);
        else
            fs::rename(file, file.string() + ".edited-" + digest.substr(0, 8), ignored);
    }
    for (const Path& emptied : {folder / manifestName, folder / "corpus", folder})
        fs::remove(emptied, ignored);
}

} // namespace

Path suiteFolder(const Path& project, std::string_view target)
{
    return project / "suite" / safeFileName(target);
}

Path shippedFolder(const Path& project, std::string_view target, std::string_view plan)
{
    return suiteFolder(project, target) / safeFileName(plan);
}

ShippedHarness ship(const Trial& trial, const std::string& dictionary, const Path& signingKey,
                    const Backends& backends, Project& project)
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
    if (!signingKey.empty())
        files.push_back(signCertificate(shipped.certificate, signingKey));
    if (!dictionary.empty())
        shipped.dictionary = add(Path(shipped.harness).replace_extension(".dict"), dictionary);
    const std::vector<std::string>& corpus = trial.measured->corpus;
    const std::size_t kept = std::min(corpus.size(), mostCorpusFiles);
    for (std::size_t index = 0; index < kept; ++index) {
        const std::string& input = corpus[index * corpus.size() / kept];
        add(folder / "corpus" / sha256(input).substr(0, 16), input);
    }
    writeManifest(folder, files);
    project.setShipped(trial.stored.id, true);
    shipped.files = std::move(files);
    return shipped;
}

Path certifySuite(const std::vector<Trial>& trials, const std::vector<std::size_t>& suite,
                  const std::vector<ShippedHarness>& shipped, const Path& signingKey,
                  const Project& project)
{
    const Path folder = suiteFolder(project.folder(), trials[suite.front()].plan().target.name);
    std::vector<SuiteMember> members;
    std::set<EdgeSet::value_type> edges;
    for (std::size_t place = 0; place < suite.size(); ++place) {
        const Certified& measured = *trials[suite[place]].measured;
        SuiteMember& member = members.emplace_back(SuiteMember{measured.certificate});
        for (const Path& file : shipped[place].files)
            member.files.push_back({file.lexically_relative(folder), sha256(readBytes(file))});
        edges.insert(measured.edges.begin(), measured.edges.end());
    }
    const auto covered = edges.empty() ? std::nullopt : std::optional(std::ssize(edges));
    Path file = folder / suiteCertificateName;
    writeFile(file, suiteToJson(issueSuiteCertificate(std::move(members), covered)));
    if (std::error_code ignored; signingKey.empty())
        fs::remove(envelopeBeside(file), ignored);
    else
        signCertificate(file, signingKey);
    return file;
}

void withdrawSuite(TargetId id, const Target& target, Project& project)
{
    for (const Standing& row : project.standings(id)) {
        if (row.shipped)
            project.setShipped(row.id, false);
    }
    std::error_code ignored;
    const Path suite = suiteFolder(project.folder(), target.name);
    for (const Path& folder : std::vector<Path>(fs::directory_iterator(suite, ignored), {}))
        withdrawFolder(folder);
}

} // namespace assay
