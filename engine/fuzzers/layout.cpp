#include "engine/fuzzers/layout.h"

#include "engine/ordering.h"
#include "engine/run/lines.h"

#include <fnmatch.h>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr int maxDepth = 5;

// A running fuzzer may remove what was just listed, so no failure ends the listing.
void listInto(std::vector<OutputFile>& files, const Path& folder, int depth)
{
    std::error_code unreadable;
    for (fs::directory_iterator entry(folder, unreadable), end; !unreadable && entry != end;
         entry.increment(unreadable)) {
        std::error_code gone;
        if (entry->path().filename().native().starts_with('.') || entry->is_symlink(gone))
            continue;
        if (entry->is_directory(gone) && depth < maxDepth) {
            listInto(files, entry->path(), depth + 1);
        } else if (entry->is_regular_file(gone)) {
            const auto bytes = static_cast<std::int64_t>(entry->file_size(gone));
            const fs::file_time_type written = entry->last_write_time(gone);
            if (!gone && bytes >= 0)
                files.push_back({entry->path(), bytes, written});
        }
    }
}

bool matchesAny(const OutputFile& file, const std::vector<std::string>& patterns)
{
    return std::ranges::any_of(
        patterns, [&](const std::string& pattern) { return matchesPattern(file.path, pattern); });
}

// Seeds keep their own names, so whatever lies beside a match belongs to the corpus too.
std::vector<OutputFile> corpusAmong(std::vector<OutputFile> files, const OutputLayout& layout)
{
    std::set<Path> folders;
    for (const std::vector<std::string>& patterns : layout.corpus) {
        for (const OutputFile& file : files) {
            if (matchesAny(file, patterns))
                folders.insert(file.path.parent_path());
        }
        if (!folders.empty())
            break;
    }
    std::erase_if(
        files, [&](const OutputFile& file) { return !folders.contains(file.path.parent_path()); });
    return files;
}

std::optional<Seconds> timeInName(const OutputFile& file, const OutputLayout& layout)
{
    if (layout.timeMarker.empty())
        return std::nullopt;
    const auto milliseconds = numberAfter(file.path.filename().native(), layout.timeMarker);
    if (!milliseconds)
        return std::nullopt;
    return Seconds(static_cast<double>(*milliseconds) / 1000);
}

// Seeds may keep the times at which they were written, long before the run.
fs::file_time_type startOf(const std::vector<OutputFile*>& files, const OutputLayout& layout)
{
    const auto firstFind = std::ranges::find_if(
        files, [&](const OutputFile* file) { return matchesPattern(file->path, layout.found); });
    if (firstFind == files.end())
        return files.front()->written;
    const auto earliest = (*firstFind)->written - std::chrono::hours(1);
    return (*std::ranges::lower_bound(files, earliest, {}, &OutputFile::written))->written;
}

// A name outlasts a copy and a trim. But the clock of some fuzzers starts again when they are
// resumed, and the names then cover much less time than the files do.
bool namesTellTime(const std::vector<OutputFile*>& files, const OutputLayout& layout,
                   Seconds byFiles)
{
    Seconds byNames{};
    for (const OutputFile* file : files) {
        const auto time = timeInName(*file, layout);
        if (!time && matchesPattern(file->path, layout.found))
            return false;
        byNames = std::max(byNames, time.value_or(Seconds()));
    }
    return byNames > Seconds() && byFiles < 2 * byNames + std::chrono::minutes(1);
}

} // namespace

std::vector<OutputFile> outputFilesIn(const Path& folder)
{
    std::vector<OutputFile> files;
    listInto(files, folder, 1);
    std::ranges::sort(files, [](const OutputFile& one, const OutputFile& other) {
        return std::tie(one.written, one.path) < std::tie(other.written, other.path);
    });
    return files;
}

bool matchesPattern(const Path& file, const std::string& pattern)
{
    const std::string& whole = file.native();
    std::size_t start = whole.size();
    for (auto parts = std::ranges::count(pattern, '/') + 1; parts > 0; --parts) {
        if (start == 0 || start == std::string::npos)
            return false;
        start = whole.rfind('/', start - 1);
    }
    return fnmatch(pattern.c_str(), &whole[start + 1], FNM_PATHNAME) == 0;
}

FuzzerOutput sortedOutput(const OutputLayout& layout, const std::vector<OutputFile>& files)
{
    FuzzerOutput output;
    for (const OutputFile& file : files) {
        if (matchesAny(file, layout.ignored))
            continue;
        if (matchesAny(file, layout.hangs))
            output.hangs.push_back(file);
        else if (matchesAny(file, layout.crashes))
            output.crashes.push_back(file);
        else
            output.corpus.push_back(file);
    }
    output.corpus = corpusAmong(std::move(output.corpus), layout);
    return output;
}

void dateOutput(const OutputLayout& layout, FuzzerOutput& output)
{
    const std::array lists{&output.corpus, &output.crashes, &output.hangs};
    std::vector<OutputFile*> files;
    for (std::vector<OutputFile>* list : lists) {
        for (OutputFile& file : *list)
            files.push_back(&file);
    }
    if (files.empty())
        return;
    std::ranges::sort(files, {}, &OutputFile::written);
    const fs::file_time_type start = startOf(files, layout);
    const bool byName = namesTellTime(files, layout, files.back()->written - start);
    for (OutputFile* file : files) {
        file->foundAfter = byName ? timeInName(*file, layout).value_or(Seconds())
                                  : std::max<Seconds>(file->written - start, Seconds());
    }
    for (std::vector<OutputFile>* list : lists)
        sortStably(*list, [](const OutputFile& file) { return file.foundAfter.count(); });
}

} // namespace assay
