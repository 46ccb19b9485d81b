// Paths, and flags that end in one, after their folders have moved.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

#include <map>

namespace assay {

// From a file or folder to where it is now. The file system's root is written as "".
using PathMoves = std::map<std::string, std::string>;

// Of a path, or of a flag such as -I/src/include. The closest folder that has moved decides.
std::string movedWord(const std::string& word, const PathMoves& moves);

// With no `from`, nothing moves.
std::string movedWord(const std::string& word, const Path& from, const Path& to);

Target movedTarget(Target target, const PathMoves& moves);

} // namespace assay
