#include "engine/export/relocation.h"

#include "engine/build/evidence.h"
#include "engine/project/file_name.h"
#include "engine/seeds/sample_files.h"

#include <map>

namespace assay {
namespace {

bool liesIn(const Path& folder, const Path& path)
{
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool isTheSystems(const Path& path)
{
    return !liesIn("/usr/src", path) && !liesIn("/usr/local/src", path) &&
           (liesIn("/usr", path) || liesIn("/lib", path));
}

// A project may well lie inside the library's folder.
bool wasGenerated(const Path& path)
{
    std::error_code unknown;
    for (Path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == "imported" &&
            exists(folder.parent_path() / projectFileName, unknown))
            return true;
    }
    return false;
}

std::map<Path, std::string> digestsOfFilesRead(const ExportSubject& subject)
{
    std::map<Path, std::string> files;
    for (const HarnessEvidence& harness : subject.harnesses) {
        if (!harness.certificate.build)
            continue;
        for (const FileDigest& input : harness.certificate.build->inputs)
            files[absolutePath(input.path)] = input.sha256;
    }
    return files;
}

std::vector<Path> foldersOf(const Target& target)
{
    std::vector<Path> folders;
    for (const std::string& folder : target.includeDirs)
        folders.push_back(absolutePath(folder));
    for (const std::string& source : target.sources)
        folders.push_back(absolutePath(source).parent_path());
    return folders;
}

Path rootOf(const Certificate& certificate, const Target& target)
{
    // No checkout has a library's jars, so they travel with the export.
    const auto isJava = [](const std::string& source) { return source.ends_with(".java"); };
    if (target.language == Language::Jvm && std::ranges::none_of(target.sources, isJava))
        return {};
    const bool isRecorded = certificate.build && !certificate.build->root.empty();
    const Path root = isRecorded ? absolutePath(certificate.build->root) : libraryRootOf(target);
    return root.has_relative_path() && !isTheSystems(root) ? root : Path();
}

} // namespace

Path carriedFolder(std::size_t index)
{
    return Path("support") / std::to_string(index + 1);
}

Relocation relocationFor(const ExportSubject& subject, std::span<const HarnessKit> kits)
{
    std::vector<Path> folders;
    for (const HarnessKit& kit : kits)
        std::ranges::copy(foldersOf(kit.plan.target), std::back_inserter(folders));
    Relocation relocation{rootOf(subject.harnesses.front().certificate, kits.front().plan.target)};
    const auto mustTravel = [&](const Path& path) {
        return wasGenerated(path) || (!liesIn(relocation.root, path) && !isTheSystems(path));
    };
    for (const auto& [file, digest] : digestsOfFilesRead(subject)) {
        if (!mustTravel(file))
            continue;
        Path outermost = file.parent_path();
        for (const Path& folder : folders) {
            if (liesIn(folder, outermost) && mustTravel(folder))
                outermost = folder;
        }
        if (std::ranges::count(relocation.carried, outermost) == 0)
            relocation.carried.push_back(outermost);
    }
    return relocation;
}

// Only a file whose digest the certificate knows, so that a stranger's certificate cannot have
// some private file sent back by naming it.
std::vector<ExportedFile> carriedFiles(const ExportSubject& subject, const Relocation& relocation)
{
    std::vector<ExportedFile> files;
    for (const auto& [file, digest] : digestsOfFilesRead(subject)) {
        for (std::size_t index = 0; index < relocation.carried.size(); ++index) {
            const Path& folder = relocation.carried[index];
            if (liesIn(folder, file) && digestOfFile(file) == digest)
                files.push_back(
                    {carriedFolder(index) / file.lexically_relative(folder), readBytes(file)});
        }
    }
    return files;
}

} // namespace assay
