#include "engine/target/source_folder.h"

#include "engine/project/file_name.h"
#include "model/api/function.h"
#include "model/message/error.h"
#include "model/message/texts/target.def"

#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFiles = 100'000;

// A folder that holds one of these would hide the C library's own from every source.
bool hidesStandardHeader(const Path& header)
{
    constexpr auto standard =
        words("assert.h", "ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h", "math.h",
              "signal.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h",
              "time.h", "unistd.h");
    return std::ranges::count(standard, header.filename().string()) > 0;
}

std::vector<Path> libraryFilesIn(const Path& folder)
{
    std::vector<Path> files;
    std::size_t seen = 0;
    std::error_code ignored;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, ignored),
         end;
         entry != end; entry.increment(ignored)) {
        if (++seen > mostFiles)
            throw Error(ErrorKind::BadInput, text::folderTooLarge(folder, mostFiles));
        const bool isProject = fs::exists(entry->path() / projectFileName, ignored);
        if (isProject || isBesideTheLibrary(entry->path().lexically_relative(folder)))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

bool isSourceFile(const Path& file)
{
    constexpr auto endings = words(".c", ".cc", ".cpp", ".cxx");
    return std::ranges::count(endings, file.extension().string()) > 0;
}

bool isHeaderFile(const Path& file)
{
    constexpr auto endings = words(".h", ".hh", ".hpp", ".hxx", ".h++");
    return std::ranges::count(endings, file.extension().string()) > 0;
}

bool isBesideTheLibrary(const Path& relative)
{
    constexpr auto anywhere = words("test", "tests", "testing", "unittest", "unittests", "example",
                                    "examples", "bench", "benchmark", "benchmarks", "fuzz",
                                    "fuzzer", "fuzzers", "fuzzing", "ossfuzz", "demo", "demos");
    constexpr auto folders = words("CMakeFiles", "apps", "contrib", "debian", "doc", "docs",
                                   "programs", "samples", "tools");
    return std::ranges::any_of(relative, [&](const Path& part) {
        const std::string name = part.string();
        return name.starts_with('.') || std::ranges::count(folders, name) > 0 ||
               std::ranges::any_of(wordsOfName(name), [&](const std::string& word) {
                   return std::ranges::count(anywhere, word) > 0;
               });
    });
}

SourceFolder readSourceFolder(const Path& folder)
{
    SourceFolder found;
    std::set<Path> withHeaders;
    std::set<Path> hiding;
    for (const Path& file : libraryFilesIn(folder)) {
        if (isSourceFile(file))
            found.sources.push_back(file);
        if (file.extension() != ".h")
            continue;
        (hidesStandardHeader(file) ? hiding : withHeaders).insert(file.parent_path());
        // Headers in a subfolder are usually included by a path from above it.
        for (Path above = file.parent_path(); above != folder; above = above.parent_path()) {
            if (above.filename() == "include" || above.filename() == "src")
                withHeaders.insert({above, folder});
        }
    }
    if (found.sources.empty())
        throw Error(ErrorKind::BadInput, text::folderHasNoSources(folder));
    std::ranges::set_difference(withHeaders, hiding, std::back_inserter(found.includeDirs));
    return found;
}

} // namespace assay
