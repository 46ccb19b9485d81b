#include "engine/triage/input_files.h"

#include "engine/project/file_name.h"
#include "engine/run/lines.h"
#include "model/message/error.h"
#include "model/message/texts/triage.def"
#include "model/spelling.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

bool has(const Path& folder, std::string_view name)
{
    std::error_code ignored;
    return fs::exists(folder / name, ignored);
}

bool isLibFuzzerArtifact(const Path& file)
{
    return startsWithAny(file.filename().string(), words("crash-", "leak-", "timeout-", "oom-"));
}

bool isNoInput(const std::string& name)
{
    const bool isJobLog = name.starts_with("fuzz-") && name.ends_with(".log");
    return isJobLog || name.starts_with('.') || isAnyOf(name, words("README.txt", "README.md"));
}

std::set<Path> entriesOf(const Path& folder)
{
    std::error_code problem;
    std::set<Path> entries(fs::directory_iterator(folder, problem), {});
    if (problem)
        throw Error(ErrorKind::BadInput, text::inputFolderUnreadable(folder, problem.message()));
    return entries;
}

// A link to a folder is not followed, since it may lead in a circle.
void addFolder(const Path& folder, const Path& top, std::vector<Path>& files)
{
    const std::set<Path> entries = entriesOf(folder);
    const bool isAfl =
        has(folder, "fuzzer_stats") || (has(folder, "queue") && has(folder, "crashes"));
    const bool isLibFuzzer = std::ranges::any_of(entries, isLibFuzzerArtifact);
    for (const Path& entry : entries) {
        const std::string name = entry.filename();
        std::error_code ignored;
        if (isNoInput(name) || (isAfl && !startsWithAny(name, words("crashes", "hangs"))))
            continue;
        if (fs::is_regular_file(entry, ignored))
            files.push_back(entry);
        else if (fs::is_directory(fs::symlink_status(entry, ignored)) &&
                 !has(entry, projectFileName) && !(isLibFuzzer && name == "corpus"))
            addFolder(entry, top, files);
        if (files.size() > mostInputFiles)
            throw Error(ErrorKind::BadInput, text::inputFolderTooLarge(top, mostInputFiles));
    }
}

} // namespace

InputFiles findInputFiles(std::span<const Path> named)
{
    InputFiles found;
    for (const Path& each : named) {
        const Path path = absolutePath(each);
        std::error_code ignored;
        const fs::file_status status = fs::status(path, ignored);
        const std::size_t before = found.files.size();
        if (!fs::exists(status))
            throw Error(ErrorKind::BadInput, text::inputMissing(path));
        if (fs::is_regular_file(status))
            found.files.push_back(path);
        else if (fs::is_directory(status))
            addFolder(path, path, found.files);
        else
            throw Error(ErrorKind::BadInput, text::inputNotFile(path));
        if (found.files.size() == before)
            found.remarks.push_back(text::inputFolderEmpty(path));
    }
    if (found.files.empty() && !found.remarks.empty())
        throw Error(ErrorKind::BadInput, found.remarks.front());
    return found;
}

} // namespace assay
