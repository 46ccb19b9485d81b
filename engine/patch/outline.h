// A library's functions, where they are and what they call, in the same terms for every language.
#pragma once

#include "engine/api/library.h"
#include "model/file/files.h"

namespace assay::patch {

struct CodeFunction {
    std::string name;
    std::string file; // relative to the tree, if it is in it
    int firstLine = 0;
    int lastLine = 0;
    std::vector<int> callees;
    std::vector<std::string> entries; // the keys under which the API offers it
};

using Outline = std::vector<CodeFunction>;

Outline outlineOf(const Library& library, const Path& tree);

// The name of a static function comes after that of its file.
std::string withoutFileName(const std::string& function, const Path& file);

// Without its scopes and parameters: all that stacks, coverage and the outline agree on.
std::string shortName(const std::string& function);

// Whether one path ends in the other. A stack may name a file in any tree, or by its name alone.
bool isSameFile(std::string_view one, std::string_view other);

} // namespace assay::patch
