#include "engine/seeds/walk.h"

#include <deque>
#include <set>
#include <unistd.h>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr int maxDepth = 8;
constexpr std::size_t maxEntries = 20000;

std::set<fs::directory_entry> entriesOf(const Path& folder)
{
    std::set<fs::directory_entry> entries;
    std::error_code problem;
    for (fs::directory_iterator each(folder, problem), end;
         !problem && each != end && entries.size() < maxEntries; each.increment(problem)) {
        if (!each->path().filename().string().starts_with('.'))
            entries.insert(*each);
    }
    return entries;
}

} // namespace

std::vector<Path> walk(const Path& root, Links links,
                       const std::function<bool(const Path& folder)>& enters)
{
    std::vector<Path> files;
    std::deque<std::pair<Path, int>> waiting{{root, 1}};
    for (std::size_t seen = 0; !waiting.empty() && seen < maxEntries; waiting.pop_front()) {
        const auto [folder, depth] = waiting.front();
        for (const fs::directory_entry& entry : entriesOf(folder)) {
            ++seen;
            std::error_code ignored;
            if (links == Links::Skip && entry.is_symlink(ignored))
                continue;
            if (entry.is_regular_file(ignored) && access(entry.path().c_str(), R_OK) == 0)
                files.push_back(entry.path());
            else if (entry.is_directory(ignored) && depth < maxDepth && enters(entry.path()))
                waiting.emplace_back(entry.path(), depth + 1);
        }
    }
    return files;
}

} // namespace assay
