#include "engine/verify/files_check.h"

#include "engine/build/evidence.h"
#include "engine/export/kit.h"
#include "engine/verify/whereabouts.h"
#include "model/message/texts/verify.def"

#include <set>

namespace assay {
namespace {

void checkFile(const Path& file, const std::string& recorded, const Message& ifMissing,
               AspectReport& report)
{
    const std::optional<std::string> digest = digestOfFile(file);
    if (digest != recorded)
        report.object(file, digest ? text::verifyFileChanged(file) : ifMissing);
}

// As a batch or a bundle ships them. A certificate that was copied elsewhere has none beside it.
std::vector<FileDigest> filesBeside(const Certificate& certificate, const Path& file)
{
    const Path folder = file.parent_path();
    const bool isListed = isThere(folder / "SHA256SUMS") || isThere(folder / "EXPORT.sha256") ||
                          isThere(folder / "../../EXPORT.sha256"); // in a suite's bundle
    if (!certificate.build || !file.filename().string().starts_with("certificate.") || !isListed)
        return {};
    const std::string fuzzer = programName(certificate.plan) + "_fuzzer"; // in OSS-Fuzz's layout
    for (const std::string& name : {fuzzer + ".c", fuzzer + ".cc"}) {
        if (isThere(folder / name))
            return {{name, certificate.build->harnessSha256}};
    }
    const bool isJava =
        !certificate.platforms.empty() && certificate.platforms.front().id.starts_with("jvm-");
    const char* native = isThere(folder / "harness.cc") ? "harness.cc" : "harness.c";
    const char* harness = isJava ? "Harness.java" : native;
    if (!isThere(folder / harness) && !isThere(folder / "plan.json"))
        return {};
    return {{harness, certificate.build->harnessSha256}, {"plan.json", certificate.planSha256}};
}

std::vector<FileDigest> shippedFiles(const AnyCertificate& any, const Path& file)
{
    if (const auto* one = std::get_if<Certificate>(&any))
        return filesBeside(*one, file);
    std::vector<FileDigest> files;
    for (const SuiteMember& member : std::get<SuiteCertificate>(any).harnesses)
        files.insert(files.end(), member.files.begin(), member.files.end());
    return files;
}

} // namespace

AspectReport checkSources(const AnyCertificate& any, const VerifyRequest& request, const Job& job)
{
    AspectReport report(Aspect::Sources);
    std::set<std::pair<std::string, std::string>> checked;
    for (const Certificate* certificate : certificatesIn(any)) {
        if (!certificate->build)
            continue;
        const Whereabouts whereabouts(*certificate, request.certificate, request.root);
        for (const FileDigest& input : certificate->build->inputs) {
            job.throwIfCancelled();
            const std::string file = whereabouts.of(input.path);
            if (!checked.emplace(file, input.sha256).second)
                continue;
            checkFile(file, input.sha256, text::verifySourceMissing(file), report);
            if (!request.root.empty() && !file.starts_with(request.root.string() + "/"))
                report.note(text::verifyOutsideRoot(file));
        }
    }
    if (checked.empty())
        return report.conclude(Outcome::NotApplicable, text::verifyNothingBuilt());
    return report.passUnlessObjected(
        text::verifyFilesSame(checked.size()),
        text::verifyFilesDiffer(report.problems.size(), checked.size()));
}

AspectReport checkShipped(const AnyCertificate& any, const Path& certificateFile)
{
    AspectReport report(Aspect::Shipped);
    const std::vector<FileDigest> files = shippedFiles(any, certificateFile);
    if (files.empty())
        return report.conclude(Outcome::NotApplicable, text::verifyNothingShipped());
    const auto isBeside = [&](const FileDigest& shipped) {
        return isThere(certificateFile.parent_path() / shipped.path);
    };
    if (std::ranges::none_of(files, isBeside))
        return report.conclude(Outcome::NotRun, text::verifySentAlone(files.size()));
    for (const FileDigest& shipped : files) {
        const Path relative = Path(shipped.path).lexically_normal();
        const Path file = certificateFile.parent_path() / relative;
        if (relative.empty() || relative.is_absolute() || *relative.begin() == "..")
            report.object(shipped.path, text::verifyOutsideSuite(shipped.path));
        else
            checkFile(file, shipped.sha256, text::verifyShippedMissing(file), report);
    }
    return report.passUnlessObjected(text::verifyFilesSame(files.size()),
                                     text::verifyFilesDiffer(report.problems.size(), files.size()));
}

} // namespace assay
