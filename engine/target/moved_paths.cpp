#include "engine/target/moved_paths.h"

#include <ranges>
#include <utility>

namespace assay {

std::string movedWord(const std::string& word, const PathMoves& moves)
{
    const std::size_t start = word.starts_with('-') ? word.find('/') : 0;
    if (start == std::string::npos)
        return word;
    const std::string path = word.substr(start);
    // A folder sorts before what it holds, so this meets the closest one first.
    for (const auto& [from, to] : std::views::reverse(moves)) {
        if ((path == from && !from.empty()) || path.starts_with(from + "/"))
            return word.substr(0, start) + to + path.substr(from.size());
    }
    return word;
}

std::string movedWord(const std::string& word, const Path& from, const Path& to)
{
    return from.empty() ? word : movedWord(word, {{from.string(), to.string()}});
}

Target movedTarget(Target target, const PathMoves& moves)
{
    const auto moveEach = [&](std::vector<std::string>& words) {
        for (std::string& word : words)
            word = movedWord(word, moves);
    };
    for (auto* words : {&target.sources, &target.includeDirs, &target.seedDirs,
                        &target.publicHeaders, &target.cflags, &target.linkLibs})
        moveEach(*words);
    for (const auto& [source, flags] : std::exchange(target.sourceFlags, {}))
        moveEach(target.sourceFlags[movedWord(source, moves)] = flags);
    return target;
}

} // namespace assay
